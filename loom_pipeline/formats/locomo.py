"""Write LoCoMo samples. What LoCoMo has no key for goes under a sample's `loom`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from loom_pipeline.formats.authorship import describe_authorship
from loom_pipeline.formats.export_format import ExportFormat
from loom_pipeline.formats.json_text import dump_json
from loom_pipeline.formats.publication_terms import canary_of
from loom_pipeline.formats.timestamps import format_date, format_time
from loom_pipeline.formats.withdrawn_values import without_forgotten
from loom_pipeline.story.bible import Bible, Event, Role
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.question import ADVERSARIAL, Question
from loom_pipeline.story.session import Session

FORMAT_VERSION = 1

# A session's number, and the questions to ask straight after it.
Checkpoints = Sequence[tuple[int, Sequence[Question]]]

_ROLES: tuple[Role, ...] = ("user", "assistant")
# No picture exists, but A-MEM and EverMemOS drop a caption that has no address. `.invalid` never resolves.
_PHOTO_URL = "https://photos.invalid/{session}-{turn}.jpg"
# The authors' harness passes an adversarial question through `str.format`.
NO_BRACES = str.maketrans("{}", "()")


def build_sample(
    corpus: Corpus, questions: Sequence[Question], official: bool, checkpoints: Checkpoints = ()
) -> dict[str, Any]:
    """`official` copies each decoy into `answer`, without which the authors' harness crashes."""
    bible, sessions = corpus.bible, without_forgotten(corpus).sessions
    asked_on_the_way = [
        {"after_session": after_session, "qa": [_question(question, official) for question in asked]}
        for after_session, asked in checkpoints
    ]
    events = {event.id: event for event in bible.events}
    conversation: dict[str, Any] = {
        "speaker_a": bible.speaker_name("user"),
        "speaker_b": bible.speaker_name("assistant"),
    }
    for session in sessions:
        conversation[f"session_{session.number}_date_time"] = format_time(session.start)
        conversation[f"session_{session.number}"] = _turns(bible, session)
    return {
        "sample_id": corpus.name,
        "conversation": conversation,
        "session_summary": {f"session_{s.number}_summary": s.analysis.summary for s in sessions},
        "event_summary": {f"events_session_{s.number}": _event_summary(bible, events, s) for s in sessions},
        "observation": {f"session_{s.number}_observation": _observations(bible, s) for s in sessions},
        "qa": [_question(question, official) for question in questions],
        "loom": _extras(corpus) | ({"checkpoints": asked_on_the_way} if checkpoints else {}),
    }


def dump_samples(samples: Iterable[Mapping[str, Any]]) -> str:
    return dump_json(list(samples), indent=2) + "\n"


def _turns(bible: Bible, session: Session) -> list[dict[str, Any]]:
    turns = []
    for position, turn in enumerate(session.turns):
        entry: dict[str, Any] = {
            "speaker": bible.speaker_name(turn.speaker),
            "dia_id": session.dia_id(position),
            "text": turn.text,
        }
        if turn.caption:
            entry["blip_caption"] = turn.caption
            entry["img_url"] = [_PHOTO_URL.format(session=session.number, turn=position + 1)]
        if turn.agent and (turn.agent.reasoning or turn.agent.tool_calls):
            entry["agent_trace"] = {"reasoning": turn.agent.reasoning, "tool_calls": [*turn.agent.tool_calls]}
        turns.append(entry)
    return turns


def _event_summary(bible: Bible, events: Mapping[str, Event], session: Session) -> dict[str, Any]:
    told = [events[event_id] for event_id in session.event_ids]
    titles = {bible.speaker_name(role): [e.title for e in told if e.teller == role] for role in _ROLES}
    return {**titles, "date": format_date(session.start)}


def _observations(bible: Bible, session: Session) -> dict[str, list[list[str]]]:
    return {
        bible.speaker_name(role): [
            [observation.text, session.dia_id(observation.turn)]
            for observation in session.analysis.observations
            if observation.speaker == role and 0 <= observation.turn < len(session.turns)
        ]
        for role in _ROLES
    }


def _question(question: Question, official: bool) -> dict[str, Any]:
    entry: dict[str, Any]
    if question.category == ADVERSARIAL:
        decoy = question.adversarial_answer or ""
        entry = {"question": question.question.translate(NO_BRACES), "adversarial_answer": decoy}
        if official:
            entry["answer"] = decoy
    else:
        entry = {"question": question.question, "answer": question.answer}
    where_set = {
        "fact": question.fact,
        "aliases": list(question.aliases),
        "superseded": list(question.superseded),
        "parts": [{"value": part.value, "aliases": list(part.aliases)} for part in question.parts],
        "question_first_person": question.question_first_person,
        "certified": question.certified,
        "review": question.review,
    }
    return entry | {
        "evidence": list(question.evidence),
        "category": question.category,
        "id": question.id,
        "type": question.type,
        "source": question.source,
        "events": list(question.events),
        "quotes": list(question.quotes),
        "also_said_in": list(question.also_said_in),
        **{key: value for key, value in where_set.items() if value},
    }


def _extras(corpus: Corpus) -> dict[str, Any]:
    bible = corpus.bible
    told_in = {event_id: session.number for session in corpus.sessions for event_id in session.event_ids}
    return {
        "format_version": FORMAT_VERSION,
        "language": bible.language,
        "provider": corpus.provider,
        "model": corpus.model,
        "replay_model": corpus.replay_model,
        "authorship": describe_authorship(corpus),
        "canary": canary_of([corpus]),
        "partial": corpus.is_partial,
        "timezone": bible.timezone,
        "two_people": bible.partner is not None,
        "events": [
            {
                "id": event.id,
                "title": event.title,
                "label": event.label,
                "date": corpus.event_dates[event.id].isoformat(),
                "precision": event.precision,
                "who": event.who,
                "caused_by": list(event.caused_by),
                "session": told_in.get(event.id),
            }
            for event in bible.events
        ],
        "unknowns": [{"key": unknown.key, "about": unknown.about} for unknown in bible.unknowns],
        "sessions": [_session_extras(session) for session in corpus.sessions],
    }


def _session_extras(session: Session) -> dict[str, Any]:
    turns = [(session.dia_id(position), turn) for position, turn in enumerate(session.turns)]
    return {
        "number": session.number,
        "key": session.key,
        "version": session.version,
        "filler": session.is_filler,
        **({"edited": list(map(session.dia_id, session.edited))} if session.edited else {}),
        "times": [
            {"dia_id": dia_id, "event": time.event_id, "phrase": time.phrase}
            for dia_id, turn in turns
            for time in turn.times
        ],
        "values": [
            {
                "dia_id": dia_id,
                "fact": said.key,
                "value": said.value,
                "quote": said.quote,
                "stance": said.stance,
            }
            for dia_id, turn in turns
            for said in turn.values
        ],
    }


FORMAT = ExportFormat(
    name="locomo",
    description="`locomo.json`: the conversation and its questions.",
    files=("locomo.json",),
    write=lambda data: {"locomo.json": dump_samples(data.samples)},
    is_default=True,
)
