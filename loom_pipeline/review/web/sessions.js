// The transcripts, one session at a time, as a chat.

const SESSION_KINDS = {
  findings: (session) => session.turns.some((turn) => turn.findings.length),
  decided: (session) => decisionOn(session) || session.turns.some(isEdited),
  events: (session) => !session.filler,
  filler: (session) => session.filler,
};

const turnMatches = (turn, matches) => matches(textOf(turn), turn.caption, turn.id);
const sessionName = (session) => `Session ${session.number}`;
const sessionDay = (session) => (session.day ? formatDay(session.day) : session.when);
const sessionTopic = (session) =>
  session.events[0]?.title ?? (session.filler ? "Everyday chat" : (session.summary ?? ""));

function searchedSessions() {
  const matches = searchTest();
  return allInView("sessions").filter(
    (session) =>
      matches(sessionName(session), session.when, ...session.events.map((event) => event.title)) ||
      session.turns.some((turn) => turnMatches(turn, matches)),
  );
}

function sessionsView() {
  const kind = filterValue("Sessions");
  const sessions = searchedSessions().filter((session) => !kind || SESSION_KINDS[kind](session));
  const session = sessions.find((each) => each.slot === place.session) ?? sessions[0];
  const options = [
    ["findings", "with findings"],
    ["decided", "with decisions"],
    ["events", "with events"],
    ["filler", "filler"],
  ];
  const filters = el(
    "div.filters",
    filterMenu("Sessions", [["", "All sessions"], ...options]),
    el("span.muted", count(sessions.length, "session")),
    markLegend({ quotes: false }),
  );
  if (!session) return { content: [filters, el("p.empty", "Nothing matches.")] };
  if (session.slot !== place.session || place.cursors.turns === undefined) {
    const matches = searchTest();
    place.cursors.turns = Math.max(
      0,
      session.turns.findIndex((turn) => turnMatches(turn, matches)),
    );
  }
  place.session = session.slot;
  const step = (by) => () => openSession(sessions[sessions.indexOf(session) + by]);
  const actions = {
    e: editTurn,
    x: (turn) => {
      clearDecision(turn);
      render();
    },
    Enter: (turn) => turn.citations.length && showQuestion(turn.citations[0].question),
  };
  const keys = { n: step(1), p: step(-1), w: () => requestRewrite(session) };
  const list = new PagedList("turns", session.turns, turnBubble, {
    size: 200,
    kind: "chat",
    empty: "No turns.",
  });
  const index = el(
    "nav.index",
    { "aria-label": "Sessions" },
    sessions.map((each) => indexEntry(each, each === session)),
  );
  const transcript = el("section.transcript", sessionHeading(session, keys), list.element);
  const shown = () => {
    index.scrollTop = index.querySelector("[aria-current]").offsetTop - index.clientHeight / 2;
  };
  return { content: [filters, el("div.split", index, transcript)], list, actions, keys, shown };
}

function openSession(session) {
  if (!session) return;
  place.session = session.slot;
  delete place.cursors.turns;
  render();
}

function indexEntry(session, isOpen) {
  // Only the open one is a tab stop, or Tab would take a thousand presses to reach the chat.
  const attributes = { type: "button", tabindex: isOpen ? 0 : -1, "aria-current": isOpen || null };
  return el(
    "button",
    { ...attributes, onclick: () => openSession(session) },
    el(
      "span.meta",
      el("b", samplesInView().length > 1 ? `${session.sample.id} · ${session.number}` : session.number),
      sessionDay(session),
      SESSION_KINDS.findings(session) && badge("finding", "warning"),
      SESSION_KINDS.decided(session) && badge(decisionOn(session) ? "rewrite" : "edited", "corrected"),
    ),
    el("span.one-line", sessionTopic(session)),
  );
}

function sessionHeading(session, keys) {
  const request = decisionOn(session);
  return el(
    "header.card",
    el(
      "div.actions",
      el("h2", sessionName(session)),
      el("span.muted", session.when),
      sampleBadge(session.sample),
      session.filler && badge("filler"),
      el(
        "span.actions.end",
        button("Previous", keys.p, { key: "p" }),
        button("Next", keys.n, { key: "n" }),
        button("Write again", keys.w, { key: "w", kind: "correct", pressed: Boolean(request) }),
      ),
    ),
    request && el("p.finding.warning", el("b", "To be written again"), request.note),
    session.events.length > 0 &&
      el(
        "ul.told",
        session.events.map((event) =>
          el(
            "li",
            link(marked(event.title), () => showEvent(event)),
            event.day && formatDay(event.day),
          ),
        ),
      ),
    session.summary && el("details", el("summary", "Summary"), el("p.text", session.summary)),
  );
}

function turnBubble(turn) {
  const edit = decisionOn(turn);
  const citing = turn.citations.map(({ question }) =>
    el(
      "li",
      link(question.question, () => showQuestion(question)),
    ),
  );
  return el(
    `article.turn.${turn.speaker === turn.sample.speakers[0] ? "first" : "second"}`,
    { "data-turn": turn.id },
    el(
      "div.meta",
      el("b", turn.speaker),
      turn.id,
      isEdited(turn) && badge("edited", "corrected"),
      el(
        "span.end",
        link("Edit", () => editTurn(turn)),
      ),
    ),
    el("p.text", { dir: "auto", lang: turn.sample.language }, markedTurn(turn)),
    edit && el("del", turn.text),
    photoOf(turn),
    turn.reasoning && el("details", el("summary", "The agent's reasoning"), el("p.text", turn.reasoning)),
    turn.findings.map(findingNote),
    citing.length > 0 &&
      el("details", el("summary", `Evidence for ${count(citing.length, "question")}`), el("ul", citing)),
  );
}

function editTurn(turn) {
  const isOriginal = (text) => text === turn.text.replace(/\r\n?/g, "\n").trim();
  const takeBack = () => {
    clearStoredDecisions(turn);
    render();
  };
  openEditor({
    title: `Edit ${turn.id}`,
    intro: turn.times && "Keep a time phrase as it is, and Loom keeps it true when its event moves.",
    fields: [{ label: "Text", text: textOf(turn), rows: 6, required: true }],
    // An edit that failed a gate is in review.yaml but not in this data, so the page cannot know of it.
    extra: turn.sample.loom && ["Take back all edits", takeBack],
    warn: (text) => {
      const lost = turn.citations.filter(({ quote }) => losesQuote(turn, quote, text));
      return lost.length
        ? `This changes the words quoted by ${count(lost.length, "question")}, such as “${lost[0].question.question}”`
        : "";
    },
    save: (text) => {
      if (isOriginal(text) && decisionOn(turn)) clearDecision(turn);
      else if (!isOriginal(text) && text !== textOf(turn)) decide(turn, editEntry(turn, text), `${turn.id} edited`);
      render();
    },
  });
}

function requestRewrite(session) {
  const request = decisionOn(session);
  const withdraw = () => {
    clearDecision(session);
    render();
  };
  openEditor({
    title: `Write session ${session.number} again`,
    intro: "The writer is given your note. Decisions on this session's present text will be outdated.",
    fields: [{ label: "Note (optional)", text: request?.note ?? "", rows: 4 }],
    extra: request && ["Keep the session", withdraw],
    save: (note) => {
      decide(session, rewriteEntry(session, note), `${sessionName(session)} will be written again`);
      render();
    },
  });
}
