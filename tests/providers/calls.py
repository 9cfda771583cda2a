"""Small requests, and ways to send them to the stand-in."""

import asyncio
from dataclasses import replace

from loom_pipeline.providers.protocol import Message, Request
from tests.model_server.client import ask

HELLO = Request("greeting", "Be brief.", (Message("user", "Hello there."),), max_tokens=200)
WANTS_JSON = replace(HELLO, schema={"type": "object", "properties": {"word": {"type": "string"}}})


def send(server, request=HELLO, **options):
    return ask(server, lambda model: model.complete(request), **options)


def send_many(server, count, request=HELLO, **options):
    """Each request's reply or error."""

    async def all_at_once(model):
        return await asyncio.gather(*(model.complete(request) for _ in range(count)), return_exceptions=True)

    return ask(server, all_at_once, **options)
