"""A request as the stand-in received it, in either protocol."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Prompt:
    system: str
    messages: list[dict]
    path: str = "/v1/chat/completions"
    body: dict = field(default_factory=dict)
    # Names are in lower case.
    headers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, path, headers, body):
        messages = [{"role": each["role"], "content": _text(each["content"])} for each in body["messages"]]
        system = [_text(body["system"])] if "system" in body else []
        system += [message["content"] for message in messages if message["role"] == "system"]
        chat = [message for message in messages if message["role"] != "system"]
        return cls("\n".join(system), chat, path, body, headers)

    @property
    def user_text(self):
        """The first user message. Later ones are re-asks, or the turns of a replay."""
        return next((message["content"] for message in self.messages if message["role"] == "user"), "")

    @property
    def text(self):
        return "\n".join([self.system, *(message["content"] for message in self.messages)])

    @property
    def max_tokens(self):
        return self.body.get("max_tokens") or self.body.get("max_completion_tokens") or 8192

    @property
    def is_anthropic(self):
        return self.path.endswith("/messages")


def _text(content):
    return content if isinstance(content, str) else "".join(block["text"] for block in content)
