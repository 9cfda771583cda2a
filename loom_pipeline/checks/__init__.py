"""Pure checks on sessions, questions and datasets. None calls a model."""
