"""The code location that `workspace.yaml` and `loom dev` load."""

from loom_pipeline.orchestration.location import load_definitions

defs = load_definitions()
