"""Questions with no answer: a topic that is never settled, or a said value tied to the wrong source."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from functools import cached_property

from loom_pipeline.questions.computed.giveaways import with_frame
from loom_pipeline.questions.said_facts import KeyHistory
from loom_pipeline.questions.transcript import TurnRef, TurnSpan
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.story.bible import Role, Unknown
from loom_pipeline.story.statement import LedgerEntry

_TURNS_SEARCHED = 20
_SESSIONS_SEARCHED = 6
_MOST_KEYS_PER_WORD = 50
_MOST_OF_A_TOPIC = 0.6
_ALWAYS_CONTRIVED = 4

Said = tuple[LedgerEntry, TurnSpan]


def unknown_questions(bench: Workbench) -> list[Candidate]:
    builder = _Unanswerable(bench)
    return [found for unknown in bench.plan.bible.unknowns for found in builder.unknown(unknown)]


def false_premise_questions(bench: Workbench) -> list[Candidate]:
    builder = _Unanswerable(bench)
    histories = bench.histories("state", "preference")
    return [found for history in histories for found in builder.false_premise(history)]


def decoy_finder(bench: Workbench) -> Callable[[Unknown], tuple[str, TurnSpan] | None]:
    """Gives a topic's decoy and where it is said, as for one of the `unknowns`."""
    return _Unanswerable(bench).decoy


