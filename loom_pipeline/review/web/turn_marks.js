// A turn with its facts, time phrases and quoted evidence marked.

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
