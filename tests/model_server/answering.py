"""What the stand-in says, and how each protocol wraps it."""

import pkgutil
from functools import cache
from importlib import import_module

from loom_pipeline.hashing import seeded_random
from tests.model_server import replies

OPENINGS = ("I see.", "Thanks for telling me.", "That makes sense.", "Noted.", "Good to know.", "Right.")
FOLLOW_UPS = (
    "How do you feel about it?",
    "What is on your mind most?",
    "Tell me more, if you like.",
    "What would help with that?",
    "Is there a part you want to think through?",
    "Where would you like to go from here?",
)


def reply_text(prompt):
    """The reply of the module that knows this prompt, else small talk, as from an agent under replay."""
    for module in _reply_modules():
        if (text := module.reply(prompt)) is not None:
            return text
    draw = seeded_random(prompt.text)
    return f"{draw.choice(OPENINGS)} {draw.choice(FOLLOW_UPS)}"


def openai_body(prompt, text, fault, tokens):
    finish = fault.finish_reason or ("length" if fault.truncated else "stop")
    message = {"role": "assistant", "content": text} | fault.message
    return {
        "id": "stand-in",
        "object": "chat.completion",
        "model": prompt.body.get("model"),
        "system_fingerprint": "stand-in",
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {
            "prompt_tokens": tokens.input,
            "completion_tokens": tokens.output,
            "total_tokens": tokens.input + tokens.output,
            "prompt_tokens_details": {"cached_tokens": tokens.cached},
            "prompt_cache_hit_tokens": tokens.cached,
            "prompt_cache_miss_tokens": tokens.input - tokens.cached,
        },
    }


def anthropic_body(prompt, text, fault, tokens):
    return {
        "id": "stand-in",
        "type": "message",
        "role": "assistant",
        "model": prompt.body.get("model"),
        "content": [{"type": "text", "text": text}],
        "stop_reason": fault.finish_reason or ("max_tokens" if fault.truncated else "end_turn"),
        "usage": {
            "input_tokens": tokens.input - tokens.cached,
            "cache_read_input_tokens": tokens.cached,
            "cache_creation_input_tokens": 0,
            "output_tokens": tokens.output,
        },
    }


@cache
def _reply_modules():
    names = sorted(module.name for module in pkgutil.iter_modules(replies.__path__))
    modules = [import_module(f"{replies.__name__}.{name}") for name in names]
    return [module for module in modules if hasattr(module, "reply")]
