"""A bible's events and facts as sentences of the chat, escaped for a raw turn."""

import re
from collections.abc import Iterator, Sequence

from loom_pipeline.generation.draft.cast import Cast
from loom_pipeline.generation.draft.frames import frames_of
from loom_pipeline.generation.draft.phrasebook import Dealer, read_phrases
from loom_pipeline.generation.draft.retelling import notes
from loom_pipeline.generation.draft.retelling.plain_facts import is_measure, plain_fact, without_owner
from loom_pipeline.generation.draft.retelling.voice import Voice
from loom_pipeline.languages.en import lexicon
from loom_pipeline.story.bible import Role
from loom_pipeline.timeline.brief import Brief, BriefEvent, BriefFact
from loom_pipeline.timeline.placeholders import escape, when

_BEFORE_A_DATE = re.compile(
    r"(?:\b(?:on|in|at|by|for|from|since|until|during|of|early|late|the|a|her|his) )*$", re.I
)
_HAS_SECOND_PART = re.compile(
    r"[,;:(—\"“]|\b(?:and|but|after|before|when|while|because|that|who|which|without|until|since|to)\b"
    r"|\b(?:in|on|at|for|from|of|by|up|off|out|back|over)$"
)
_POINTS_BACK = re.compile(r"(?:He|She|They|His|Her|Their)\b")
# The analyzer takes a value beside these for someone else's, unless the whole topic stands with it.
_OTHER_PEOPLE = re.compile(r"\b(?:friend|neighbou?r|colleague|cousin)'s\b|\btheir\b")
_HAPPENED_ONCE = re.compile(
    r"\b(?:that|where|which|who|when|I|we)\b.*"
    r"(?<!have)(?<!has)(?<!am)(?<!is) (?:\w\w+(?<!e)ed|paid|got|took|won)\b"
)
_ONE_NAME = re.compile(r"(?:[A-Z][a-z]+ ){0,2}[A-Z][a-z]*[a-rt-z]")
_ADVICE = re.compile(
    r"^the (?P<thing>.+?) (?:that |which )?the (?:ai )?assistant (?:has )?(?P<verb>recommend|suggest)(?:s|ed)"
    r"(?P<rest> .+)?$",
    re.IGNORECASE,
)


