from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.generation.continuity import History
from loom_pipeline.generation.model_writer import ModelWriter
from loom_pipeline.generation.writer import Assignment, Continuity
from loom_pipeline.providers.tokens import estimate_tokens
from loom_pipeline.story.bible import Fact, Unknown
from loom_pipeline.story.session import Analysis, Observation, RawTurn
from tests.generation.model_stories import studio
from tests.model_server.client import ask
from tests.timeline.plans import event, events_on, plan

WORDY = " It goes on at some length, well past the point at which anyone would have stopped reading." * 3


def remember(checker, history, briefs, padding=""):
    for brief in briefs:
        n = brief.ordinal
        raw = [RawTurn(speaker=brief.speaker_of(t), text=f"Chat {n} line {t}.{padding}") for t in range(10)]
        history.add_turns(brief, checker.read(brief, raw))
        seen = [Observation(speaker="user", text=f"Trait {n}/{k}.{padding}", turn=0) for k in range(4)]
        loops = [f"Loop {n}/{k}.{padding}" for k in range(3)]
        analysis = Analysis(focus="", summary=f"Recap {n}.{padding}", open_loops=loops, observations=seen)
        history.add_analysis(brief, analysis)
    return history


def history_of(story, briefs):
    checker = SessionChecker(story)
    return remember(checker, History(story, checker.values), briefs)


def test_a_window_reads_only_what_it_waits_for():
    story = plan(events_on(*range(0, 300, 30)))
    brief = story.briefs[8]
    told = history_of(story, story.briefs[:6]).continuity(brief, window=3)
    assert told == history_of(story, reversed(story.briefs)).continuity(brief, window=3)
    assert "Chat 5 line 9" in told.previous_chat
    assert "Recap 4" in told.summary
    assert "Loop 4" in told.summary
    assert "Recap 5" not in told.summary
    assert told.told_since == ("Title of e6", "Title of e7")


def test_missing_sessions_are_skipped():
    story = plan(events_on(0, 30, 60, 90))
    told = history_of(story, story.briefs[:1]).continuity(story.briefs[3], window=1)
    assert told.previous_chat == ""
    assert "Recap 0" in told.summary
    assert history_of(story, story.briefs).continuity(story.briefs[0], window=1) == Continuity()


def test_a_cause_is_recalled_however_old():
    story = plan([*events_on(*range(0, 900, 30)), event("effect", 950, caused_by=["e1"])])
    summary = history_of(story, story.briefs).continuity(story.briefs[-1], window=1).summary
    assert "Trait 1/0" in summary
    assert "Trait 2/" not in summary


def test_fillers_give_and_get_nothing():
    plain, padded = studio(), studio(filler=9)
    history = history_of(padded, padded.briefs)
    last = next(brief for brief in padded.briefs if brief.key == "rent-rise")
    assert history.continuity(last, 1) == history_of(plain, plain.briefs).continuity(plain.briefs[2], 1)
    assert {history.continuity(brief, 1) for brief in padded.briefs if brief.is_filler} == {Continuity()}


def test_values_and_time_phrases_are_not_passed_on():
    story = studio()
    checker = SessionChecker(story)
    history = History(story, checker.values)
    first, second, third = story.briefs
    history.add_analysis(
        first, Analysis(focus="", summary="She pays 640 euros.", open_loops=["640 Euros due"])
    )
    raw = [RawTurn(speaker="user", text="I bought a kiln {{when:buy-kiln}}, on top of 640 euros.")]
    history.add_turns(second, checker.read(second, raw))
    assert history.continuity(third, 1) == Continuity(
        "- She pays […].\nLoose ends: […] due", "user: I bought a kiln, on top of […]."
    )


def test_prompts_are_small_and_stay_flat_through_a_thousand_crowded_sessions(model_server):
    events = [
        event(
            f"commission-{n}",
            n // 3 * 20 + n % 3,
            title=f"Ines delivers dinner service number {n} to a restaurant",
            detail="The van is late, two plates crack on the cobbles, and the chef wants a different glaze.",
            caused_by=[f"commission-{n - 4}"] if n > 3 else [],
            facts=[
                Fact(
                    key=f"fee-{n % 90}",
                    about=f"the fee that restaurant {n % 90} pays Ines",
                    value=f"{1000 + n} euros",
                    kind="list" if n % 5 == 0 else "state",
                )
            ],
        )
        for n in range(3000)
    ]
    unknowns = [Unknown(key=f"chef-{n}", about=f"the name of the chef at restaurant {n}") for n in range(30)]
    story = plan(events, bible={"unknowns": unknowns})
    checker = SessionChecker(story)

    async def sizes(model):
        totals = []
        for brief in (story.briefs[99], story.briefs[999]):
            before = story.briefs[brief.index - 8 : brief.index]
            history = remember(checker, History(story, checker.values), before, WORDY)
            writer = ModelWriter(model, story, checker)
            raw = await writer.write(Assignment(brief, history.continuity(brief, 1)))
            await writer.analyze(brief, checker.read(brief, raw))
            totals.append([estimate_tokens(prompt.text) for prompt in model_server.requests[-2:]])
        return totals

    early, late = ask(model_server, sizes)
    assert len(model_server.requests) == 4
    assert sum(late) <= 3300
    assert max(late) <= 1.05 * max(early)
