"""One story's output files. Each group of them is a stage: a format, or the card."""

from dataclasses import asdict, dataclass, field, replace

from loom_pipeline.formats.export_format import ExportData
from loom_pipeline.formats.exports import FORMATS
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.hashing import digest
from loom_pipeline.pipeline.dataset_record import describe_dataset
from loom_pipeline.pipeline.digests import files_state
from loom_pipeline.pipeline.gated import Release
from loom_pipeline.pipeline.merging import PART, remove_former_stories
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.outcome import Published
from loom_pipeline.pipeline.publishing import export_data, publish_card, publish_record, ships_bible
from loom_pipeline.pipeline.unchanged import StageResult
from loom_pipeline.story.discovery import StorySource


@dataclass
class StoryOutput:
    source: StorySource
    options: RunOptions
    # By the release's key: every format is written from the same samples.
    _built: dict[str, ExportData] = field(default_factory=dict, init=False)

    def write(self, stage: str, key: str, release: Release) -> StageResult:
        options = self.options
        edition = ("" if options.is_one_story else PART) + release.edition
        folder = OutputFolder(options.folder_of(self.source.name), edition)
        bible, review = self.source.bible_path.resolve(), self.source.review_path
        if bible.is_relative_to(options.out_folder.resolve()):
            # The copy that an earlier run shipped is now someone's source.
            OutputFolder(bible.parent).disown([bible.name, review.name])
        notices: list[str] = []
        if key not in self._built:
            self._built = {key: export_data([release], options.official, notices.append)}
        data = replace(self._built[key], notify=notices.append)
        record = describe_dataset([release], options.official) | {"story": self.source.name, "release": key}
        if stage == "card":
            if options.is_one_story:
                remove_former_stories(options, keep=[])
            inputs = {"story.yaml": release.sessions.bible_text, "review.yaml": release.sessions.review_text}
            shipped = {name: text for name, text in inputs.items() if text}
            publish_card(folder, data, record, shipped if ships_bible(self.source, folder) else {})
        else:
            folder.publish(stage, FORMATS[stage].write(data))
            if not FORMATS[stage].is_default:
                # It may be written alone, after the card has listed the files.
                publish_record(folder, record)
        files = folder.files(stage)
        details = {
            "path": str(folder.root / files[0] if len(files) == 1 else folder.root),
            "files": len(files),
            "summary": asdict(Published.of(release)),
        }
        return StageResult(record=key, details=details, notices=tuple(notices))

    def state(self, stage: str, key: str) -> str:
        folder = OutputFolder(self.options.folder_of(self.source.name))
        # The card lists every file, so it depends on them all.
        files = folder.files(None if stage == "card" else stage)
        written = files_state(f"{folder.root}/{path}" for path in files)
        return digest(key, self.source.name, self.options.official, self.options.is_one_story, written)
