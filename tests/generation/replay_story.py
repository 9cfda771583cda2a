"""One written session, ready to be replayed."""

from loom_pipeline.story.loading import parse_bible
from loom_pipeline.story.session import RawTurn
from loom_pipeline.story.settings import Settings
from loom_pipeline.timeline.placeholders import when
from loom_pipeline.timeline.plan import plan_story

BIBLE = """
persona: {name: Noor Haddad, summary: A nurse who lives by a lake.}
startDate: "2025-06-02"
timezone: America/Toronto
events:
  - {id: kayak, dayOffset: 0, title: Noor buys a kayak, detail: It is second-hand., photo: a green kayak}
"""
PLAN = plan_story("lake", parse_bible(BIBLE).bible, Settings(turns=4))
WRITTEN = (
    RawTurn(speaker="user", text=f"I bought a kayak {when('kayak')}.", photo_of="kayak"),
    RawTurn(speaker="assistant", text="The screenwriter's first reply."),
    RawTurn(speaker="user", text="Say goodbye in three words, please."),
    RawTurn(speaker="assistant", text="The screenwriter's second reply."),
)