class _Unanswerable:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._first_keys = list(bench.plan.ledger.by_key)[:_ALWAYS_CONTRIVED]
        self._said = [
            (entry, span)
            for entry in bench.plan.ledger.entries
            if entry.value
            and (span := bench.facts.confirmed(entry))
            and not bench.forgotten.are_in(entry.value)
        ]
        self._by_spelling: dict[tuple[str, ...], list[Said]] = defaultdict(list)
        self._by_word: dict[str, list[Said]] = defaultdict(list)
        self._speakers_of_topic: dict[frozenset[str], set[Role]] = defaultdict(set)
        for said in self._said:
            for spelling in (said[0].value, *said[0].aliases):
                self._by_spelling[bench.plain(spelling)].append(said)
            for word in bench.topic_words(said[0].about):
                self._by_word[word].append(said)
        self._keys_with: dict[str, set[str]] = defaultdict(set)
        for entry in bench.plan.ledger.entries:
            topic = bench.topic_words(entry.about)
            self._speakers_of_topic[topic].add(entry.speaker)
            for word in topic:
                self._keys_with[word].add(entry.key)
        self._agent_turns_with: dict[str, list[TurnRef]] = defaultdict(list)
        for session in bench.transcript.sessions.values():
            for position, turn in enumerate(session.turns):
                for word in bench.topic_words(turn.text) if turn.agent else ():
                    self._agent_turns_with[word].append(TurnRef(session.index, position))

    def unknown(self, unknown: Unknown) -> list[Candidate]:
        bench = self._bench
        is_a_fact = bench.keys_asked_by(unknown.about) or bench.keys_asked_by(
            unknown.question or unknown.about
        )
        if is_a_fact or self._is_a_fact_reworded(unknown.about):
            bench.drop("the unknown is one of the facts", unknown.key)
            return []
        if unknown.key in bench.facts.unplanned or self._agent_speaks_of(unknown.about):
            bench.drop("the chat settles the unknown", unknown.key)
            return []
        if not (tempting := self.decoy(unknown)):
            bench.drop("the chat says no value that could be the unknown's decoy", unknown.key)
            return []
        own = bench.wording.reword("value", unknown.question) if unknown.question else []
        return bench.make(
            "unknown",
            (unknown.key,),
            [own, bench.wording.ask("value", unknown.about, bench.cast)],
            tempting[0],
            [tempting[1]],
            events=(),
            fact=unknown.key,
            topics=(unknown.about,),
        )

    def false_premise(self, history: KeyHistory) -> list[Candidate]:
        bench = self._bench
        if not (said := bench.facts.stated(history.spells[-1])):
            return []
        entry, passage = said
        secrets = (entry.value, *entry.aliases)
        for wordings, event_id, is_framed in self._false_premises(history, entry):
            if not all(bench.fault_in(wording, secrets) for wording in wordings):
                is_after_event = event_id != entry.event_id
                made = bench.make(
                    "false-premise",
                    (history.key,),
                    [wordings],
                    entry.value,
                    [passage],
                    events=[event_id],
                    fact=history.key,
                    secrets=secrets,
                    topics=(entry.about, entry.value),
                    since=bench.events.dated[event_id].first if is_after_event else date.min,
                )
                return with_frame(bench, made, entry.about, after_event=is_after_event) if is_framed else made
        return []

    def _false_premises(
        self, history: KeyHistory, entry: LedgerEntry
    ) -> Iterator[tuple[list[str], str, bool]]:
        """Wordings, their event, and whether they have a frame of their own. The most natural first."""
        bench, wording = self._bench, self._bench.wording
        other_role: Role = "assistant" if entry.speaker == "user" else "user"
        speaker, other = bench.speakers[entry.speaker], bench.speakers[other_role]
        is_own_topic = self._speakers_of_topic[bench.topic_words(entry.about)] == {entry.speaker}
        swapped = wording.swap(entry.about, speaker, other) if other.is_person else None
        if is_own_topic and swapped and not self._may_hold_for(other_role, entry, swapped):
            # The bible's own wording first, or its absence would mark the question as a trap.
            own = wording.swap(entry.question, speaker, other) if entry.question else None
            if own and not bench.keys_asked_by(own):
                yield wording.reword("value", own), entry.event_id, False
            yield wording.ask("value", swapped, bench.cast), entry.event_id, False
        if bench.plan.bible.partner or not self._is_due_a_contrived_premise(history.key):
            return
        only_changes_aloud = len(history.spells) > 1 and not history.base_keys
        if only_changes_aloud and (event_id := self._event_after_last_change(history)):
            yield wording.changed_after(entry.about, bench.events.names[event_id], bench.cast), event_id, True
        places = (said.place for mentions in history.mentions.values() for said, _ in mentions)
        is_echoed = any(bench.transcript.turn(place).speaker == other_role for place in places)
        is_contested = is_echoed or self._agent_speaks_of(entry.about) or wording.names(entry.about, other)
        if is_own_topic and len(history.spells) == 1 and not other.is_person and not is_contested:
            yield wording.given_by(other, entry.about, entry.value, bench.cast), entry.event_id, True

    def _is_a_fact_reworded(self, about: str) -> bool:
        """ "The town where Ines lives" is asked in the same words as "the town Ines lives in"."""
        bench, topic = self._bench, self._bench.topic_words(about)

        def asked(text: str) -> set[tuple[frozenset[str], tuple[str, ...]]]:
            content = bench.plan.language.words.content
            questions = bench.wording.ask("value", text, bench.cast)
            return {(frozenset(bench.plain(each)), tuple(content(each))) for each in questions}

        keys = min((self._keys_with[word] for word in topic), key=len, default=set())
        own = asked(about)
        return any(own & asked(bench.plan.ledger.by_key[key][0].about) for key in keys)

    def _may_hold_for(self, role: Role, entry: LedgerEntry, swapped: str) -> bool:
        """Whether the two share the event, or the other has a fact on much the same topic."""
        bench, person = self._bench, self._bench.speakers[role]
        title = bench.plan.events[entry.event_id].title
        if bench.keys_asked_by(swapped) or all(bench.wording.names(title, each) for each in bench.cast):
            return True
        topic = bench.topic_words(entry.about)
        for key in {key for word in topic for key in self._keys_with[word]} - {entry.key}:
            first = bench.plan.ledger.by_key[key][0]
            theirs = bench.topic_words(first.about)
            is_alike = len(topic & theirs) > min(len(topic), len(theirs)) / 2
            if is_alike and (first.speaker == role or bench.wording.names(first.about, person)):
                return True
        return False

    def _is_due_a_contrived_premise(self, key: str) -> bool:
        """With one person there is nobody to swap with. A few premises of other kinds are enough."""
        return key in self._first_keys or self._bench.random("premise", key).random() < 1 / 3

    def _event_after_last_change(self, history: KeyHistory) -> str | None:
        """An event that the chat dates after every change to the key, so that none follows it."""
        bench = self._bench
        changes = [bench.events.dated.get(entry.event_id) for entry in history.entries]
        if not all(changes) or not all(map(bench.facts.confirmed, history.entries)):
            return None
        told = max(change.passage.place.session for change in changes if change)
        # A change may have come at any time up to the day it was told, for all that a reader can be sure.
        told_on = bench.transcript.sessions[told].start.date()
        settled = max(told_on, *(change.last for change in changes if change))
        mentioned = {said.place.session for mentions in history.mentions.values() for said, _ in mentions}
        for session in bench.transcript.event_sessions_after(told, _SESSIONS_SEARCHED):
            for event_id in session.event_ids if session.index not in mentioned else ():
                dated = bench.events.dated.get(event_id)
                if dated and dated.first > settled and event_id in bench.events.names:
                    return event_id
        return None

    def decoy(self, unknown: Unknown) -> tuple[str, TurnSpan] | None:
        bench, topic = self._bench, self._bench.topic_words(unknown.about)

        def likeness(said: Said) -> tuple[int, int]:
            return len(topic & bench.topic_words(said[0].about)), -said[0].day_offset

        if unknown.decoy is None:
            wanted = bench.wording.kind_asked(unknown.about, bench.cast)
            near = [said for word in sorted(topic) for said in self._by_word[word][:_MOST_KEYS_PER_WORD]]
            alike = [said for said in near if self._kind_of(said[0]) == wanted]
            best = max(alike, key=likeness, default=self._first_of_kind.get(wanted))
            return (best[0].value, best[1]) if best else None
        if same := self._by_spelling.get(bench.plain(unknown.decoy)):
            return unknown.decoy, max(same, key=likeness)[1]
        for place in sorted(bench.transcript.best_matches(unknown.decoy, _TURNS_SEARCHED)):
            for span in bench.plan.language.values.spans(bench.transcript.turn(place).text, unknown.decoy):
                return unknown.decoy, TurnSpan(place, *span)
        return None

    def _kind_of(self, entry: LedgerEntry) -> str:
        if self._bench.plan.ledger.people.named(entry.value):
            return "person"
        return self._bench.wording.kind_asked(entry.about, self._bench.cast, entry.value)

    @cached_property
    def _first_of_kind(self) -> dict[str, Said]:
        return {self._kind_of(said[0]): said for said in reversed(self._said)}

    def _agent_speaks_of(self, about: str) -> bool:
        """Nothing keeps a real agent off a topic, and the draft analyzer cannot judge what it said."""
        topic = self._bench.topic_words(about)
        shared: dict[TurnRef, int] = defaultdict(int)
        for word in topic:
            for place in self._agent_turns_with.get(word, ()):
                shared[place] += 1
        return max(shared.values(), default=0) > _MOST_OF_A_TOPIC * len(topic)
