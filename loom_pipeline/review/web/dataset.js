// The page's data, with its parts linked to each other, and what the reviewer is looking at.

const data = JSON.parse(byId("data").textContent);
const ADVERSARIAL = 5;
const SEVERITY_RANK = { error: 0, warning: 1 };

data.samples.forEach(linkSample);

// Kept in the browser's history, so that Back and a reload return to the same place.
const place = { view: "questions", sample: -1, search: "", session: null, filters: {}, cursors: {} };

function linkSample(sample, number) {
  Object.assign(sample, { number, turns: new Map(), stats: data.stats.by_sample[number] });
  sample.sessions.forEach((session) => linkSession(sample, session));
  const sessions = new Map(sample.sessions.map((session) => [session.number, session]));
  sample.eventsById = new Map(sample.events.map((event) => [event.id, event]));
  for (const event of sample.events) Object.assign(event, { sample, effects: [] });
  for (const event of sample.events) {
    event.session = sessions.get(event.session);
    event.session?.events.push(event);
    event.causes = event.causes.map((id) => sample.eventsById.get(id)).filter(Boolean);
    for (const cause of event.causes) cause.effects.push(event);
  }
  sample.questions.forEach((question) => linkQuestion(sample, question));
  const questions = new Map(sample.questions.map((question) => [question.index, question]));
  for (const finding of sample.findings) {
    Object.assign(finding, {
      sample,
      question: questions.get(finding.qa),
      turn: sample.turns.get(finding.turn),
    });
    (finding.question ?? finding.turn)?.findings.push(finding);
  }
}

function linkSession(sample, session) {
  Object.assign(session, { sample, events: [], slot: `${sample.number}/session/${session.number}` });
  session.turns.forEach((turn, position) => {
    Object.assign(turn, { sample, session, position, citations: [], findings: [] });
    turn.slot = `${session.slot}/${position}`;
    if (!sample.turns.has(turn.id)) sample.turns.set(turn.id, turn);
  });
}

function linkQuestion(sample, question) {
  Object.assign(question, { sample, findings: [], slot: `${sample.number}/question/${question.index}` });
  question.citations = question.evidence.map((id, position) => {
    const citation = { id, question, turn: sample.turns.get(id), quote: question.quotes?.[position] };
    citation.turn?.citations.push(citation);
    return citation;
  });
}

const samplesInView = () => (place.sample < 0 ? data.samples : [data.samples[place.sample]]);
const allInView = (part) => samplesInView().flatMap((sample) => sample[part]);
const sampleBadge = (sample) => samplesInView().length > 1 && badge(sample.id);
const searchWords = () => place.search.toLowerCase().split(/\s+/).filter(Boolean);

/** A test for texts: do they hold, between them, every word that was searched for? */
function searchTest() {
  const words = searchWords();
  if (!words.length) return () => true;
  return (...texts) => {
    const text = texts.join("\n").toLowerCase();
    return words.every((word) => text.includes(word));
  };
}
