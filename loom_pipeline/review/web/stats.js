// The audit's figures, as tiles and small charts.

const MOST_COLUMNS = 60;

function statsView() {
  const samples = samplesInView();
  const stats = samples.length === 1 ? samples[0].stats : data.stats;
  const questions = allInView("questions");
  const sessions = allInView("sessions");
  const tile = (label, value) => el("div.card.tile", el("b", value), el("span.muted", label));
  const named = Object.entries(stats.categories).map(([number, total]) => [data.categories[number], total]);
  const shares = [
    ["distinct bigrams", stats.distinct_bigrams],
    ["distinct trigrams", stats.distinct_trigrams],
    ["turns that are evidence", stats.evidence_turn_share],
    ["single-hop word overlap", stats.single_hop_overlap],
  ].filter(([, share]) => share !== null);
  const tiles = [
    ...["sessions", "turns", "words", "questions"].map((name) => tile(name, figure(stats[name]))),
    tile(samples.length > 1 ? "days at longest" : "days", figure(stats.days)),
    tile("words a turn", stats.words_per_turn?.toFixed(1) ?? "n/a"),
  ];
  const charts = [
    barChart("Questions by category", named),
    barChart("Review so far", tally(questions.map(statusOf))),
    barChart("Sessions from first evidence to last", bySpan(stats.evidence_distance.by_sessions)),
    barChart("Variety and ease", shares, { most: 1, format: (share) => `${Math.round(share * 100)}%` }),
    columnChart(
      "Mean turns a session",
      sessions.map((session) => session.turns.length),
      (values) => total(values) / values.length,
    ),
    columnChart(
      "Citations by session",
      sessions.map((session) => total(session.turns.map((turn) => turn.citations.length))),
      total,
    ),
    barChart("Questions by type", Object.entries(stats.types)),
    barChart("Findings", tally(allInView("findings").map((finding) => finding.code))),
  ];
  const authorship = [...new Set(samples.map((sample) => sample.authorship).filter(Boolean))];
  return {
    content: [
      authorship.map((text) => el("p.muted.authorship", text)),
      el("div.tiles", tiles),
      el("div.charts", charts),
    ],
  };
}

const total = (values) => values.reduce((sum, value) => sum + value, 0);
const bySpan = (buckets) => Object.entries(buckets).sort(([a], [b]) => parseInt(a) - parseInt(b));

function tally(names) {
  const totals = new Map();
  for (const name of names) totals.set(name, (totals.get(name) ?? 0) + 1);
  return [...totals].sort((a, b) => b[1] - a[1]);
}

function barChart(title, rows, { most = Math.max(...rows.map(([, value]) => value)), format = figure } = {}) {
  if (!rows.some(([, value]) => value)) return null;
  const lines = rows.map(([label, value]) => {
    const bar = el("i");
    bar.style.width = `${(100 * value) / most}%`;
    return [el("span", label), el("span.track", bar), el("b", format(value))];
  });
  return el("figure.card", el("figcaption", title), el("div.bars", lines));
}

/** One column a session, or for many sessions one for each run of them, which `combine` sums up. */
function columnChart(title, values, combine) {
  const size = Math.ceil(values.length / MOST_COLUMNS);
  const columns = [];
  for (let at = 0; at < values.length; at += size) columns.push(combine(values.slice(at, at + size)));
  const most = Math.max(0, ...columns);
  if (!most) return null;
  const bars = columns.map((value) => {
    const bar = el("i", { title: figure(Math.round(value)) });
    bar.style.height = `${(100 * value) / most}%`;
    return bar;
  });
  const scale = `First session to last${size > 1 ? `, ${size} to a column` : ""}. The tallest is ${figure(Math.round(most))}.`;
  return el("figure.card", el("figcaption", title), el("div.columns", bars), el("p.muted.small", scale));
}
