// Text with its facts, time phrases, quoted evidence and search hits marked. Marks may overlap.

function markedTurn(turn, quote) {
  const text = textOf(turn);
  const times = (turn.times ?? []).map(({ event, phrase }) => {
    const { title = event, day } = turn.sample.eventsById.get(event) ?? {};
    return { phrase, kind: "time", title: day ? `${title}: ${formatDay(day)}` : title };
  });
  const facts = (turn.values ?? []).map(({ fact, quote: phrase, stance }) => ({
    phrase,
    kind: "fact",
    title: stance ? `${fact} (${stance})` : fact,
  }));
  const quoted = quote ? [{ phrase: quote, kind: "quote" }] : [];
  return marked(
    text,
    [times, facts, quoted].flatMap((phrases) => locate(text, phrases)),
  );
}

/** Finds each phrase as a whole word if it can; a phrase listed twice takes its next place. */
function locate(text, phrases) {
  const taken = new Set();
  const isJoined = (at) => /^[a-z0-9]{2}$/i.test(text.slice(Math.max(at - 1, 0), at + 1));
  return phrases.flatMap(({ phrase, ...mark }) => {
    const starts = matchesOf(text, phrase, "g").map(({ start }) => start);
    const whole = starts.filter((at) => !isJoined(at) && !isJoined(at + phrase.length));
    const start = whole.find((at) => !taken.has(at)) ?? whole[0] ?? starts[0];
    taken.add(start);
    return start === undefined ? [] : [{ ...mark, start, end: start + phrase.length }];
  });
}

function matchesOf(text, phrase, flags) {
  if (!phrase) return [];
  const pattern = new RegExp(phrase.slice(0, 1000).replace(/[.*+?^${}()|[\]\\]/g, "\\$&"), flags);
  return [...text.matchAll(pattern)].map(({ index }) => ({ start: index, end: index + phrase.length }));
}

function marked(text, spans = []) {
  const hits = searchWords().flatMap((word) => matchesOf(text, word, "gi").slice(0, 50));
  const all = [...spans, ...hits.map((hit) => ({ ...hit, kind: "hit" }))];
  const cuts = [...new Set([0, text.length, ...all.flatMap(({ start, end }) => [start, end])])];
  cuts.sort((a, b) => a - b);
  return cuts.slice(1).map((end, position) => {
    const piece = text.slice(cuts[position], end);
    const over = all.filter((span) => span.start < end && end <= span.end);
    if (!over.length) return piece;
    const title =
      over
        .map((span) => span.title)
        .filter(Boolean)
        .join("\n") || null;
    return el(["mark", ...over.map((span) => span.kind)].join("."), { title }, piece);
  });
}

function markLegend({ quotes = true } = {}) {
  if (!samplesInView().some((sample) => sample.loom)) return null;
  return el(
    "span.legend",
    el("mark.fact", "fact"),
    el("mark.time", "time phrase"),
    quotes && el("mark.quote", "quoted evidence"),
  );
}

const photoOf = (turn) => turn.caption && el("p.photo", el("b", "Photo "), marked(turn.caption));
