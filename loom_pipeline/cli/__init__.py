"""The `loom` command. Commands import their work lazily, so that start-up stays quick."""
