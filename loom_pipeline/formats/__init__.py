"""Reading and writing LoCoMo, LongMemEval and Previously."""
