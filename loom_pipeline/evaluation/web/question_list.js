// Questions beside their gold answer, evidence, hits and answer, in a list with filters.

const PAGE_SIZE = 25;
const HITS_SHOWN = 3;
const filters = { outcome: "", kind: "", search: "" };
const searchWords = () => filters.search.toLowerCase().split(/\s+/).filter(Boolean);

/**
 * `outcomes` maps each choice of the first menu to its label and test, and `rowsOf` gives an item's rows.
 * Returns the section, and `show`, which filters it and scrolls there.
 */
function questionList(title, items, { outcomes, rowsOf, card }) {
  const cards = el("div.cards");
  const tally = el("span.muted.end", { role: "status" });
  const more = button("Show more", () => append());
  let matching = [];

  function append() {
    cards.append(...matching.slice(cards.childElementCount, cards.childElementCount + PAGE_SIZE).map(card));
    more.hidden = cards.childElementCount >= matching.length;
  }

  function refresh() {
    const words = searchWords();
    matching = items.filter((item) => {
      const rows = rowsOf(item);
      if (!outcomes[filters.outcome].test(item)) return false;
      if (filters.kind && kindOf(rows[0]) !== filters.kind) return false;
      const text = words.length ? rows.map(searchText).join(" ").toLowerCase() : "";
      return words.every((word) => text.includes(word));
    });
    tally.textContent = count(matching.length, "question");
    cards.replaceChildren();
    append();
    if (!matching.length) cards.append(el("p.empty", "No question matches."));
  }

  function menu(name, label, choices) {
    const onchange = (event) => show({ ...filters, [name]: event.target.value }, false);
    const options = choices.map(([value, text]) => el("option", { value }, text));
    return el("select", { "aria-label": label, onchange }, options);
  }

  function show(chosen, scrolls = true) {
    Object.assign(filters, { outcome: "", kind: "", search: "" }, chosen);
    for (const [name, control] of Object.entries(controls))
      if (control.value !== filters[name]) control.value = filters[name];
    refresh();
    if (scrolls) section.scrollIntoView();
  }

  const kinds = [...new Set(items.map((item) => kindOf(rowsOf(item)[0])))].sort();
  const controls = {
    outcome: menu(
      "outcome",
      "Outcome",
      Object.entries(outcomes).map(([value, { label }]) => [value, label]),
    ),
    kind: menu("kind", "Type", [["", "All types"], ...kinds.map((kind) => [kind, kind])]),
    search: el("input", {
      type: "search",
      placeholder: "Search",
      "aria-label": "Search",
      oninput: (event) => show({ ...filters, search: event.target.value }, false),
    }),
  };
  const section = el(
    "section",
    { id: "questions" },
    el("div.filters", el("h2", title), Object.values(controls), tally),
    cards,
    el("div.pager", more),
  );
  refresh();
  return { section, show };
}

const placeOf = (row) => `${row.sample_id} qa[${row.qa_index}]`;
const searchText = (row) =>
  [
    placeOf(row),
    row.id,
    row.question,
    row.gold,
    row.prediction,
    ...row.evidence.map(({ text }) => text),
  ].join(" ");

function questionHeading(row, ...badges) {
  const checkpoint = row.checkpoint && badge(`after session ${row.after_session}`, "notable");
  return [
    el("div.badges", badges, badge(kindOf(row)), checkpoint, el("span.meta.end", placeOf(row))),
    el("h3", marked(row.question)),
  ];
}

const labelled = (label, ...content) => el("p.answer", el("span.label", label), el("span.text", content));

function goldLines(row) {
  const gold = row.gold === undefined ? el("span.muted", "No answer") : el("b.gold", marked(row.gold));
  return [labelled("Gold", gold), row.decoy && labelled("Decoy", marked(row.decoy))];
}

function answerLines(row) {
  const given =
    row.prediction === undefined ? null : el(row.failure ? "b.wrong" : "b", marked(row.prediction));
  const why = row.failure && (row.error ?? explanation(row));
  return [given && labelled("Answer", given), why && labelled("Why", el("span.muted", why))];
}

function explanation(row) {
  const missed = row.hits && row.category !== 5 ? row.evidence.filter((turn) => !turn.rank) : [];
  const lost = missed.filter((turn) => turn.stored === false);
  const some = (turns, what) =>
    turns.length === row.evidence.length
      ? `The evidence was ${what}.`
      : `${turns.length} of the ${row.evidence.length} turns of evidence ${turns.length > 1 ? "were" : "was"} ${what}.`;
  if (row.failure === "stale" && lost.length)
    return "The earlier value was kept, and the change was not stored.";
  if (row.failure === "not-stored" && lost.length) return some(lost, "not stored");
  if (row.failure === "not-retrieved") return some(missed, "not among the hits");
  if (row.undecided) return `The rules could not decide: ${row.reason ?? "see --judge"}.`;
  return row.reason ? `${row.reason[0].toUpperCase()}${row.reason.slice(1)}.` : names.failures[row.failure];
}

function whereabouts(turn, row) {
  if (!row.hits || row.error) return null;
  if (turn.rank) return badge(`hit ${turn.rank}`, "accepted");
  if (turn.stored === false) return badge("not stored", "error");
  return badge(turn.stored ? "stored, not retrieved" : "not retrieved", "warning");
}

function evidenceColumn(row, badgesOf = (turn) => whereabouts(turn, row)) {
  const turns = row.evidence.map((turn, place) =>
    el(
      "blockquote",
      el(
        "p.meta",
        el("b", turn.speaker),
        turn.date && el("span", formatDay(turn.date)),
        el("span", turn.id),
        el("span.end.badges", badgesOf(turn, place)),
      ),
      el(
        "p.text",
        marked(turn.text, turn.quote ? locate(turn.text, [{ phrase: turn.quote, kind: "fact" }]) : []),
      ),
    ),
  );
  const title = row.category === 5 ? "Evidence: the trap" : "Evidence";
  return el(
    "div.column",
    el("span.label", title),
    turns.length ? turns : el("p.muted.small", "No turn is cited."),
  );
}

function hitsColumn(row, title = "Retrieved") {
  if (!row.hits) return null;
  const line = (hit, place) => {
    const source = hit.turns > 1 ? count(hit.turns, "turn") : hit.first;
    const [, label = "", said] = data.texts[hit.text].match(/^(\[[^\]]{1,40}\] )?(.*)$/s);
    const text = el("span.text", el("span.muted", label), marked(said), source && el("span.source", source));
    return el(hit.evidence ? "li.found" : "li", el("span.rank", place + 1), text);
  };
  // The first few, and any of the evidence in place of the last of those.
  const places = [...row.hits.keys()];
  const shown = [...new Set([0, ...places.filter((place) => row.hits[place].evidence), ...places])]
    .slice(0, Math.min(HITS_SHOWN, places.length))
    .sort((a, b) => a - b);
  const list = el(
    "ol.hits",
    shown.map((place) => line(row.hits[place], place)),
  );
  const rest = link(`Show ${row.hits.length - HITS_SHOWN} more`, () => {
    list.replaceChildren(...row.hits.map(line));
    rest.remove();
  });
  return el(
    "div.column",
    el("span.label", `${title} · ${count(row.context_tokens, "token")}`),
    row.hits.length ? list : el("p.muted.small", "Nothing."),
    row.hits.length > HITS_SHOWN && el("p.small", rest),
  );
}
