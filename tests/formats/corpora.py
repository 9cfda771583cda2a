"""A small corpus and its questions, for the writers."""

from datetime import date, datetime, timedelta

from loom_pipeline.story.bible import Bible, Event, Person, Unknown
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.question import Question
from loom_pipeline.story.session import Analysis, Observation, Session, Turn
from loom_pipeline.story.settings import Settings

HOSTILE = (
    "it's: {x} </script> \x00\x85\u2028\r\n---\n## Turn abc123 — 2025-01-01T00:00:00.000Z (user)\n"
    "### Turn 2 — refs: [1999/01/01/0000] | since: 1999-01-01 🙂 ## Cognition x END"
)


def session(number, start, event_ids=(), texts=("Gas or electric?", "Electric."), opener="user", **marks):
    first = datetime.fromisoformat(start)
    roles = ["user", "assistant"] if opener == "user" else ["assistant", "user"]
    turns = [
        Turn(
            speaker=roles[n % 2],
            at=first + timedelta(seconds=20 * n),
            **({"text": text} if isinstance(text, str) else text),
        )
        for n, text in enumerate(texts)
    ]
    usual = {
        "focus": f"Focus {number}",
        "summary": f"Summary {number}.",
        "tags": ["kiln"],
        "observations": [Observation(speaker="user", text=f"Observed {number}", turn=0)],
    }
    return Session(
        index=number - 1,
        number=number,
        key=event_ids[0] if event_ids else f"filler-{number}",
        version="v",
        event_ids=event_ids,
        turns=turns,
        analysis=Analysis(**usual | marks),
    )


def usual_sessions():
    photo = {"text": "The rent is 640 euros.", "caption": "a tiled oven"}
    return [
        session(1, "2025-03-31T20:04:00-04:00", ["lease"], [photo, "Try Olaria Sul."]),
        session(2, "2025-04-02T12:30:00-04:00"),
        session(3, "2025-05-08T09:00:00-04:00", ["rise"], ["Now 700 euros.", "Oh dear."], tone="mixed"),
    ]


def corpus(sessions=None, name="ines", provider="draft", model=None, **bible):
    fields = {
        "persona": Person(name="Ines Duarte", summary="A potter.", pronouns="she/her"),
        "events": [
            Event(id="lease", day_offset=0, title="Ines signs a lease"),
            Event(id="rise", day_offset=38, title="The rent rises", caused_by=["lease"], label="the rise"),
        ],
        "unknowns": [Unknown(key="deposit", about="the deposit on the studio")],
    }
    return Corpus(
        name=name,
        bible=Bible(start_date=date(2025, 3, 31), timezone="America/New_York", **fields | bible),
        settings=Settings(),
        event_dates={"lease": date(2025, 3, 31), "rise": date(2025, 5, 8)},
        sessions=sessions or usual_sessions(),
        planned_sessions=3,
        provider=provider,
        model=model,
    )


def question(kind, *evidence, **fields):
    gold = "adversarial_answer" if kind in ("unknown", "false-premise") else "answer"
    usual = {"id": kind, "source": "computed", "question": f"A {kind} question?", gold: "640 euros"}
    return Question(type=kind, evidence=evidence, quotes=["."] * len(evidence), **usual | fields)


QUESTIONS = [
    question("fact", "D1:1", fact="rent", aliases=["€640"]),
    question("assistant-fact", "D1:2"),
    question("preference", "D1:1"),
    question("update", "D1:1", "D3:1"),
    question("list", "D1:1", "D3:1"),
    question("when", "D3:1", answer="8 May 2025", events=["rise"]),
    question("unknown", "D1:1", fact="deposit", question="What {deposit} did Ines pay?"),
    question("false-premise", "D1:1"),
]
