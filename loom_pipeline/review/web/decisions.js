// The reviewer's decisions: one for each question, turn or session, saved in the browser as they are made.

const STORAGE_PREFIX = "loom-review/";
const storageKey = STORAGE_PREFIX + byId("data").dataset.dataset;
const undoStack = [];
let progress = readProgress(storageKey) ?? { decisions: {}, downloaded: true, sent: {} };

const entryOn = (subject) => progress.decisions[subject.slot]?.entry;
const decisionOn = (subject) => (entryOn(subject)?.action === "clear" ? undefined : entryOn(subject));
const decisionCount = (saved = progress) => Object.keys(saved.decisions).length;
const textOf = (turn) => decisionOn(turn)?.text ?? turn.text;
const isEdited = (turn) => Boolean(decisionOn(turn)) || hasStoredDecision(turn);

/** Whether the data came with a decision on it, which this page has not taken back. */
function hasStoredDecision(subject) {
  const entry = entryOn(subject);
  return Boolean(subject.review || subject.edited) && !(entry?.action === "clear" && !entry.since);
}

/** Without an entry, takes back this page's decision on the subject. */
function decide(subject, entry, message) {
  undoStack.push({ subject, before: entryOn(subject) });
  store(subject, entry);
  toast(message);
}

function clearDecision(subject) {
  if (decisionOn(subject)) decide(subject, null, "Decision cleared");
  else if (hasStoredDecision(subject)) clearStoredDecisions(subject);
}

function clearStoredDecisions(subject) {
  decide(subject, clearEntry(subject), "Taken back. Download and apply, so that the next run knows");
}

/** Returns the subject whose decision was undone. */
function undoDecision() {
  const last = undoStack.pop();
  if (last) store(last.subject, last.before);
  toast(last ? "Undone" : "Nothing to undo");
  return last?.subject;
}

function store(subject, wanted) {
  // What was downloaded may be in review.yaml by now, so taking it back is a decision too.
  const since = progress.sent[subject.slot];
  const entry = wanted ?? (since && subject.sample.loom && { ...clearEntry(subject), since });
  // The time tells a decision made again from one that `loom apply` has stored already.
  const decided = new Date().toISOString();
  const { id, loom } = subject.sample;
  if (entry) progress.decisions[subject.slot] = { sample_id: id, loom, entry: { ...entry, decided } };
  else delete progress.decisions[subject.slot];
  progress.downloaded = false;
  saveProgress();
  showProgress();
}

function clearEntry(subject) {
  if (subject.citations && !subject.session) return { action: "clear", id: subject.id ?? placeOf(subject) };
  const { key, version } = subject.session ?? subject;
  return { action: "clear", session: key, version, turn: subject.session && subject.position + 1 };
}

/** Keeps, for each subject, the time of the first decision on it that left this page. */
function markSent(saved) {
  for (const [slot, { entry }] of Object.entries(saved.decisions)) saved.sent[slot] ??= entry.decided;
}

function verdictEntry(question, action, changes = {}) {
  const cited = question.citations.map(({ turn }) => turn?.session).filter((session) => session?.key);
  return {
    action,
    id: question.id ?? placeOf(question),
    qa_index: question.index,
    ...changes,
    was: { question: question.question, answer: question.answer },
    sessions: Object.fromEntries(cited.map((session) => [session.key, session.version])),
  };
}

function editEntry(turn, text) {
  const cited = turn.citations.filter(({ question }) => question.id);
  return {
    action: "edit",
    session: turn.session.key,
    version: turn.session.version,
    turn: turn.position + 1,
    dia_id: turn.id,
    was: turn.text,
    text,
    times: turn.times,
    cited_by: cited.map(({ question, quote }) => ({ id: question.id, question: question.question, quote })),
  };
}

function rewriteEntry(session, note) {
  return {
    action: "rewrite",
    session: session.key,
    version: session.version,
    session_number: session.number,
    note,
  };
}

function downloadDecisions() {
  if (!decisionCount()) return toast("No decisions to download yet");
  saveAsFile(progress);
  progress.downloaded = true;
  markSent(progress);
  saveProgress();
  showProgress();
  const isLoom = Object.values(progress.decisions).some((record) => record.loom);
  const next = ["Downloaded. To store them, run ", el("code", "loom apply decisions.json --story PATH")];
  banner(
    "next",
    isLoom ? next : "Downloaded. ",
    link("Close", () => banner("next")),
  );
}

function saveAsFile(saved) {
  const samples = new Map();
  for (const { sample_id, loom, entry } of Object.values(saved.decisions)) {
    if (!samples.has(sample_id)) samples.set(sample_id, { sample_id, loom, decisions: [] });
    samples.get(sample_id).decisions.push(entry);
  }
  const stories = data.samples.filter((sample) => sample.loom).map((sample) => sample.id);
  const file = { format: "loom-review-decisions", format_version: 1, stories, samples: [...samples.values()] };
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(file, null, 2), "\n"], { type: "application/json" }),
  );
  el("a", { href, download: "decisions.json" }).click();
}

function readProgress(key) {
  try {
    const saved = { sent: {}, ...JSON.parse(localStorage.getItem(key)) };
    if (saved.downloaded) markSent(saved);
    return Object.values(saved.decisions).every((record) => record.entry.action) ? saved : null;
  } catch {
    return null;
  }
}

function saveProgress() {
  try {
    localStorage.setItem(storageKey, JSON.stringify({ ...progress, page: location.pathname }));
    banner("storage");
  } catch {
    banner("storage", "This browser is not saving your progress. Download your decisions before you leave.");
  }
}

/** A run may have replaced this file under a reviewer who had not downloaded yet. */
function offerEarlierDecisions() {
  let keys = [];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(STORAGE_PREFIX) && key !== storageKey);
  } catch {
    // No storage, so nothing was left in it.
  }
  for (const key of keys) {
    const saved = readProgress(key);
    if (saved?.page !== location.pathname) continue;
    // These have been handed over. Were the data to return to that version, they would look pending again.
    if (saved.downloaded || !decisionCount(saved)) {
      localStorage.removeItem(key);
      continue;
    }
    const settle = () => {
      localStorage.setItem(key, JSON.stringify({ ...saved, downloaded: true }));
      banner(key);
    };
    const fetchThem = () => {
      saveAsFile(saved);
      settle();
    };
    const text = `An earlier version of this page has ${count(decisionCount(saved), "decision")} not downloaded.`;
    banner(key, text, link("Download them", fetchThem), link("Dismiss", settle));
  }
}
