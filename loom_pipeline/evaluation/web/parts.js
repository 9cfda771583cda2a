// What the run's page and the comparison's page are both made of.

const data = JSON.parse(byId("data").textContent);
const { summary, names } = data;

const score = (value) => ((value ?? null) === null ? "–" : value.toFixed(2));
const stageName = (stage) => stage[0].toUpperCase() + stage.slice(1).replace("-", " ");
const outcomeOf = (row) => row.failure ?? (row.graded ? "right" : "ungraded");
const baseName = (path) => String(path).split(/[\\/]/).pop();
const systemOf = (setup) => setup.system ?? baseName(setup.predictions_file ?? "predictions");
const compact = (number) => number.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
const categoryName = (number) => names.categories[number] ?? "no category";
const kindOf = (row) => row.type ?? categoryName(row.category);

function duration(seconds) {
  if (seconds < 0.001) return "<1 ms";
  if (seconds < 1) return `${Math.round(1000 * seconds)} ms`;
  return seconds < 120 ? `${seconds.toFixed(1)} s` : `${Math.round(seconds / 60)} min`;
}

const GROUPINGS = {
  by_type: { title: "By question type", of: (row) => row.type, label: String },
  by_evidence_age: { title: "By age of the evidence", of: (row) => row.evidence_age, label: String },
  by_category: { title: "By category", of: (row) => String(row.category), label: categoryName },
};

function groupLabel(grouping, group) {
  const isHard = grouping === "by_type" && names.hard.includes(group);
  return [GROUPINGS[grouping].label(group), isHard && badge("hard", "notable")];
}

function styled(node, style) {
  Object.assign(node.style, style);
  return node;
}

const tile = (label, value, ...notes) =>
  el(
    "div.card.tile",
    el("span.label", label),
    el("b", value),
    notes.map((note) => note && el("span.note", note)),
  );

const panel = (title, ...content) => el("section.card.panel", el("h2", title), content);

/** Each panel goes under the shorter column so far. A plot is about as high as eight lines of a table. */
function twoColumns(...panels) {
  const columns = [0, 1].map(() => ({ node: el("div.panel-stack"), lines: 0 }));
  for (const each of panels.filter(Boolean)) {
    const column = columns[columns[1].lines < columns[0].lines ? 1 : 0];
    column.node.append(each);
    column.lines += 2 + (each.querySelectorAll("tr").length || 8);
  }
  return el(
    "div.panels",
    columns.map(({ node }) => node),
  );
}

function outcomeBadge(row) {
  const outcome = outcomeOf(row);
  const name = { right: row.f1 === undefined ? "Retrieved" : "Right", ungraded: "Not graded" }[outcome];
  return el(`span.stage.${outcome}`, el("i"), name ?? stageName(outcome));
}

function noticeList() {
  const notices = summary.notices ?? [];
  return (
    notices.length > 0 &&
    el(
      "div.notices",
      notices.map((text) => el("p.finding.warning", text)),
    )
  );
}

function table(headings, lines) {
  const head = el(
    "tr",
    headings.map((heading) => el("th", { scope: "col" }, heading)),
  );
  const body = lines.map(([first, ...rest]) =>
    el(
      "tr",
      el("th", { scope: "row" }, first),
      rest.map((cell) => el("td", cell)),
    ),
  );
  return el("div.scrolls", el("table", el("thead", head), el("tbody", body)));
}

function setupList(...entries) {
  const given = entries.filter(([, value]) => value !== undefined && value !== null);
  return el(
    "footer.meta",
    given.map(([name, value]) => el("span", `${name} `, el("b", String(value)))),
  );
}
