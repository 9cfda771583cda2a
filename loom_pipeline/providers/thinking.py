"""A reply's thoughts: taken out of its text, and counted, wherever the server put them."""

from dataclasses import replace

from loom_pipeline.providers.json_text import is_all_json
from loom_pipeline.providers.protocol import Request
from loom_pipeline.providers.tokens import estimate_tokens, most_tokens
from loom_pipeline.providers.wire import Completion, Tokens
from loom_pipeline.thoughts import split_thoughts

# A server may count a few tokens of its chat template as output.
_TEMPLATE_TOKENS = 50


def separate_thoughts(completion: Completion, request: Request) -> Completion:
    thoughts, text = split_thoughts(completion.text)
    thoughts = "\n".join(filter(None, [completion.reasoning, thoughts]))
    if request.schema is not None and not request.verbatim:
        if completion.ending == "whole" and not text.strip() and is_all_json(completion.reasoning):
            # LM Studio can file a reply that follows a schema under reasoning.
            thoughts, text = "", completion.reasoning
        elif completion.ending == "length" and not thoughts and _is_long_prose(text, request):
            # The thoughts of a model that writes only the closing tag, cut before that tag.
            thoughts, text = text, ""
    return replace(completion, text=text, reasoning=thoughts)


def count_thinking(completion: Completion, tokens: Tokens | None, limit: int) -> int:
    """The output tokens that went on thoughts, shown or hidden."""
    answer = completion.text + "".join(map(str, completion.tool_calls))
    if completion.ending == "length" and not answer.strip():
        return limit
    if tokens is None:
        return estimate_tokens(completion.reasoning)
    if tokens.thinking:
        return tokens.thinking
    if completion.reasoning or tokens.output > most_tokens(answer) + _TEMPLATE_TOKENS:
        return max(tokens.output - estimate_tokens(answer), estimate_tokens(completion.reasoning))
    return 0


def _is_long_prose(text: str, request: Request) -> bool:
    return estimate_tokens(text) > request.max_tokens / 2 and not text.lstrip().startswith(("{", "[", "`"))
