"""Write the memory tree of Previously, a memory kernel that keeps its state in Markdown files."""

from collections.abc import Sequence

from loom_pipeline.formats.export_format import ExportData, ExportFormat, Files, StoryIndex
from loom_pipeline.formats.previously.manifest import dump_manifest, persona_entry
from loom_pipeline.formats.previously.tree import Tree, build_tree
from loom_pipeline.story.corpus import Corpus

__all__ = ["FORMAT", "Tree", "build_tree", "dump_manifest", "persona_entry"]


def _write(data: ExportData) -> Files:
    (corpus,) = data.corpora
    tree = build_tree(corpus)
    for notice in tree.notices:
        data.notify(notice)
    return tree.files


def _manifest(stories: Sequence[tuple[Corpus, Sequence[str]]]) -> str:
    return dump_manifest({corpus.name: persona_entry(corpus, paths) for corpus, paths in stories})


FORMAT = ExportFormat(
    name="previously",
    description="The Previously memory tree: one slice for each session.",
    files=(
        *("episodic/current-previously.md", "episodic/strands.json", "episodic/timeline.md"),
        *("episodic/timeline/index.json", "user/profile.md", "evolution/direction.md"),
    ),
    write=_write,
    is_default=True,
    index=StoryIndex("manifest.json", _manifest),
)
