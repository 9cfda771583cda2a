// Text with phrases and search hits marked. Marks may overlap. Each page defines `searchWords`.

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
