"""The exchanges in which an event is told and answered."""

from itertools import pairwise

from loom_pipeline.generation.draft.cast import Cast
from loom_pipeline.generation.draft.mood import News, read_news
from loom_pipeline.generation.draft.outline import Exchange, Point, Thread
from loom_pipeline.generation.draft.phrasebook import Dealer
from loom_pipeline.generation.draft.statements import Statements
from loom_pipeline.timeline.brief import Brief, BriefEvent

# News older than this was kept back for a while.
_LATE_DAYS = 35


class Telling:
    def __init__(self, cast: Cast, brief: Brief, dealer: Dealer, statements: Statements) -> None:
        self._cast = cast
        self._brief = brief
        self._dealer = dealer
        self._statements = statements
        self._causes_given = {event.title for event in brief.foreground}

    def thread(self, event: BriefEvent) -> Thread:
        headline, detail = self._statements.tell(event)
        points = [Point("headline", headline, self._cast.is_first_use(event, event.title))]
        if detail:
            points.append(Point("detail", detail, self._cast.is_first_use(event, event.detail)))
        for fact in (*event.facts, *event.recalls):
            if fact.speaker == event.teller:
                said = (fact.about, fact.value, fact.ended)
                is_fresh = not fact.is_plain or self._cast.is_first_use(event, said)
                points.append(Point("fact", self._statements.state(fact, event), is_fresh, fact))
        answers = [fact for fact in event.facts if fact.speaker != event.teller]
        return Thread(event, read_news(event.title, event.detail), points, answers)

    def exchanges(self, thread: Thread, lead: str, is_crowded: bool) -> list[Exchange]:
        """`lead` says what came before: see events.yaml. Crowded events share turns."""
        event, groups = thread.event, thread.groups()
        exchanges = []
        for place, group in enumerate(groups):
            says = self._sentences(group)
            following: str | None = groups[place + 1][0].kind if place + 1 < len(groups) else None
            following = following or ("feeling" if thread.has_feeling else None)
            if place == 0:
                says.insert(0, self._lead(thread, lead))
                reply = self._reaction(thread.news, following)
            else:
                if group[0].kind == "fact":
                    says.insert(0, self._dealer.phrase("events.to_facts"))
                reply = self._acknowledgement(thread.news, group[-1], following)
            if not any(point.is_fresh for point in group) and not (is_crowded and lead == "next"):
                says += self._dealer.phrases("aside", "events.aside.first", "events.aside.second")
            exchanges.append(Exchange(event.teller, says, reply))
        # A cause names another event, so it stays out of the turn that gives this one's date.
        if len(groups) > 1 and len(groups[1]) < 3:
            exchanges[1].says += self._cause(event)
        if event.photo:
            shared = exchanges[min(1, len(exchanges) - 1)]
            shared.photo_of = event.id
            if not is_crowded:
                shared.says.append(self._dealer.phrase("events.photo"))
                shared.reply.insert(int(len(groups) == 1), self._dealer.phrase("replies.photo"))
        if thread.has_feeling:
            exchanges.append(self._feeling(thread))
        return self._with_answers(thread, exchanges)

    def _sentences(self, group: list[Point]) -> list[str]:
        says = [group[0].text]
        for earlier, point in pairwise(group):
            if earlier.kind == "fact":
                says.append(self._dealer.phrase("events.next_fact"))
            says.append(point.text)
        return says

    def _lead(self, thread: Thread, lead: str) -> str:
        if (self._brief.start.date() - thread.event.date).days > _LATE_DAYS:
            return self._dealer.phrase("events.lead.late")
        return self._dealer.phrase(f"events.lead.{lead}.{'heavy' if thread.news.is_heavy else 'light'}")

    def _cause(self, event: BriefEvent) -> list[str]:
        for title in reversed(event.causes):
            teller = next((e.teller for e in self._brief.background if e.title == title), event.teller)
            if title not in self._causes_given and (
                clause := self._statements.recall(title, event.teller, teller)
            ):
                self._causes_given.add(title)
                return [self._dealer.phrase("events.cause").format(clause=clause)]
        return []

    def _reaction(self, news: News, following: str | None) -> list[str]:
        remark = f"themes.{news.theme}.remarks" if news.theme else f"replies.remark.{news.mood}"
        decks = (f"replies.opening.{news.mood}", self._ending(news, following), remark)
        opening, ending, said = self._dealer.phrases("reaction", *decks, skip=6)
        return [opening, said, ending]

    def _acknowledgement(self, news: News, point: Point, following: str | None) -> list[str]:
        if point.fact is None:
            kind = f"detail.{news.mood}"
        elif news.mood == "grave":
            kind = "fact.grave"
        elif not point.fact.is_plain or point.fact.kind == "amount":
            kind = "fact.state"
        elif point.fact.ended or point.fact.replaces or point.fact.outdated:
            kind = "fact.ended" if point.fact.ended else "fact.changed"
        else:
            kind = f"fact.{point.fact.kind}"
        decks = ("replies.nod", self._ending(news, following), f"replies.{kind}")
        nod, ending, said = self._dealer.phrases("acknowledgement", *decks)
        return [nod, said, ending]

    def _ending(self, news: News, following: str | None) -> str:
        """A reply ends by asking for whatever the teller says next, or with a kind word."""
        if following is None:
            return f"replies.wish.{news.mood}"
        return f"replies.ask.{following}.{'heavy' if news.is_heavy else 'light'}"

    def _feeling(self, thread: Thread) -> Exchange:
        mood = thread.news.mood
        says = self._dealer.phrases("feeling", "events.next_step", f"events.feeling.{mood}")
        reply = self._dealer.phrases(
            "comfort", f"replies.wish.{mood}", f"replies.comfort.{mood}", "replies.nod", skip=9
        )
        return Exchange(thread.event.teller, says[::-1], reply[::-1])

    def _with_answers(self, thread: Thread, exchanges: list[Exchange]) -> list[Exchange]:
        teller = thread.event.teller
        for place, fact in enumerate(thread.answers):
            answer = [self._statements.state(fact, thread.event, was_asked=place < thread.asks)]
            if place < thread.asks:
                asks = self._dealer.phrases(
                    "ask", "events.before_asking.first", "events.before_asking.second"
                )
                answer += self._dealer.phrases("answer", "replies.answered.first", "replies.answered.second")
                exchanges.append(Exchange(teller, [*asks, self._statements.ask_for(fact, teller, teller)]))
            exchanges[-1].owed += answer
        return exchanges
