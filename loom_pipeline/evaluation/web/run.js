// One run: its main failure, its figures, where it fails, and the questions.

const OUTCOMES = ["right", ...Object.keys(names.failures)];
const COLUMNS = ["recall", "exact", "judge", "f1"].filter((metric) => summary[metric]);

/** The figure that leaves out category 5, unless nothing else was asked. */
function leading(metric) {
  const key = metric.without_adversarial === null ? "overall" : "without_adversarial";
  return { value: metric[key], interval: metric.intervals[key], questions: metric.counts[key] };
}

function runPage() {
  const { setup } = summary;
  const rows = data.rows.filter((row) => !row.checkpoint);
  const list = questionList("Questions", data.rows, {
    outcomes: runOutcomes(),
    rowsOf: (row) => [row],
    card: runCard,
  });
  const groups = (grouping) => groupPanel(grouping, rows, list.show);
  const plot = summary.checkpoints && checkpointPanel(summary.checkpoints);
  return {
    subject: [el("b", systemOf(setup)), " on ", baseName(setup.file)],
    content: [
      verdict(rows, list.show),
      el("div.tiles", runTiles()),
      noticeList(),
      twoColumns(groups("by_type"), plot, groups("by_evidence_age"), groups("by_category")),
      list.section,
      setupList(
        ["Loom", setup.loom_version],
        ["dataset", setup.file],
        ["SHA-256", setup.sha256.slice(0, 12)],
        ["k", setup.top_k],
        ["types", setup.types],
        ["limit", setup.limit],
        ["embeddings", setup.embedding_model],
        ["reader", summary.reader?.model],
        ["judge", summary.judge?.model],
      ),
    ],
  };
}

function runOutcomes() {
  const final = (test) => (row) => !row.checkpoint && test(row);
  const stages = Object.keys(summary.failures).map((stage) => [
    stage,
    { label: stageName(stage), test: final((row) => row.failure === stage) },
  ]);
  const earlier = { label: "Failed at a checkpoint", test: (row) => row.checkpoint && row.failure };
  return {
    "": { label: "Failed", test: final((row) => row.failure) },
    ...Object.fromEntries(stages),
    right: { label: summary.f1 ? "Right" : "Retrieved", test: final((row) => outcomeOf(row) === "right") },
    all: { label: "All", test: final(() => true) },
    ...(summary.checkpoints && { earlier }),
  };
}

function outcomeCounts(rows) {
  return OUTCOMES.map((outcome) => [outcome, rows.filter((row) => outcomeOf(row) === outcome).length]).filter(
    ([, total]) => total,
  );
}

function outcomeBar(rows) {
  const counts = outcomeCounts(rows);
  const label = counts.map(([outcome, total]) => `${total} ${outcome}`).join(", ");
  const parts = counts.map(([outcome, total]) => styled(el(`i.${outcome}`), { flexGrow: total }));
  return el("span.outcomes", { role: "img", "aria-label": label || "not graded", title: label }, parts);
}

function verdict(rows, show) {
  const main = summary.main_failure;
  const failed = rows.filter((row) => row.failure).length;
  const passed = summary.graded - failed;
  const what = summary.f1 ? "answered right" : "had all their evidence retrieved";
  const headline = main
    ? el("h2", "Main failure: ", el(`span.${main}`, stageName(main).toLowerCase()))
    : el("h2", summary.graded ? "No question failed" : "No question could be graded");
  const keys = outcomeCounts(rows).map(([outcome, total]) => {
    const label = outcome === "right" && !summary.f1 ? "Retrieved" : stageName(outcome);
    const key = button([el("i"), label, el("b", figure(total))], () => show({ outcome }), {
      kind: `stage.${outcome}`,
    });
    key.title = names.failures[outcome] ?? "";
    return key;
  });
  return el(
    "section.card.verdict",
    el(
      "div.headline",
      el(
        "div",
        headline,
        main &&
          el(
            "p.muted",
            `${figure(summary.failures[main])} of ${count(failed, "failure")}. ${names.failures[main]}`,
            summary.failures["not-retrieved"] > summary.failures[main] &&
              " More questions were missed in ranking, but no ranking can find what is not stored.",
          ),
      ),
      el(
        "p.passed",
        el("b", figure(passed), el("span", ` of ${figure(summary.graded)}`)),
        el("span.muted", what),
      ),
    ),
    outcomeBar(rows),
    el(
      "p.keys-line",
      keys,
      summary.graded < rows.length &&
        el(
          "span.muted.small.end",
          `${figure(rows.length - summary.graded)} more need an answer or evidence to be graded`,
        ),
    ),
  );
}

function runTiles() {
  const { context, search_latency_seconds: search, ingestion_seconds: ingestion } = summary;
  const speed = search ?? summary.system_latency_seconds;
  const scores = COLUMNS.map((name) => {
    const metric = summary[name];
    const { value, interval, questions } = leading(metric);
    const label =
      name === "recall" &&
      summary.setup.top_k &&
      !["oracle", "full-context", "none"].includes(summary.setup.system)
        ? `Recall at ${summary.setup.top_k}`
        : names.metrics[name];
    return tile(
      label,
      [score(value), el("small", `${score(interval[0])}–${score(interval[1])}`)],
      questions < metric.counts.overall
        ? `${score(metric.overall)} with category 5`
        : count(questions, "question"),
    );
  });
  return [
    scores,
    summary.ndcg &&
      tile(
        "Ranking",
        [score(leading(summary.ndcg).value), el("small", "nDCG")],
        `session recall ${score(leading(summary.session_recall).value)}`,
      ),
    context &&
      tile(
        "Context",
        [compact(Math.round(context.tokens)), el("small", "tokens")],
        `of ${compact(context.history_tokens)} in all`,
      ),
    speed &&
      tile(
        search ? "Search" : "Answer",
        [duration(speed.median), el("small", `p95 ${duration(speed.p95)}`)],
        typeof ingestion === "number" && `ingestion ${duration(ingestion)}`,
      ),
  ];
}

function groupPanel(grouping, rows, show) {
  const { title, of } = GROUPINGS[grouping];
  const named = [...new Set(COLUMNS.flatMap((metric) => Object.keys(summary[metric][grouping])))];
  if (!named.length) return null;
  const groups = named.map((group) => ({ group, members: rows.filter((row) => of(row) === group) }));
  const rightShare = ({ members }) => {
    const graded = members.filter((row) => row.graded);
    return graded.length ? graded.filter((row) => !row.failure).length / graded.length : 2;
  };
  if (grouping === "by_type")
    groups.sort((a, b) => rightShare(a) - rightShare(b) || b.members.length - a.members.length);
  const lines = groups.map(({ group, members }) => [
    grouping === "by_type"
      ? link(groupLabel(grouping, group), () =>
          show({ kind: group, outcome: members.some((row) => row.failure) ? "" : "all" }),
        )
      : groupLabel(grouping, group),
    outcomeBar(members),
    el("span.muted", figure(members.length)),
    ...COLUMNS.map((metric) => {
      const interval = summary[metric].intervals[grouping][group];
      return el(
        "span",
        { title: interval && `95% interval: ${interval.map(score).join(" to ")}` },
        score(summary[metric][grouping][group]),
      );
    }),
  ]);
  return panel(title, table(["", "Outcome", "n", ...COLUMNS.map((metric) => names.metrics[metric])], lines));
}

function runCard(row) {
  return el(
    `article.card.question.${outcomeOf(row)}`,
    el("div.column", questionHeading(row, outcomeBadge(row)), goldLines(row), answerLines(row)),
    evidenceColumn(row),
    hitsColumn(row),
  );
}
