// Sessions and the events told in them, with an arc from each cause to its effect.

const NARROW = matchMedia("(max-width: 640px)");
const STRIP = { height: 132, margin: 16, events: 72, sessions: 92, mostEvents: 3000 };

// On a narrow screen a row has its date above its title.
const rowSize = () => (NARROW.matches ? { height: 64, gutter: 44 } : { height: 36, gutter: 120 });
const isSession = (row) => "turns" in row;

function timelineRows() {
  const matches = searchTest();
  const wanted = (events) =>
    events.filter((event) => matches(event.title, event.day && formatDay(event.day)));
  return samplesInView().flatMap((sample) => [
    ...sample.sessions.flatMap((session) => {
      const events = wanted(session.events);
      return events.length || matches(sessionName(session), session.when) ? [session, ...events] : [];
    }),
    ...wanted(sample.events.filter((event) => !event.session)),
  ]);
}

function timelineView() {
  const rows = timelineRows();
  const decorate = (page, first, last) => {
    for (const [name, pixels] of Object.entries(rowSize())) page.style.setProperty(`--${name}`, `${pixels}px`);
    page.prepend(causeArcs(rows, first, last));
  };
  const list = new PagedList("timeline", rows, timelineRow, { size: 300, kind: "timeline", decorate });
  const open = (row) => (isSession(row) ? showSession(row) : openEvent(row));
  const [sample, other] = samplesInView();
  const strip = other
    ? el("p.filters.muted", "Choose one sample above to see it to scale.")
    : overviewStrip(sample, list);
  return { content: [strip, list.element], list, actions: { Enter: open } };
}

/** Goes to the turn that dates the event, if there is one. */
function openEvent(event) {
  const dating = event.session?.turns.find((turn) => turn.times?.some((time) => time.event === event.id));
  if (dating) showTurn(dating);
  else if (event.session) showSession(event.session);
}

function timelineRow(row) {
  if (isSession(row)) {
    return el(
      "div.row.session",
      el("span.day", sessionDay(row)),
      link(sessionName(row), () => showSession(row)),
      el("span.muted.small", count(row.turns.length, "turn")),
      sampleBadge(row.sample),
      row.filler && badge("filler"),
      decisionOn(row) && badge("to be written again", "warning"),
    );
  }
  return el(
    "div.row.event",
    el("span.day", row.day && formatDay(row.day)),
    el(
      "button.link.title",
      { type: "button", title: row.title, onclick: () => openEvent(row) },
      marked(row.title),
    ),
    !row.session && badge("not in this data"),
    row.causes.length > 0 &&
      el(
        "span.causes",
        "because",
        row.causes.map((cause) =>
          el(
            "button.link",
            { type: "button", title: cause.title, onclick: () => showEvent(cause) },
            cause.title,
          ),
        ),
      ),
  );
}

/** An arc whose other end is on another page runs off the edge. */
function causeArcs(rows, first, last) {
  const { height: rowHeight, gutter } = rowSize();
  const positions = new Map(rows.map((row, position) => [row, position]));
  const y = (position) => (Math.max(first - 5, Math.min(position, last + 5)) - first + 0.5) * rowHeight;
  const x = gutter - 12;
  const arc = (cause, effect) => {
    if (!positions.has(cause) || !positions.has(effect)) return null;
    const [from, to] = [positions.get(cause), positions.get(effect)];
    const bend = x - (gutter / 120) * Math.min(140, 18 + 24 * Math.log2(Math.abs(to - from) + 1));
    const d = `M${x - 5} ${y(from)}C${bend} ${y(from)} ${bend} ${y(to)} ${x - 6} ${y(to)}m-6 -4l6 4l-6 4`;
    return svg("path.cause", { d }, svg("title", `${cause.title} → ${effect.title}`));
  };
  const page = rows.slice(first, last);
  const arcs = page
    .filter((row) => !isSession(row))
    .flatMap((event) => [
      event.causes.map((cause) => arc(cause, event)),
      event.effects.filter((effect) => !page.includes(effect)).map((effect) => arc(event, effect)),
    ]);
  const dots = page.map((row, at) =>
    isSession(row)
      ? svg("rect.session", { x: x - 4, y: y(first + at) - 4, width: 8, height: 8, rx: 2 })
      : svg("circle.event", { cx: x, cy: y(first + at), r: 4.5 }),
  );
  const height = page.length * rowHeight;
  return svg(
    "svg.arcs",
    { width: gutter, height, "aria-hidden": true },
    svg("path.axis", { d: `M${x} 0V${height}` }),
    arcs,
    dots,
  );
}

/** The whole story to scale. */
function overviewStrip(sample, list) {
  const dated = (items) => items.filter((item) => item.day);
  const sessions = dated(sample.sessions);
  const events = sample.events.length > STRIP.mostEvents ? [] : dated(sample.events);
  const days = [...sessions, ...events].map((item) => item.day).sort();
  if (days[0] === days.at(-1)) return null;
  // Drawn at the size at which it is shown, so that its dates are never scaled down.
  const width = Math.max(200, byId("view").clientWidth - 74);
  const [start, end] = [days[0], days.at(-1)].map(Date.parse);
  const x = (day) =>
    STRIP.margin + ((Date.parse(day) - start) / (end - start)) * (width - 2 * STRIP.margin);
  const go = (item) => () => list.reveal(item);
  const arcs = events.flatMap((event) =>
    dated(event.causes).map((cause) => {
      const [from, to] = [x(cause.day), x(event.day)];
      const top = STRIP.events - Math.min(88, 14 + Math.abs(to - from) / 4);
      return svg("path.cause", {
        d: `M${from} ${STRIP.events}C${from} ${top} ${to} ${top} ${to} ${STRIP.events}`,
      });
    }),
  );
  const labels = (NARROW.matches ? [0, 2, 4] : [0, 1, 2, 3, 4]).map((quarter) =>
    new Date(start + ((end - start) * quarter) / 4).toISOString().slice(0, 10),
  );
  const anchor = (day) => (day === days[0] ? "start" : day === days.at(-1) ? "end" : "middle");
  const radius = events.length > width / 6 ? 2 : NARROW.matches ? 3.5 : 5;
  const chart = svg(
    "svg.strip",
    {
      viewBox: `0 0 ${width} ${STRIP.height}`,
      role: "img",
      "aria-label": "Sessions and events by date",
    },
    svg("path.axis", { d: `M0 ${STRIP.sessions + 7}H${width}` }),
    arcs,
    events.map((event) =>
      svg(
        "circle.event",
        { cx: x(event.day), cy: STRIP.events, r: radius, onclick: go(event) },
        svg("title", event.title),
      ),
    ),
    sessions.map((session) =>
      svg(
        `rect.session.${session.filler ? "filler" : ""}`,
        {
          x: x(session.day) - radius / 2,
          y: STRIP.sessions,
          width: radius,
          height: 14,
          rx: 1,
          onclick: go(session),
        },
        svg("title", sessionName(session)),
      ),
    ),
    [...new Set(labels)].map((day) =>
      svg("text", { x: x(day), y: STRIP.height - 6, "text-anchor": anchor(day) }, formatDay(day)),
    ),
  );
  const key = events.length
    ? "Bars are sessions and dots are events. An arc leads from a cause to its effect."
    : "Bars are sessions.";
  return el("figure.card", chart, el("figcaption.muted.small", key));
}
