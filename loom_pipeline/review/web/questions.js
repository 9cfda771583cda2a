// Each question beside its evidence, those that most need a person first.

const VERDICTS = { accept: "accepted", reject: "rejected", correct: "corrected" };
const NEEDS = {
  findings: (question) => question.findings.length > 0,
  model: (question) => question.source === "model",
  adversarial: (question) => question.category === ADVERSARIAL,
};

/** The decision made on this page, else the one that the data came with. */
const statusOf = (question) =>
  VERDICTS[decisionOn(question)?.action] ?? (hasStoredDecision(question) ? question.review : "undecided");
const placeOf = (question) => `qa[${question.index}]`;
const answerLabel = (question) => (question.category === ADVERSARIAL ? "Decoy" : "Answer");

function wordingOf(question) {
  const decision = decisionOn(question);
  return { question: decision?.question ?? question.question, answer: decision?.answer ?? question.answer };
}

function urgency(question) {
  if (NEEDS.findings(question))
    return Math.min(...question.findings.map((each) => SEVERITY_RANK[each.severity]));
  if (question.review) return 5;
  return NEEDS.model(question) ? 2 : NEEDS.adversarial(question) ? 3 : 4;
}

function searchedQuestions() {
  const matches = searchTest();
  return allInView("questions").filter((each) => {
    const { question, answer } = wordingOf(each);
    return matches(question, answer, each.id, placeOf(each), each.type, ...each.evidence);
  });
}

function questionsView() {
  const [status, category, type, need] = ["Status", "Category", "Type", "Kind"].map(filterValue);
  const questions = searchedQuestions().filter(
    (question) =>
      // The question at the cursor stays, though it was decided since the filter was set.
      (!status || statusOf(question) === status || question.slot === place.cursors.questions) &&
      (!category || String(question.category) === category) &&
      (!type || question.type === type) &&
      (!need || NEEDS[need](question)),
  );
  if (!filterValue("Order")) questions.sort((a, b) => urgency(a) - urgency(b));
  const actions = {
    a: (question) => judge(question, "accept", list),
    r: (question) => judge(question, "reject", list),
    c: (question) => correct(question, list),
    x: (question) => {
      clearDecision(question);
      list.refresh();
    },
    Enter: (question) => {
      const cited = question.citations.find(({ turn }) => turn);
      if (cited) showTurn(cited.turn);
    },
  };
  const list = new PagedList("questions", questions, (question) => questionCard(question, actions));
  const statuses = ["undecided", ...Object.values(VERDICTS)].map((name) => [name, name]);
  const types = [...new Set(allInView("questions").map((each) => each.type))].filter(Boolean).sort();
  const filters = el(
    "div.filters",
    filterMenu("Status", [["", "Any status"], ...statuses]),
    filterMenu("Category", [["", "Any category"], ...Object.entries(data.categories)]),
    types.length > 0 && filterMenu("Type", [["", "Any type"], ...types.map((name) => [name, name])]),
    filterMenu("Kind", [
      ["", "Any kind"],
      ["findings", "with findings"],
      ["model", "model-written"],
      ["adversarial", "adversarial"],
    ]),
    filterMenu("Order", [
      ["", "Most in need first"],
      ["file", "File order"],
    ]),
    el("span.muted", count(questions.length, "question")),
    markLegend(),
  );
  return { content: [filters, list.element], list, actions };
}

function judge(question, action, list) {
  // The card shows the correction, so that is what is being accepted.
  const keepsCorrection = action === "accept" && decisionOn(question)?.action === "correct";
  if (keepsCorrection) toast("Correction kept");
  else decide(question, verdictEntry(question, action), `Question ${VERDICTS[action]}`);
  list.refresh(1);
}

