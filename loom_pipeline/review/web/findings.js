// What `loom audit` finds in the data, errors first.

function searchedFindings() {
  const matches = searchTest();
  return allInView("findings").filter((each) => matches(each.code, each.message, each.question?.question));
}

function findingsView() {
  const [severity, code] = ["Severity", "Code"].map(filterValue);
  const findings = searchedFindings()
    .filter((finding) => (!severity || finding.severity === severity) && (!code || finding.code === code))
    .sort((a, b) => SEVERITY_RANK[a.severity] - SEVERITY_RANK[b.severity]);
  const codes = [
    ...new Set(data.samples.flatMap((sample) => sample.findings.map((each) => each.code))),
  ].sort();
  const empty = allInView("findings").length ? undefined : "The audit found nothing.";
  const list = new PagedList("findings", findings, findingCard, { empty });
  const filters = el(
    "div.filters",
    filterMenu("Severity", [
      ["", "Any severity"],
      ["error", "errors"],
      ["warning", "warnings"],
    ]),
    filterMenu("Code", [["", "Any code"], ...codes.map((name) => [name, name])]),
    el(
      "span.muted",
      `${count(findings.length, "finding")}. A warning is a judgement: read its turn before you decide.`,
    ),
  );
  const open = ({ question, turn }) => (question ? showQuestion(question) : turn && showTurn(turn));
  return { content: [filters, list.element], list, actions: { Enter: open } };
}

function findingCard(finding) {
  const { question, turn } = finding;
  const status = question && statusOf(question);
  return el(
    "article.card.found",
    el(
      "div.badges",
      badge(finding.severity, finding.severity),
      el("b", finding.code),
      sampleBadge(finding.sample),
      question && decisionOn(question) && badge(status, status),
    ),
    el("p.text", marked(finding.message ?? "")),
    question &&
      el(
        "div.meta",
        "Question",
        link(question.question || `qa[${question.index}]`, () => showQuestion(question)),
      ),
    turn && evidenceBlock({ turn }),
  );
}

function findingNote(finding) {
  const { question, turn } = finding;
  const isUncited = question && turn && !question.evidence.includes(turn.id);
  return el(
    `p.finding.${finding.severity}`,
    el("b", finding.code),
    finding.message,
    isUncited && link(`${turn.id} →`, () => showTurn(turn)),
  );
}
