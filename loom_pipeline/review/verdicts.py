"""Apply a review to a story's questions, and account for every decision in it."""

from collections.abc import Collection, Sequence

from loom_pipeline.formats.locomo import NO_BRACES
from loom_pipeline.languages import Language, get_language
from loom_pipeline.review.decisions import Review, standing
from loom_pipeline.review.entries import Citation, Decision, Rewrite, TurnEdit, Verdict
from loom_pipeline.review.turn_edits import shows_edit
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.parsing.mistakes import quote
from loom_pipeline.story.question import ADVERSARIAL, Question
from loom_pipeline.story.session import Record, Turn

_COUNTS = (
    "questions_accepted", "questions_corrected", "questions_rejected", "questions_without_evidence",
    "turns_edited", "sessions_rewritten", "outdated",
)  # fmt: skip
_NOT_ASKED = "that question is no longer asked"
_REWORDED = "its wording or answer has changed since"
_CITES_CHANGED = "a session that it cited has been written again or removed"


class Reviewed(Record):
    questions: tuple[Question, ...]
    counts: dict[str, int]
    notices: tuple[str, ...]


def apply_review(
    review: Review, corpus: Corpus, questions: Sequence[Question], rewritten: Collection[tuple[str, str]]
) -> Reviewed:
    """`corpus` has its turn edits already. `rewritten` holds each (key, version) written again on request."""
    account = _Account(review, corpus)
    account.count_rewrites(rewritten)
    account.count_edits()
    kept = account.judge(questions)
    return Reviewed(questions=kept, counts=account.counts, notices=tuple(account.notices))


def find_outdated(
    earlier: Review, added: Sequence[Decision], corpus: Corpus, questions: Sequence[Question]
) -> list[str]:
    """A notice for each new decision that does not fit the data last published, which `earlier` shaped."""
    account = _Account(earlier, corpus)
    account.check_new(added, questions)
    return account.notices


class _Account:
    def __init__(self, review: Review, corpus: Corpus) -> None:
        self.counts = dict.fromkeys(_COUNTS, 0)
        self.notices: list[str] = []
        self._review = review
        self._language = get_language(corpus.bible.language)
        self._is_partial = corpus.is_partial
        self._sessions = {session.key: session for session in corpus.sessions}
        self._edited: dict[str, Turn] = {}
        self._citations: dict[str, tuple[str, Citation]] = {}

    def count_rewrites(self, rewritten: Collection[tuple[str, str]]) -> None:
        for (key, version), request in self._review.rewrites.items():
            if (key, version) in rewritten:
                self.counts["sessions_rewritten"] += 1
            elif why := self._session_change(key, version):
                self._outdate(request, why)

    def count_edits(self) -> None:
        for key, by_turn in self._review.edits.items():
            for position, edits in by_turn.items():
                self._count_edit(key, position, edits)

    def judge(self, questions: Sequence[Question]) -> tuple[Question, ...]:
        supported = [question for question in questions if self._keeps_evidence(question)]
        judged = [self._judge(question) for question in supported]
        asked = {question.id for question in supported}
        for question_id, (dia_id, citation) in self._citations.items():
            if question_id not in asked:
                self._report_loss(dia_id, citation)
        for question_id, verdicts in self._review.verdicts.items():
            # A partial dataset lacks questions that the whole one has.
            if not (question_id in asked or question_id in self._citations or self._is_partial):
                self._outdate(verdicts[-1], _NOT_ASKED)
        return tuple(question for question in judged if question)

    def check_new(self, decisions: Sequence[Decision], published: Sequence[Question]) -> None:
        questions = {question.id: question for question in published}
        for decision in standing(decisions):
            if not isinstance(decision, Verdict):
                if why := self._session_change(decision.session, decision.version):
                    self._outdate(decision, why)
            elif self._cites_changed_session(decision):
                self._outdate(decision, _CITES_CHANGED)
            elif decision.id in self._review.verdicts:
                # An earlier verdict may have hidden its wording, or the question itself.
                continue
            elif question := questions.get(decision.id):
                was = decision.was
                if was and _wording(was.question, was.answer) not in _wordings_of(question):
                    self._outdate(decision, _REWORDED)
            elif not self._is_partial:
                self._outdate(decision, _NOT_ASKED)

    def _count_edit(self, key: str, position: int, edits: Sequence[TurnEdit]) -> None:
        session = self._sessions.get(key)
        if session and position < len(session.turns):
            turn, dia_id = session.turns[position], session.dia_id(position)
            current = [edit for edit in edits if edit.version == session.version]
            if shown := [edit for edit in current if shows_edit(turn, edit)]:
                self.counts["turns_edited"] += 1
                self._edited[dia_id] = turn
                self._citations |= {each.id: (dia_id, each) for edit in current for each in edit.cited_by}
                if shown[-1] is current[-1]:
                    return
            edits = current or edits
        if session or not self._is_partial:
            why = self._session_change(key, edits[-1].version) or "that turn has changed since"
            self._outdate(edits[-1], why)

    def _keeps_evidence(self, question: Question) -> bool:
        for dia_id, cited in zip(question.evidence, question.quotes, strict=False):
            turn = self._edited.get(dia_id)
            if turn and cited not in f"{turn.text} {turn.caption or ''}":
                citation = Citation(id=question.id, question=question.question, quote=cited)
                self._citations[question.id] = dia_id, citation
                return False
        return True

    def _report_loss(self, dia_id: str, citation: Citation) -> None:
        self.counts["questions_without_evidence"] += 1
        what = (
            f"cited {dia_id}, which was edited, and is no longer asked"
            if citation.quote and citation.quote in self._edited[dia_id].text
            else f"lost its evidence to the edit of {dia_id}, and is no longer asked"
        )
        self.notices.append(f"Review: the question {quote(citation.question)} {what}.")

    def _judge(self, original: Question) -> Question | None:
        """The last verdict holds that was given on this wording, or on a correction of it that held."""
        if original.id not in self._review.verdicts:
            return original
        known = dict.fromkeys(_wordings_of(original), original)
        shown, outcome = original, None
        outdated = None
        for verdict in self._review.verdicts[original.id]:
            seen = known.get(_wording(verdict.was.question, verdict.was.answer)) if verdict.was else shown
            if seen is None:
                outdated = verdict, _REWORDED
            elif self._cites_changed_session(verdict):
                outdated = verdict, _CITES_CHANGED
                # A later rejection of this correction is still one of the question.
                lapsed = _decide(seen, verdict, self._language)
                known.setdefault(_wording(lapsed.question, _answer_of(lapsed)), seen)
            else:
                shown, outcome, outdated = _decide(seen, verdict, self._language), verdict.action, None
                known[_wording(shown.question, _answer_of(shown))] = shown
        if outdated:
            self._outdate(*outdated)
        if outcome == "reject":
            self.counts["questions_rejected"] += 1
            return None
        if outcome:
            self.counts[f"questions_{shown.review}"] += 1
        return shown

    def _cites_changed_session(self, verdict: Verdict) -> bool:
        """A rejection is of the question, so it holds for as long as the same one is asked."""
        cited = {} if verdict.action == "reject" else verdict.sessions
        return any(self._session_change(key, version) for key, version in cited.items())

    def _session_change(self, key: str, version: str) -> str | None:
        session = self._sessions.get(key)
        if session is None:
            return None if self._is_partial else "the story no longer has that session"
        return None if session.version == version else "that session has been written again since"

    def _outdate(self, decision: Verdict | TurnEdit | Rewrite, why: str) -> None:
        self.counts["outdated"] += 1
        self.notices.append(f"Review: {_describe(decision)} is outdated and was not applied: {why}.")


