"""Write the Previously kernel's memory tree."""

from loom_pipeline.formats.previously.manifest import dump_manifest, persona_entry
from loom_pipeline.formats.previously.tree import Tree, build_tree

__all__ = ["Tree", "build_tree", "dump_manifest", "persona_entry"]