class Statements:
    def __init__(self, cast: Cast, brief: Brief, dealer: Dealer) -> None:
        self._cast = cast
        self._brief = brief
        self._dealer = dealer
        self._language = cast.plan.language

    def tell(self, event: BriefEvent) -> tuple[str, str]:
        """The sentence that names and dates the event, and its detail, which may come out empty."""
        voice = self._voice(event.teller, event.teller)
        title = voice.retell(self._tidy_title(event.title, event.teller))
        told = []
        has_gap = False
        for sentence in notes.split_sentences(event.detail):
            owner = self._cast.characters[event.teller]
            # Even a sentence that is left out may settle whom the next one is about.
            retold = voice.retell(notes.with_subject(sentence, owner, self._cast.names))
            if not retold.is_sure:
                break
            has_gap = not self._is_safe(sentence, event.facts) or bool(
                has_gap and _POINTS_BACK.match(retold.text)
            )
            if not has_gap:
                told.append(notes.as_sentence(retold.text))
        return self._headline(event, title.text, title.has_verb), escape(" ".join(told))

    def recall(self, title: str, speaker: Role, teller: Role) -> str | None:
        """An earlier event as a clause, or None where that would repeat a fact or not be a clause."""
        if self._cast.values.find(title):
            return None
        retold = self._voice(speaker, teller).retell(self._tidy_title(title, teller))
        return escape(notes.mid_sentence(retold.text, self._cast.names)) if retold.has_verb else None

    def state(self, fact: BriefFact, event: BriefEvent, was_asked: bool = False) -> str:
        """A correction is announced before its value, and a dependence follows it."""
        if fact.is_plain:
            return self._value(fact, event, was_asked)
        said = {name: self._fill(frame, fact, event) for name, frame in frames_of(fact).items()}
        depends = said.pop("depends", "")
        if fact.due and fact.value:
            said["value"] = escape(notes.as_sentence(f"One more detail of it: {fact.value}"))
        elif fact.value and not fact.trigger:
            said["value"] = self._value(fact, event, was_asked)
        return " ".join(filter(None, [*said.values(), depends]))

    def _fill(self, frame: str, fact: BriefFact, event: BriefEvent) -> str:
        def topic(about: str) -> str:
            return self._topic(about, fact.speaker, event.teller)

        words = {"about": topic(fact.about), "value": fact.value}
        if fact.trigger:
            words |= {"trigger_about": topic(fact.trigger.about), "trigger_value": fact.trigger.value}
        if fact.depends_on:
            words["base"] = topic(fact.depends_on.about)
        if fact.due:
            words["day"] = self._language.time.due(fact.due, self._brief.start.date())
        return escape(notes.as_sentence(frame.format(**words)))

    def _value(self, fact: BriefFact, event: BriefEvent, was_asked: bool) -> str:
        """In the plainest wording that code still reads as meant."""
        wanted = "ended" if fact.ended else "past" if fact.outdated else "asserted"
        for frame, words in self._wordings(fact, event, was_asked):
            before, after = (part.format(**words) for part in frame.split("{value}"))
            sentence = notes.as_sentence(before + fact.value + after)
            span = (len(before), len(before) + len(fact.value))
            if self._language.values.read(sentence, *span, fact.about) == wanted:
                break
        return escape(sentence)

    def ask_for(self, fact: BriefFact, asker: Role, teller: Role) -> str:
        if advice := self._advice(fact, asker):
            return escape(self._dealer.phrase("facts.ask_advice").format(**advice))
        return escape(self._dealer.phrase("facts.ask").format(about=self._topic(fact.about, asker, teller)))

    def someone_elses(self, about: str) -> str | None:
        """ "the rent of Ines's studio" as "the rent of their studio"."""
        names = "|".join(map(re.escape, self._cast.characters["user"].names))
        theirs, count = re.subn(rf"\b(?:{names})['’]s\b", "their", about)
        everyone = (name for person in self._cast.characters.values() for name in person.names)
        is_plain = count == 1 and not any(name in theirs for name in everyone) and theirs.islower()
        if not is_plain or notes.is_question_like(about) or not self._is_safe(theirs, ()):
            return None
        return None if self._cast.values.find(theirs) else escape(theirs)

    def _wordings(
        self, fact: BriefFact, event: BriefEvent, was_asked: bool
    ) -> Iterator[tuple[str, dict[str, str]]]:
        """Frames with their words, the most natural first."""
        about, change = self._topic(fact.about, fact.speaker, event.teller), _change(fact)
        if fact.kind == "amount":
            yield self._dealer.phrase("facts.amount"), {"about": about}
        may_be_brief = self._cast.is_telltale(fact.value) and not _OTHER_PEOPLE.search(about)
        if (advice := self._advice(fact, fact.speaker)) and not (fact.ended or fact.outdated):
            is_brief = was_asked and may_be_brief
            yield self._dealer.phrase("facts.brief_advice" if is_brief else "facts.advice"), advice
        plain = plain_fact(about, fact.value) if may_be_brief else None
        if change == "member" and plain:
            change = "member" if self._is_only_member(fact) else "further_member"
        if plain and change in read_phrases("facts")["plain"][plain.tense]:
            words = {"subject": plain.subject, "verb": plain.verb, "rest": plain.rest}
            yield self._dealer.phrase(f"facts.plain.{plain.tense}.{change}"), words
        change = _change(fact)
        was_once = bool(_HAPPENED_ONCE.search(about))
        # The title has just said what the price or the score is of, unless another fact has come between.
        follows_title = may_be_brief and fact in event.facts[:1]
        if follows_title and (parts := without_owner(about)) and self._is_in_title(parts[1], event):
            about, was_once = parts[0], is_measure(parts[0])
        is_plural = notes.is_plural_phrase(about)
        verb = ("is", "are", "was", "were")[is_plural + 2 * (was_once and not fact.replaces)]
        words = {"about": about, "verb": verb, "was": "were" if is_plural else "was"}
        shape = "clause" if notes.is_question_like(about) else "plural" if is_plural else "single"
        if shape == "plural" and change in ("member", "dropped") and _ONE_NAME.fullmatch(fact.value):
            shape = "named"
        yield self._dealer.phrase(f"facts.{change}.{shape}"), words
        # The last frame keeps the value in a clause of its own, whatever words the topic holds.
        yield self._dealer.phrase(f"facts.{change}.clause"), words

    def _is_only_member(self, fact: BriefFact) -> bool:
        """Whether nothing was on the list before it. If something was, "too" keeps it there."""
        plan = self._cast.plan
        held = plan.ledger.holding(fact.key, (self._brief.start.date() - plan.bible.start_date).days)
        return not held or held[0].value == fact.value

    def _is_in_title(self, words: str, event: BriefEvent) -> bool:
        content = self._language.words.content
        return bool(content(words)) and set(content(words)) <= set(content(event.title))

    def _headline(self, event: BriefEvent, title: str, is_clause: bool) -> str:
        if not is_clause:
            frame, title = "events.dated_phrase", notes.with_article(title, self._cast.names)
        elif _HAS_SECOND_PART.search(title):
            # At the end, the time would seem to belong to the second part.
            frame = "events.dated_first"
        else:
            frame = "events.dated"
        template = self._dealer.phrase(frame)
        said = (
            notes.as_sentence(title)[: len(title)]
            if template.startswith("{title}")
            else notes.mid_sentence(title, self._cast.names)
        )
        return template.format(title=escape(said), when=when(event.id))

    def _tidy_title(self, title: str, teller: Role) -> str:
        """Without a date of its own: the calendar alone says when it happened."""
        undated = title
        for mention in reversed(self._language.dates.find(title, self._brief.start.date())):
            before, after = undated[: mention.start], undated[mention.end :]
            undated = f"{_BEFORE_A_DATE.sub('', before)} {re.sub(r'^.s(?= )', '', after)}"
        undated = re.sub(r" (?=[,:])|\( ?\)", "", " ".join(undated.split())).strip(" ,:;-–—.!")
        undated = undated if any(map(str.isalpha, undated)) else title
        names = self._cast.names
        return notes.with_subject(
            notes.without_title_case(undated, names), self._cast.characters[teller], names
        )

    def _is_safe(self, sentence: str, due: Sequence[BriefFact]) -> bool:
        """A note's own dates were not written for the session's day, and its values may not hold on it."""
        today = self._brief.start.date()
        if self._language.dates.find(sentence, today):
            return False
        plan = self._cast.plan
        allowed = {fact.value for fact in due if not (fact.ended or fact.outdated) and _may_be_repeated(fact)}
        return all(
            mention.value in allowed
            or any(
                entry.value == mention.value
                and entry.kind != "amount"
                and not plan.unspoken.reason(entry.key, self._brief.index)
                and plan.calendar.told_in[entry.event_id].index < self._brief.index
                for entry in plan.ledger.holding(mention.key, (today - plan.bible.start_date).days)
            )
            for mention in self._cast.values.find(sentence)
        )

    def _advice(self, fact: BriefFact, speaker: Role) -> dict[str, str] | None:
        if not (match := _ADVICE.match(fact.about)):
            return None
        voice = self._voice(speaker, "user")
        thing, rest = (voice.retell(f"on {match[part] or ''}", False).text[2:] for part in ("thing", "rest"))
        return {"thing": thing.strip(), "verb": match["verb"].lower(), "rest": f" {rest.strip()}".rstrip()}

    def _topic(self, about: str, speaker: Role, teller: Role) -> str:
        # A word in front keeps the topic's first word from being taken for the start of a sentence.
        retold = self._voice(speaker, teller).retell(f"; {about.rstrip('.?')}", past=False)
        spoken = re.sub(
            r"(\S+) (?:that|which|whom) (?=(?:I|you|we|my) )",
            lambda link: link[0] if link[1] in lexicon.PREPOSITIONS else f"{link[1]} ",
            retold.text[1:].strip() or about,
        )
        return notes.with_article(notes.mid_sentence(spoken, self._cast.names), self._cast.names)

    def _voice(self, speaker: Role, teller: Role) -> Voice:
        characters = self._cast.characters
        listener = characters["assistant" if speaker == "user" else "user"]
        return Voice(characters[speaker], listener, "speaker" if speaker == teller else "listener")


def _may_be_repeated(fact: BriefFact) -> bool:
    """Said outside its own sentence, a rule's value would seem to hold, and an amount would count twice."""
    return not fact.trigger and fact.kind != "amount"


def _change(fact: BriefFact) -> str:
    """What happens to the fact, as facts.yaml names it."""
    if fact.kind == "list":
        return "dropped" if fact.ended else "outdated_member" if fact.outdated else "member"
    return "ended" if fact.ended else "outdated" if fact.outdated else "changed" if fact.replaces else "new"
