// Two runs: what moved, by how much, and the questions that changed.

const signed = (value) => `${value < 0 ? "−" : value > 0 ? "+" : ""}${Math.abs(value).toFixed(2)}`;
const trend = ({ interval: [low, high] }) => (low > 0 ? "better" : high < 0 ? "worse" : "unclear");

function comparisonPage() {
  const { a, b } = summary.setup;
  const metrics = Object.keys(names.metrics).filter((metric) => summary[metric]);
  const lead = ["exact", "judge", "f1", "recall"].find((metric) => summary[metric]) ?? metrics[0];
  const only = (change, label) => ({ label, test: (pair) => pair.change === change });
  const list = questionList("Changed questions", data.pairs, {
    outcomes: {
      "": { label: "All changes", test: () => true },
      worse: only("worse", "Worse in B"),
      better: only("better", "Better in B"),
      other: only("other", "Changed otherwise"),
    },
    rowsOf: (pair) => [pair.a, pair.b],
    card: pairCard,
  });
  const byGroup = (grouping) => {
    const groups = Object.entries(summary[lead][grouping]);
    if (grouping === "by_type") groups.sort(([, one], [, other]) => one.difference - other.difference);
    const title = `${names.metrics[lead]} ${GROUPINGS[grouping].title.toLowerCase()}`;
    return (
      groups.length > 0 &&
      differencePanel(
        title,
        groups.map(([group, found]) => [groupLabel(grouping, group), found]),
      )
    );
  };
  const overall = metrics.flatMap((metric) => {
    const { without_adversarial: answerable, questions } = summary[metric];
    const showsBoth = metric === lead && answerable && answerable.questions < questions;
    return [
      [names.metrics[metric], summary[metric]],
      ...(showsBoth ? [[el("span.muted", "without category 5"), answerable]] : []),
    ];
  });
  const name = (setup) => (setup.run.length > 1 ? baseName(setup.run) : systemOf(setup));
  return {
    kind: "comparison",
    subject: ["A ", el("b", name(a)), " against B ", el("b", name(b))],
    content: [
      comparisonVerdict(metrics, list.show),
      noticeList(),
      twoColumns(
        differencePanel("Overall", overall),
        byGroup("by_type") || byGroup("by_category"),
        byGroup("by_evidence_age"),
      ),
      list.section,
      setupList(
        ["A", systemOf(a)],
        ["B", systemOf(b)],
        ["dataset", a.file],
        ["SHA-256", a.sha256?.slice(0, 12)],
      ),
    ],
  };
}

function comparisonVerdict(metrics, show) {
  const [better, worse] = ["better", "worse"].map((way) =>
    metrics.filter((metric) => trend(summary[metric]) === way),
  );
  const listed = (some) =>
    some.map((metric) => `${names.metrics[metric]}\u00a0${signed(summary[metric].difference)}`).join(", ");
  const way = worse.length ? "worse" : "better";
  const headline =
    better.length && worse.length
      ? "B is better at some things, and worse at others"
      : better.length || worse.length
        ? ["B is ", el(`span.${way}`, way), " than A"]
        : "No clear difference";
  const detail = listed([...worse, ...better]);
  const keys = [
    ["worse", "Worse"],
    ["better", "Better"],
    ["other", "Changed otherwise"],
  ].map(([change, label]) => {
    const total = data.pairs.filter((pair) => pair.change === change).length;
    return (
      total > 0 &&
      button([el("i"), label, el("b", figure(total))], () => show({ outcome: change }), {
        kind: `stage.${change}`,
      })
    );
  });
  return el(
    "section.card.verdict",
    el(
      "div.headline",
      el(
        "div",
        el("h2", headline),
        el(
          "p.muted",
          detail
            ? `Beyond chance, by a 95% paired bootstrap: ${detail}.`
            : "Each metric's 95% interval holds zero.",
        ),
      ),
      el(
        "p.passed",
        el("b", figure(data.pairs.length), el("span", ` of ${figure(summary.setup.questions)}`)),
        el("span.muted", "questions changed"),
      ),
    ),
    el("p.keys-line", keys),
  );
}

function differencePanel(title, entries) {
  const reach = Math.max(0.1, ...entries.flatMap(([, { interval }]) => interval.map(Math.abs)));
  const at = (value) => 50 + (47 * value) / reach;
  const lines = entries.map(([label, found]) => {
    const [low, high] = found.interval;
    const range = el(
      `span.range.${trend(found)}`,
      {
        role: "img",
        "aria-label": `${signed(low)} to ${signed(high)}`,
        title: `95% interval: ${signed(low)} to ${signed(high)}`,
      },
      styled(el("i"), { left: `${at(low)}%`, width: `${at(high) - at(low)}%` }),
      styled(el("b"), { left: `${at(found.difference)}%` }),
    );
    return [
      label,
      range,
      el("span.muted", figure(found.questions)),
      score(found.a),
      score(found.b),
      el(`b.moved.${trend(found)}`, signed(found.difference)),
    ];
  });
  return panel(title, el("div.differences", table(["", "95% interval", "n", "A", "B", "B − A"], lines)));
}

function pairCard({ change, a, b }) {
  const side = (label, row) => {
    const shown = ["recall", "ndcg", "f1"]
      .filter((metric) => metric in row)
      .map((metric) => el("span", `${names.metrics[metric]} ${score(row[metric])}`));
    return el(
      "div.column.side",
      el("div.meta", el("b", label), outcomeBadge(row), shown),
      answerLines(row),
      hitsColumn(row),
    );
  };
  const both = (turn, place) =>
    Object.entries({ A: a, B: b }).map(([label, row]) => {
      const found = row.evidence[place] && whereabouts(row.evidence[place], row);
      found?.prepend(`${label}: `);
      return found;
    });
  const label = { worse: "Worse", better: "Better", other: "Changed" }[change];
  return el(
    `article.card.question.${change}`,
    el(
      "div.column",
      questionHeading(a, el(`span.stage.${change}`, el("i"), label)),
      goldLines(a),
      evidenceColumn(a, both),
    ),
    side("A", a),
    side("B", b),
  );
}
