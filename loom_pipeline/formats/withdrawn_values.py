"""Values that the chat has taken back, which what is written about the user must stop giving."""

from collections.abc import Iterable, Iterator

from loom_pipeline.languages import Language, get_language
from loom_pipeline.languages.value_matching import ValueIndex
from loom_pipeline.story.bible import Direction
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.fact_timeline import FactTimeline
from loom_pipeline.story.ledger import Change, Ledger, LedgerEntry
from loom_pipeline.story.session import Session
from loom_pipeline.story.spell import Spell

_REDACTED = "…"


class WithdrawnValues:
    """As of one session: what was forgotten, and what is no longer true although nobody called it past."""

    def __init__(self, timeline: FactTimeline, told: Iterable[LedgerEntry], language: Language) -> None:
        self._language = language
        self._forgotten: ValueIndex[str] = ValueIndex(language.values)
        self._untrue: ValueIndex[str] = ValueIndex(language.values)
        self._true: ValueIndex[str] = ValueIndex(language.values)
        self.has_forgotten = bool(timeline.forgotten)
        keys = {}
        for entry in told:
            keys[entry.key] = entry.key in timeline.forgotten
            for spelling in filter(None, (entry.value, *entry.aliases)) if keys[entry.key] else ():
                self._forgotten.add(spelling, entry.key)
        for key in (key for key, is_forgotten in keys.items() if not is_forgotten):
            # A value that lapsed, or that a rule replaced, ended without a word.
            ended = (spell for spell in timeline.spells(key) if spell.end and not spell.is_end_said)
            _add(self._untrue, (*timeline.mistakes(key), *ended))
            _add(self._true, timeline.holding(key))

    def are_in(self, text: str) -> bool:
        """A mistake beside the value that holds is a correction, and may stand."""
        return self.gives_forgotten(text) or (
            self._untrue.is_in(text) and not _keys(self._untrue, text) <= _keys(self._true, text)
        )

    def gives_forgotten(self, text: str) -> bool:
        return self._forgotten.is_in(text)

    def without_forgotten(self, text: str) -> str:
        """Leaves out each sentence that gives such a value."""
        if not self.gives_forgotten(text):
            return text
        for sentence in filter(self.gives_forgotten, self._language.sentences.split(text)):
            text = text.replace(f"{sentence} ", "").replace(sentence, "")
        # A value may run over a sentence's end.
        return self.redacted(text.strip())

    def redacted(self, text: str) -> str:
        for start, end, _ in reversed(list(self._forgotten.search(text))):
            text = text[:start] + _REDACTED + text[end:]
        return text


def withdrawn_values(corpus: Corpus) -> Iterator[WithdrawnValues]:
    """One for each session, from the statements told by its end. It is the same object until they change."""
    ledger, language = Ledger(corpus.bible), get_language(corpus.bible.language)
    keys = {key for entry in ledger.entries for key in _keys_at_stake(entry)}
    told: list[LedgerEntry] = []
    withdrawn = WithdrawnValues(FactTimeline(), told, language)
    for session in corpus.sessions:
        if new := [e for event_id in session.event_ids for e in ledger.of_event(event_id) if e.key in keys]:
            told += new
            withdrawn = WithdrawnValues(FactTimeline(told), told, language)
        yield withdrawn


def without_forgotten(corpus: Corpus) -> Corpus:
    """The chat stays as it is. From each request to forget on, nothing that describes it gives the value."""
    if not any(fact.change == "forgotten" for event in corpus.bible.events for fact in event.facts):
        return corpus
    states = list(zip(corpus.sessions, withdrawn_values(corpus), strict=True))
    sessions = tuple(
        _session(each, withdrawn) if withdrawn.has_forgotten else each for each, withdrawn in states
    )
    # The loader refuses such a value in a title or a person's summary.
    direction = corpus.bible.direction and _direction(corpus.bible.direction, states[-1][1])
    bible = corpus.bible.model_copy(update={"direction": direction})
    return corpus.model_copy(update={"sessions": sessions, "bible": bible})


def _session(session: Session, withdrawn: WithdrawnValues) -> Session:
    analysis, gives = session.analysis, withdrawn.gives_forgotten
    changes = {
        "focus": withdrawn.redacted(analysis.focus),
        "summary": withdrawn.without_forgotten(analysis.summary) or withdrawn.redacted(analysis.summary),
        "observations": tuple(each for each in analysis.observations if not gives(each.text)),
        "tags": tuple(text for text in analysis.tags if not gives(text)),
        "open_loops": tuple(text for text in analysis.open_loops if not gives(text)),
        "decisions": tuple(text for text in analysis.decisions if not gives(text)),
    }
    return session.model_copy(update={"analysis": analysis.model_copy(update=changes)})


def _direction(direction: Direction, withdrawn: WithdrawnValues) -> Direction:
    gives = withdrawn.gives_forgotten
    portrait = tuple(trait for trait in direction.portrait if not gives(trait.text))
    hypotheses = tuple(each for each in direction.hypotheses if not gives(f"{each.guess}. {each.falsify_if}"))
    return direction.model_copy(update={"portrait": portrait, "hypotheses": hypotheses})


def _keys_at_stake(entry: LedgerEntry) -> tuple[str, ...]:
    if base := entry.condition.key if entry.condition else entry.depends_on:
        return entry.key, base
    return (entry.key,) if entry.change in (Change.CORRECTED, Change.FORGOTTEN) else ()


def _add(index: ValueIndex[str], spells: Iterable[Spell]) -> None:
    for entry in (entry for spell in spells for entry in spell.entries):
        for spelling in filter(None, (entry.value, *entry.aliases)):
            index.add(spelling, entry.key)


def _keys(index: ValueIndex[str], text: str) -> set[str]:
    return {key for _, _, keys in index.search(text) for key in keys}