def _decide(question: Question, verdict: Verdict, language: Language) -> Question:
    if verdict.action == "reject":
        return question
    if verdict.action == "accept":
        return question.model_copy(update={"review": question.review or "accepted"})
    changes: dict[str, object] = {"review": "corrected", "question": verdict.question or question.question}
    if verdict.question or verdict.answer:
        # These were made for the words that the reviewer has replaced.
        changes["certified"] = False
        changes["question_first_person"] = None if verdict.question else question.question_first_person
    if verdict.answer and verdict.answer != _answer_of(question):
        changes["adversarial_answer" if question.category == ADVERSARIAL else "answer"] = verdict.answer
        # Scoring must neither credit the old answer's spellings nor fault the new answer as superseded.
        is_respelled = verdict.answer in question.aliases
        changes["aliases"] = (
            tuple(_answer_of(question) if alias == verdict.answer else alias for alias in question.aliases)
            if is_respelled
            else ()
        )
        changes["parts"] = ()
        changes["superseded"] = tuple(
            value for value in question.superseded if not language.values.contains(verdict.answer, value)
        )
    return question.model_copy(update=changes)


def _answer_of(question: Question) -> str:
    return (question.adversarial_answer if question.category == ADVERSARIAL else question.answer) or ""


def _wordings_of(question: Question) -> list[tuple[str, str]]:
    """Loom's own rewording of a question outdates no decision on it."""
    return [_wording(text, _answer_of(question)) for text in (question.question, *question.other_wordings)]


def _wording(question: str, answer: str) -> tuple[str, str]:
    return question.translate(NO_BRACES), answer


def _describe(decision: Verdict | TurnEdit | Rewrite) -> str:
    if isinstance(decision, Rewrite):
        return f"the request to write session {quote(decision.session)} again"
    if isinstance(decision, TurnEdit):
        return f"the edit of turn {decision.turn} in session {quote(decision.session)}"
    subject = decision.was.question if decision.was else decision.id
    return f"the decision to {decision.action} {quote(subject)}"
