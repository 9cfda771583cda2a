"""`loom new`: a model authors a story bible from one sentence. Code chooses every date."""
