// Moving between views, the keyboard, and start-up.

const THEME_KEY = "loom-review-theme";
// A view gives its `content` and may give a `list`, `actions` on the list's current item by key, other
// `keys`, and `shown`, to run once it is on screen.
const VIEWS = {
  questions: { label: "Questions", build: questionsView, found: searchedQuestions },
  sessions: { label: "Sessions", build: sessionsView, found: searchedSessions },
  timeline: { label: "Timeline", build: timelineView },
  findings: { label: "Findings", build: findingsView, found: searchedFindings },
  stats: { label: "Stats", build: statsView },
};
const GLOBAL_KEYS = {
  j: () => view.list?.moveTo(view.list.cursor + 1),
  k: () => view.list?.moveTo(view.list.cursor - 1),
  b: () => place.depth > 0 && history.back(),
  u: undo,
  d: downloadDecisions,
  t: switchTheme,
  "/": () => byId("search").select(),
  "?": openHelp,
  Escape: () => place.search && search(""),
  ...Object.fromEntries(Object.keys(VIEWS).map((name, at) => [at + 1, () => go({ view: name })])),
};

let view;

function render() {
  view = VIEWS[place.view].build();
  byId("view").replaceChildren(el(`div.${place.view}-view`, view.content));
  byId("sample").value = place.sample;
  if (byId("search").value !== place.search) byId("search").value = place.search;
  byId("tabs").replaceChildren(...Object.entries(VIEWS).map(tab));
  showProgress();
  view.shown?.();
  scrollTo(0, 0);
  const row = view.list?.cursor ? view.list.element.querySelector(".current") : null;
  if (row?.getBoundingClientRect().bottom > innerHeight) row.scrollIntoView({ block: "center" });
  rememberPlace();
}

function tab([name, { label, found }]) {
  const attributes = { type: "button", "aria-current": name === place.view ? "page" : null };
  return el(
    "button",
    { ...attributes, onclick: () => go({ view: name }) },
    label,
    found && badge(figure(found().length)),
  );
}

function showProgress() {
  const questions = allInView("questions");
  const done = questions.filter((question) => statusOf(question) !== "undecided").length;
  Object.assign(byId("progress"), { max: questions.length || 1, value: done });
  byId("progress-text").textContent = `${figure(done)} of ${count(questions.length, "question")} reviewed`;
  byId("undo").disabled = !undoStack.length;
  byId("download").disabled = !decisionCount();
  byId("download").classList.toggle("primary", !progress.downloaded);
  byId("download").textContent =
    `Download decisions${decisionCount() ? ` (${figure(decisionCount())})` : ""}`;
}

function rememberPlace(method = "replaceState") {
  try {
    history[method](place, "");
  } catch {
    // Safari limits how often a page may do this. Only Back loses by it.
  }
}

function go(changes) {
  Object.assign(place, changes, { depth: (place.depth ?? 0) + 1 });
  rememberPlace("pushState");
  render();
}

/** Goes to an item, dropping the search and filters only if they hide it. */
function reveal(item, changes) {
  const sample = place.sample < 0 ? place.sample : item.sample.number;
  const isShown = () => (isSession(item) ? place.session === item.slot : view.list?.reveal(item));
  go({ sample, ...changes });
  if (isShown()) return;
  const filters = Object.entries(place.filters).filter(([name]) => !name.startsWith(`${place.view}/`));
  Object.assign(place, changes, { search: "", filters: Object.fromEntries(filters) });
  render();
  isShown();
}

function showQuestion(question) {
  reveal(question, { view: "questions" });
}

function showTurn(turn) {
  reveal(turn, { view: "sessions", session: turn.session.slot });
}

function showSession(session) {
  reveal(session, { view: "sessions", session: session.slot, cursors: { ...place.cursors, turns: 0 } });
}

function showEvent(event) {
  reveal(event, { view: "timeline" });
}

function undo() {
  const subject = undoDecision();
  if (subject) (isSession(subject) ? showSession : subject.session ? showTurn : showQuestion)(subject);
}

function search(text) {
  Object.assign(place, { search: text, cursors: {} });
  render();
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  try {
    localStorage.setItem(THEME_KEY, root.dataset.theme);
  } catch {
    // The choice then lasts until the page is closed.
  }
}

function onKey(event) {
  const { target, key } = event;
  if (event.isComposing || document.querySelector("dialog[open]")) return;
  if (target === byId("search")) {
    if (key !== "Enter" && key !== "Escape") return;
    event.preventDefault();
    return target.blur();
  }
  const isUndo = (event.ctrlKey || event.metaKey) && key === "z";
  if (!isUndo && (event.ctrlKey || event.metaKey || event.altKey)) return;
  if (target.matches("select") && !isUndo) {
    if (key === "Escape") return target.blur();
    // Letters and digits choose an option there.
    if (key !== "/" && key !== "?") return;
  }
  if (key === "Enter" && target.matches("button, summary")) return;
  // A key that is held down may move, but not decide.
  if (event.repeat && !"jknp".includes(key)) return;
  const item = view.list?.current;
  const onItem = item && view.actions?.[key];
  const action = isUndo ? undo : onItem ? () => onItem(item) : (view.keys?.[key] ?? GLOBAL_KEYS[key]);
  if (!action) return;
  event.preventDefault();
  action();
}

/** A decision brings the next card under the pointer, where the rest of a double-click must not land. */
function ignoreRepeatedClicks() {
  let isDeciding = false;
  const guard = (event) => {
    if (event.detail <= 1) isDeciding = Boolean(event.target.closest(".question .actions, dialog .actions"));
    else if (isDeciding) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  for (const type of ["mousedown", "click"]) addEventListener(type, guard, true);
}

function start() {
  try {
    document.documentElement.dataset.theme = localStorage.getItem(THEME_KEY) ?? "";
  } catch {
    // The system's theme holds.
  }
  const restore = (state) => {
    const isOurs = state?.dataset === storageKey;
    Object.assign(place, isOurs ? state : { dataset: storageKey });
    render();
  };
  const [only, other] = data.samples;
  const everything = other ? count(data.samples.length, "sample") : only.id;
  document.title = `${everything} · Loom review`;
  const options = data.samples.map((sample) => el("option", { value: sample.number }, sample.id));
  fill(
    byId("sample"),
    [],
    [el("option", { value: -1 }, other ? `All ${everything}` : everything), other && options],
  );
  byId("sample").disabled = !other;
  byId("sample").onchange = ({ target }) => go({ sample: Number(target.value), cursors: {} });
  byId("search").oninput = ({ target }) => search(target.value);
  byId("undo").onclick = undo;
  byId("download").onclick = downloadDecisions;
  byId("theme").onclick = switchTheme;
  byId("help").onclick = openHelp;
  addEventListener("keydown", onKey);
  ignoreRepeatedClicks();
  let width = innerWidth;
  addEventListener("resize", () => {
    if (place.view === "timeline" && width !== innerWidth) render();
    width = innerWidth;
  });
  addEventListener("popstate", ({ state }) => restore(state));
  // Another tab on the same data: take over its decisions, so that the next save keeps them.
  addEventListener("storage", ({ key }) => {
    if (key !== storageKey) return;
    progress = readProgress(storageKey) ?? progress;
    render();
  });
  addEventListener("beforeunload", (event) => {
    if (byId("banner-storage") && !progress.downloaded) event.preventDefault();
  });
  history.scrollRestoration = "manual";
  if (data.samples.some((sample) => sample.partial))
    banner("partial", "This dataset is partial: some sessions are missing.");
  offerEarlierDecisions();
  restore(history.state);
}

start();
