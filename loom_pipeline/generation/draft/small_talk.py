"""The parts of a chat that carry no news: greetings, everyday questions, near misses and goodbyes."""

from collections.abc import Sequence

from loom_pipeline.generation.draft.mood import read_news
from loom_pipeline.generation.draft.outline import Exchange
from loom_pipeline.generation.draft.phrasebook import Dealer
from loom_pipeline.generation.draft.statements import Statements
from loom_pipeline.generation.writer import Assignment
from loom_pipeline.story.bible import Role

EVERYDAY = "everyday.dialogues"


class SmallTalk:
    def __init__(self, assignment: Assignment, dealer: Dealer, statements: Statements) -> None:
        self._brief = assignment.brief
        self._for_replay = assignment.for_replay
        self._dealer = dealer
        self._statements = statements

    def chat(self, speaker: Role, count: int, opens: bool) -> list[Exchange]:
        """Exactly `count` exchanges. `opens`: nothing has been said yet."""
        exchanges: list[Exchange] = []
        while len(exchanges) < count:
            serial = self._dealer.serial("everyday", self._brief.turn_count // 4 + 1)
            leads = (
                "first" if opens and not exchanges else "change",
                "answer",
                "follow_blind" if self._for_replay else "follow",
                "answer_again",
            )
            hands = (self._dealer.cards(serial, (EVERYDAY, f"talk.{lead}")) for lead in leads)
            # A dialogue's first line is its topic.
            turns = [[lead[0], dialogue[place]] for place, (dialogue, lead) in enumerate(hands, start=1)]
            if 0 <= serial < self._dealer.deck_size(EVERYDAY):
                # The first time that a dialogue comes up, its answers need nothing to set them apart.
                turns[1][0] = turns[3][0] = ""
            exchanges += [Exchange(speaker, turns[0], turns[1]), Exchange(speaker, turns[2], turns[3])]
        return exchanges[:count]

    def near_miss(self, speaker: Role) -> list[Exchange]:
        """Someone else's version of a topic in the ledger, with no value in it."""
        topics = [
            theirs for t in self._brief.known_topics if (theirs := self._statements.someone_elses(t.about))
        ]
        if not topics or self._dealer.random.random() > 0.4:
            return []
        who, what, ask = self._once("near_miss", "who", "what", "ask")
        says = [what.format(who=who, about=self._dealer.random.choice(topics)), ask]
        return [Exchange(speaker, says, self._once("near_miss_reply", "first", "second", "third"))]

    def on_topic(self, speaker: Role, count: int, topic: str, imitated: Sequence[str]) -> list[Exchange]:
        """At most `count` exchanges: one about the topic, then other people's versions of `imitated`."""
        asks = self._framed("ask", "lead", "want")
        lead, *steps = self._framed("answer", "lead", "first", "second", "third")
        answer = "\n".join([lead.format(topic=topic), *(f"{n}. {step}" for n, step in enumerate(steps, 1))])
        exchanges = [Exchange(speaker, [each.format(topic=topic) for each in asks], [answer])]
        for about in filter(None, map(self._statements.someone_elses, imitated)):
            who, *frames = self._framed("near_miss", "who", "what", "ask", "reply", "advice")
            said = [frame.format(who=who, about=about) for frame in frames]
            exchanges.append(Exchange(speaker, said[:2], said[2:]))
        return exchanges[:count]

    def look_back(self, speaker: Role) -> list[Exchange]:
        """A word about an earlier event, with neither its date nor its facts."""
        for event in self._dealer.random.sample(self._brief.background, len(self._brief.background)):
            clause = self._statements.recall(event.title, speaker, event.teller)
            news = read_news(event.title)
            if (
                clause is None
                or news.mood == "grave"
                or any(event.title in told.causes for told in self._brief.foreground)
            ):
                continue
            tone = "heavy" if news.is_heavy else "light"
            side = "own" if event.teller == speaker else "other"
            if side == "other" and self._for_replay:
                continue
            recall, remark = self._once(f"look_back.{side}", "recall", tone)
            reply = self._once(f"look_back.{side}_reply", tone, "then")
            return [Exchange(speaker, [recall.format(clause=clause), remark], reply)]
        return []

    def hand_over(self, speaker: Role, opens: bool) -> Exchange:
        return Exchange(speaker, self._once("invite" if opens else "hand_over", "first", "second"))

    def goodbye(self, speaker: Role, is_heavy: bool) -> Exchange:
        tone = "heavy" if is_heavy else "light"
        says = self._once("goodbye", "turn", "leave", tone)
        return Exchange(speaker, says, self._once("farewell", "turn", tone, "last"))

    def _framed(self, kind: str, *decks: str) -> list[str]:
        paths = (f"topics.{kind}.{deck}" for deck in decks)
        return self._dealer.phrases(f"topics.{kind}", *paths, per_session=5 if kind == "near_miss" else 1)

    def _once(self, kind: str, *decks: str) -> list[str]:
        return self._dealer.phrases(kind, *(f"talk.{kind}.{deck}" for deck in decks), per_session=1)
