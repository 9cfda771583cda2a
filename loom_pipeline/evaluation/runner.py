"""An evaluation from start to end, as the commands and the Python API both run it."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from loom_pipeline.errors import InputError
from loom_pipeline.evaluation.calls import Models
from loom_pipeline.evaluation.judge import Judge
from loom_pipeline.evaluation.notices import Notices
from loom_pipeline.evaluation.predictions import Predictions, require_distinct_ids
from loom_pipeline.evaluation.qa_task import QaTask
from loom_pipeline.evaluation.reader import reader_prompt
from loom_pipeline.evaluation.rows import METRICS
from loom_pipeline.evaluation.run import Run
from loom_pipeline.evaluation.selection import Asked, select
from loom_pipeline.evaluation.systems.baselines import BASELINES, Baseline
from loom_pipeline.evaluation.systems.embeddings import chosen_model
from loom_pipeline.evaluation.systems.plugin import Plugin
from loom_pipeline.evaluation.systems.protocol import System
from loom_pipeline.evaluation.systems.service import Service
from loom_pipeline.evaluation.systems.service_client import ServiceOptions
from loom_pipeline.formats.loading import load_dataset
from loom_pipeline.formats.locomo_records import Dataset
from loom_pipeline.providers.choice import advise_on_keys
from loom_pipeline.version import __version__

# Given how to count the steps done, and their total.
Watching = Callable[[Callable[[], int], int], AbstractContextManager[None]]

_URL = re.compile(r"[a-z]+://", re.I)
_BARE_ADDRESS = re.compile(r"[\w.-]+:\d+(/.*)?")


@dataclass(frozen=True)
class Subset:
    types: str | Iterable[str] | None = None
    limit: int | None = None
    checkpoints: bool = False


@dataclass(frozen=True)
class SystemOptions:
    top_k: int
    probes: bool
    service: ServiceOptions


def open_dataset(path: Path) -> Dataset:
    dataset = load_dataset(path)
    require_distinct_ids(dataset.samples, path)
    return dataset


class Evaluation:
    def __init__(self, file: Path, dataset: Dataset, models: Models, judge: Judge | None = None) -> None:
        if judge and models.choice.is_draft:
            raise InputError(f"--judge needs a model. {advise_on_keys()}")
        self.dataset = dataset
        self.models = models
        self.notices = Notices()
        self.setup: dict[str, Any] = {
            "loom_version": __version__,
            "file": str(file),
            "sha256": dataset.sha256,
        }
        self._judge = judge
        for notice in dataset.notices:
            self.notices.add(notice)

    def open_system(self, system: str | Callable[[], Any], options: SystemOptions) -> System:
        top_k, store = options.top_k, self.models.store
        if top_k < 1:
            raise InputError("top_k must be 1 or more.")
        opened: System
        if isinstance(system, str) and _BARE_ADDRESS.fullmatch(system):
            raise InputError(f"A service's URL starts with http:// or https://, as in http://{system}.")
        if isinstance(system, str) and _URL.match(system.strip()):
            opened = Service(system, top_k, options.probes, options.service, store, self.notices)
        elif isinstance(system, str) and system in BASELINES:
            opened = Baseline(system, top_k, self.notices)
        else:
            opened = Plugin(system, top_k, options.probes, store, self.notices)
        self.setup |= {"task": "qa", "system": opened.name, "top_k": top_k}
        if isinstance(opened, Baseline) and opened.recipe.embeds:
            self.setup["embedding_model"] = chosen_model()
        if self._judge or self.has_reader(opened):
            self.models.require_key()
        return opened

    def has_reader(self, system: System) -> bool:
        return not (self.models.choice.is_draft or system.answers)

    def metrics(self, system: System | None) -> list[str]:
        """What a run of it can measure. None stands for predictions."""
        retrieval = ["recall", "session_recall", "ndcg"] if system and system.searches else []
        is_answered = system is None or system.answers or self.has_reader(system)
        return retrieval + ["f1", "exact"] * is_answered + ["judge"] * bool(self._judge)

    def select(self, subset: Subset) -> list[Asked]:
        asked = select(self.dataset.samples, subset.types, subset.limit, subset.checkpoints)
        types = (
            subset.types if subset.types is None or isinstance(subset.types, str) else ",".join(subset.types)
        )
        chosen = {"types": types, "limit": subset.limit, "checkpoints": subset.checkpoints}
        self.setup |= {name: value for name, value in chosen.items() if value}
        return asked

    def run(
        self, system: System, asked: Sequence[Asked], watching: Watching = lambda *_: nullcontext()
    ) -> Run:
        has_reader = self.has_reader(system)
        cites_turns = any(each.sample.evidence_turns(each.question) for each in asked)
        if not (cites_turns or has_reader or system.answers):
            raise InputError(
                "No question cites a turn that exists, so recall cannot be measured. "
                "Name a reader with --provider to score answers, or see `loom audit`."
            )
        task = QaTask(asked, self.notices)
        sessions = {each.sample.sample_id: len(each.sample.sessions) for each in asked}
        with watching(system.steps_done, sum(sessions.values()) + len(asked)):
            task.ask(system, self.setup["top_k"])
        if has_reader:
            task.read(reader_prompt(self.dataset.samples), self.models)
        return self._finish(task)

    def score(self, predictions: Predictions, asked: Sequence[Asked]) -> Run:
        task = QaTask(asked, self.notices)
        task.take(predictions)
        return self._finish(task)

    def require_a_score(self, run: Run) -> None:
        """Predictions are all that a blind dataset is for."""
        is_blind = all(sample.is_blind for sample in self.dataset.samples)
        if not (is_blind or any(run.summary.get(metric) for metric in METRICS)):
            written = f" The predictions are in {path}." if (path := run.summary.get("predictions")) else ""
            raise InputError(f"No question has a gold answer or evidence, so there is no score.{written}")

    def _finish(self, task: QaTask) -> Run:
        if self._judge:
            task.judge(self._judge, self.dataset.samples, self.models)
        return task.finish(self.setup)
