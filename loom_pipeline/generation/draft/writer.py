"""Writes and marks sessions by rule."""

from loom_pipeline.errors import InputError
from loom_pipeline.generation.draft.analyzer import analyze_session
from loom_pipeline.generation.draft.cast import Cast
from loom_pipeline.generation.draft.outline import Exchange, Outline, Thread, share_out, weave
from loom_pipeline.generation.draft.phrasebook import Dealer, Phrasebook, join_phrases
from loom_pipeline.generation.draft.small_talk import SmallTalk
from loom_pipeline.generation.draft.statements import Statements
from loom_pipeline.generation.draft.telling import Telling
from loom_pipeline.generation.forgetting import without_forgotten
from loom_pipeline.generation.writer import Assignment
from loom_pipeline.story.bible import Role
from loom_pipeline.story.session import CURRENT_EDITION, Analysis, RawTurn, Turn
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.placeholders import escape
from loom_pipeline.timeline.plan import StoryPlan


class DraftWriter:
    """A `SessionWriter` for English. Build one for a story and share it: it indexes the bible."""

    def __init__(self, plan: StoryPlan) -> None:
        if plan.language.code != "en":
            raise InputError(
                f"{plan.name!r} is in {plan.language.name}, and the draft writer only writes English. "
                "Use a model: set DEEPSEEK_API_KEY, or choose one with --provider."
            )
        self._cast = Cast(plan)
        self._book = Phrasebook(plan)

    async def write(self, assignment: Assignment) -> tuple[RawTurn, ...]:
        return _Script(self._cast, self._book, assignment).turns()

    async def analyze(self, brief: Brief, turns: tuple[Turn, ...]) -> Analysis:
        analysis = analyze_session(self._cast, brief, turns)
        return without_forgotten(self._cast.plan, self._cast.values, brief, analysis)


class _Script:
    def __init__(self, cast: Cast, book: Phrasebook, assignment: Assignment) -> None:
        self._cast = cast
        self._brief = assignment.brief
        self._dealer = Dealer(book, self._brief, assignment.note)
        statements = Statements(cast, self._brief, self._dealer)
        self._telling = Telling(cast, self._brief, self._dealer, statements)
        self._talk = SmallTalk(assignment, self._dealer, statements)

    def turns(self) -> tuple[RawTurn, ...]:
        brief = self._brief
        events = sorted(brief.foreground, key=lambda event: event.teller != brief.opener)
        threads = [self._telling.thread(event) for event in events]
        wants_goodbye = self._dealer.random.random() < 0.8 or any(thread.news.is_heavy for thread in threads)
        outline = share_out(threads, brief.opener, brief.turn_count, wants_goodbye)
        exchanges = self._with_news(threads, outline) if threads else self._without_news(outline)
        if outline.closes:
            is_heavy = bool(threads) and threads[-1].news.is_heavy
            exchanges.append(self._talk.goodbye(exchanges[-1].speaker, is_heavy))
        exchanges[0].says.insert(0, self._greeting(brief.opener))
        return tuple(
            RawTurn(
                speaker=brief.speaker_of(position),
                text=join_phrases(said),
                photo_of=photo,
                edition=CURRENT_EDITION,
            )
            for position, (said, photo) in enumerate(weave(exchanges, brief.opener, brief.turn_count))
        )

    def _without_news(self, outline: Outline) -> list[Exchange]:
        opener, filler = self._brief.opener, self._brief.filler
        if filler and filler.topic and not self._cast.values.find(filler.topic):
            imitated = [miss.about for miss in filler.near_misses if miss.kind != "event"]
            exchanges = self._talk.on_topic(opener, outline.spare, escape(filler.topic), imitated)
            return exchanges + self._talk.chat(opener, outline.spare - len(exchanges), opens=False)
        near_miss = self._talk.near_miss(opener) if outline.spare > 1 else []
        return self._talk.chat(opener, outline.spare - len(near_miss), opens=True) + near_miss

    def _with_news(self, threads: list[Thread], outline: Outline) -> list[Exchange]:
        opener, closer = self._brief.opener, threads[-1].event.teller
        spare = outline.spare
        # Nobody turns from hard news to errands, so there the small talk comes first.
        is_heavy = any(thread.news.mood == "grave" for thread in threads) or threads[-1].news.is_heavy
        wants_look_back = spare % 2 or (spare and self._dealer.random.random() < 0.25)
        looking_back = self._talk.look_back(closer) if wants_look_back and not is_heavy else []
        spare -= len(looking_back)
        early = spare if is_heavy else 0
        if not is_heavy and self._brief.ordinal and spare > 1 and self._dealer.random.random() < 0.3:
            early = 2 * self._dealer.random.randint(1, spare // 2)
        exchanges = self._talk.chat(opener, early, opens=True)
        is_crowded = 2 * len(threads) > self._brief.turn_count + 1
        speaker, lead = opener, "after_talk" if early else "first"
        for thread in threads:
            if thread.event.teller != speaker:
                if thread is threads[0] or outline.hands_over:
                    exchanges.append(self._talk.hand_over(speaker, opens=not exchanges))
                    lead = "invited"
                else:
                    lead = "own"
                speaker = thread.event.teller
            exchanges += self._telling.exchanges(thread, lead, is_crowded)
            lead = "next"
        return exchanges + looking_back + self._talk.chat(closer, spare - early, opens=False)

    def _greeting(self, speaker: Role) -> str:
        characters = self._cast.characters
        if self._brief.partner:
            path, named = "friend", characters["assistant" if speaker == "user" else "user"]
        else:
            path, named = (
                "again" if self._brief.ordinal or self._brief.is_filler else "first",
                characters[speaker],
            )
        return self._dealer.phrase(f"talk.hello.{path}").format(name=escape(named.first_name))