function correct(question, list) {
  const shown = wordingOf(question);
  openEditor({
    title: "Correct the question",
    beside: el(
      "div.evidence",
      question.citations.map((citation) => evidenceBlock(citation, { linked: false })),
    ),
    fields: [
      { label: "Question", text: shown.question, rows: 2, required: true },
      { label: answerLabel(question), text: shown.answer, rows: 2, required: Boolean(question.answer) },
    ],
    save: (text, answer) => {
      const changed = Object.entries({ question: text, answer }).filter(
        ([key, now]) => now !== question[key].trim(),
      );
      if (changed.length)
        decide(
          question,
          verdictEntry(question, "correct", Object.fromEntries(changed)),
          "Question corrected",
        );
      else if (decisionOn(question)?.action === "correct") clearDecision(question);
      else toast("Nothing was changed");
      list.refresh(changed.length ? 1 : 0);
    },
  });
}

function questionCard(question, actions) {
  const decision = decisionOn(question);
  const status = statusOf(question);
  const shown = wordingOf(question);
  const act = (label, key, action) =>
    button(label, () => actions[key](question), {
      key,
      kind: action,
      pressed: action && decision?.action === action,
    });
  const category = data.categories[question.category] ?? "no category";
  return el(
    `article.card.question.${decision ? status : ""}`,
    el(
      "div.asked",
      el(
        "div.badges",
        status !== "undecided" && badge(status, decision ? status : "accepted"),
        badge(
          question.type ? `${category} · ${question.type}` : category,
          NEEDS.adversarial(question) ? "notable" : "",
        ),
        NEEDS.model(question) && badge("model-written", "notable"),
        question.source === "author" && badge("the author's"),
        question.certified && badge("certified"),
        sampleBadge(question.sample),
        el("span.muted.small", { title: question.id }, placeOf(question)),
      ),
      el("h3", { dir: "auto", lang: question.sample.language }, marked(shown.question)),
      decision?.question && el("del", question.question),
      el(
        "p.answer",
        el("span.label", answerLabel(question)),
        el("span", { dir: "auto" }, marked(shown.answer)),
      ),
      decision?.answer && el("del", question.answer),
      NEEDS.adversarial(question) &&
        el("p.muted.small", "The chat must not answer this; the decoy only tempts."),
      question.aliases &&
        !decision?.answer &&
        el("p.muted.small", `Also right: ${question.aliases.join("; ")}`),
      question.findings.map(findingNote),
      el(
        "div.actions",
        act("Accept", "a", "accept"),
        act("Reject", "r", "reject"),
        act("Correct", "c", "correct"),
        status !== "undecided" && act("Clear", "x"),
      ),
    ),
    el(
      "div.evidence",
      question.citations.length
        ? question.citations.map((each) => evidenceBlock(each))
        : el("p.muted", "No evidence is cited."),
      alsoSaid(question),
    ),
  );
}

function evidenceBlock({ id, turn, quote }, { linked = true } = {}) {
  if (!turn) return el("p.caution", `${id} is cited, but there is no such turn.`);
  return el(
    "blockquote",
    el(
      "div.meta",
      linked ? link(`${turn.id} →`, () => showTurn(turn)) : turn.id,
      el("b", turn.speaker),
      turn.session.when,
      isEdited(turn) && badge("edited", "corrected"),
      losesQuote(turn, quote, textOf(turn)) && badge("quote edited out", "error"),
      decisionOn(turn.session) && badge("to be written again", "warning"),
    ),
    el("p.text", { dir: "auto", lang: turn.sample.language }, markedTurn(turn, quote)),
    photoOf(turn),
  );
}

const losesQuote = (turn, quote, text) =>
  Boolean(quote) && turn.text.includes(quote) && !text.includes(quote);

function alsoSaid(question) {
  const turns = (question.also ?? []).map((id) => question.sample.turns.get(id)).filter(Boolean);
  return (
    turns.length > 0 &&
    el(
      "div.meta",
      "Also said in",
      turns.map((turn) => link(turn.id, () => showTurn(turn))),
    )
  );
}
