"""One module for each family of prompts, with `reply(prompt) -> str | None`. None means "not mine"."""
