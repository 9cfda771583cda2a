// The score against the history's length.

const PLOTTED = ["exact", "judge", "f1", "recall"];
const PLOT = { width: 520, height: 220, left: 46, right: 28, top: 12, bottom: 44 };

function checkpointPanel(points) {
  const metrics = PLOTTED.filter((metric) => points.some((point) => point[metric]));
  const longest = Math.max(1, ...points.map((point) => point.history_tokens));
  const floor = PLOT.height - PLOT.bottom;
  const x = (tokens) => PLOT.left + ((PLOT.width - PLOT.left - PLOT.right) * tokens) / longest;
  const y = (value) => floor - (floor - PLOT.top) * value;
  const grid = [0, 0.25, 0.5, 0.75, 1].map((at) => [
    svg("line.grid", { x1: x(0), x2: x(longest), y1: y(at), y2: y(at) }),
    svg("text", { x: x(0) - 8, y: y(at) + 4, "text-anchor": "end" }, String(at)),
    svg(
      "text",
      { x: x(at * longest), y: floor + 18, "text-anchor": "middle" },
      compact(Math.round(at * longest)),
    ),
  ]);
  // The first metric is drawn last, on top.
  const lines = [...metrics].reverse().map((metric) => {
    const dots = points
      .filter((point) => point[metric])
      .map((point) => ({ point, ...leading(point[metric]), at: x(point.history_tokens) }));
    return svg(
      `g.series.${metric}`,
      svg("polyline", { points: dots.map(({ at, value }) => `${at},${y(value)}`).join(" ") }),
      dots.map(({ point, at, value, interval, questions }) => [
        metric === metrics[0] && svg("line", { x1: at, x2: at, y1: y(interval[0]), y2: y(interval[1]) }),
        svg(
          "circle",
          { cx: at, cy: y(value), r: 4 },
          svg(
            "title",
            `${names.metrics[metric]} ${score(value)} after session ${point.after_session}, over ${count(questions, "question")}`,
          ),
        ),
      ]),
    );
  });
  const caption = svg(
    "text",
    { x: x(longest / 2), y: PLOT.height - 4, "text-anchor": "middle" },
    "tokens of history",
  );
  const label = "Score against the history's length";
  return panel(
    "As the history grows",
    svg(
      "svg.plot",
      { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": label },
      grid,
      caption,
      lines,
    ),
    el(
      "p.keys-line",
      metrics.map((metric) => el(`span.stage.series.${metric}`, el("i"), names.metrics[metric])),
    ),
  );
}
