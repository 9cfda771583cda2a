"""The stand-in's HTTP side: asyncio with keep-alive, so that hundreds of waiting requests cost nothing."""

import asyncio
import json
import math
import threading
import time
import traceback
from contextlib import contextmanager, suppress
from dataclasses import asdict

from tests.model_server.answering import anthropic_body, openai_body, reply_text
from tests.model_server.faults import Fault
from tests.model_server.meter import Meter
from tests.model_server.prompt import Prompt

CHAT_PATHS = ("/v1/chat/completions", "/chat/completions", "/v1/messages")
KEEP_ALIVE_SECONDS = 0.05


class ModelServer:
    def __init__(self, latency=0.0, keep_requests=True, tls=None):
        self.latency = latency
        self.port = 0
        self.requests = []
        # Takes the prompt and the reply's text. Returns None to let it pass, other text, or a `Fault`.
        self.intercept = lambda prompt, text: None
        self._keep_requests = keep_requests
        self._tls = tls
        self._meter = Meter()

    @property
    def url(self):
        return f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}/v1"

    @property
    def flags(self):
        """What points a `loom` command at this server."""
        return ["--provider", "compatible", "--base-url", self.url, "--model", "stand-in"]

    @property
    def stats(self):
        return self._meter.stats

    def script(self, *outcomes):
        """Give the next requests these outcomes, in order, and later ones their usual replies."""
        remaining = iter(outcomes)
        self.intercept = lambda prompt, text: next(remaining, None)

    async def listen(self, port=0):
        """By default on the port that it last had, as a server does that restarts."""
        listener = await asyncio.start_server(
            self._serve, "127.0.0.1", port or self.port, backlog=2048, ssl=self._tls
        )
        self.port = listener.sockets[0].getsockname()[1]
        return listener

    @contextmanager
    def in_background(self):
        """Serve from a thread, so that both the test and its subprocesses can reach it."""
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            loop = runner.get_loop()
            listener = loop.run_until_complete(self.listen())
            thread = threading.Thread(target=loop.run_forever, daemon=True)
            thread.start()
            try:
                yield self
            finally:
                loop.call_soon_threadsafe(loop.stop)
                thread.join()
                listener.close()

    async def _serve(self, reader, writer):
        gone = (ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError)
        with suppress(*gone):
            while True:
                await self._route(*await _read_request(reader), reader, writer)
        writer.close()

    async def _route(self, method, path, headers, content, reader, writer):
        if (method, path) == ("GET", "/stats"):
            return _respond(writer, 200, asdict(self.stats))
        if method != "POST" or path not in CHAT_PATHS:
            return _respond(writer, 404, _error(f"Nothing at {method} {path}"))
        try:
            prompt = Prompt.read(path, headers, json.loads(content))
        except (ValueError, KeyError, TypeError) as error:
            return _respond(writer, 400, _error(f"Not a chat request: {error!r}"))
        self._meter.begin()
        try:
            return await self._answer(prompt, reader, writer)
        finally:
            self._meter.end()

    async def _answer(self, prompt, reader, writer):
        arrived = time.monotonic()
        text, fault = self._decide(prompt)
        cached = self._meter.cached_tokens(prompt)
        if fault.keep_alive:
            writer.write(_head(fault.status, fault.headers | {"transfer-encoding": "chunked"}))
        due = math.inf if fault.hang else arrived + self.latency + fault.delay
        await _wait_until(due, reader, writer if fault.keep_alive else None)
        if fault.drop:
            raise ConnectionAbortedError
        body = self._body(prompt, text, fault, cached)
        if fault.keep_alive:
            writer.write(_chunk(b"\n" + _encode(body)) + _chunk(b""))
        else:
            _respond(writer, fault.status, body, fault.headers)

    def _decide(self, prompt):
        if self._keep_requests:
            self.requests.append(prompt)
        try:
            text = reply_text(prompt)
            outcome = self.intercept(prompt, text)
        except Exception:
            # A 400 is not retried, so a bug in a reply module or an intercept shows at once.
            traceback.print_exc()
            return "", Fault(status=400, body=_error(f"The stand-in failed: {traceback.format_exc(-1)}"))
        if isinstance(outcome, Fault):
            return outcome.spoil(text), outcome
        return (text if outcome is None else outcome), Fault()

    def _body(self, prompt, text, fault, cached):
        if fault.body is not None:
            return fault.body
        if fault.status != 200:
            return _error("The stand-in was told to fail")
        wrap = anthropic_body if prompt.is_anthropic else openai_body
        body = wrap(prompt, text, fault, self._meter.bill(prompt, cached, text))
        if fault.no_usage:
            del body["usage"]
        return body


async def _read_request(reader):
    start, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
    method, target, _ = start.split(" ", 2)
    headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    content = await reader.readexactly(int(headers.get("content-length", 0)))
    return method, target.partition("?")[0], headers, content


async def _wait_until(due, reader, blank_lines_to):
    """Wait, but notice a client that gives up: it no longer counts as in flight."""
    while (left := due - time.monotonic()) > 0:
        if blank_lines_to:
            blank_lines_to.write(_chunk(b"\n"))
        with suppress(TimeoutError):
            async with asyncio.timeout(min(left, KEEP_ALIVE_SECONDS if blank_lines_to else 60)):
                await reader.read(1)
            raise ConnectionResetError


def _respond(writer, status, body, headers=None):
    content = _encode(body)
    writer.write(_head(status, (headers or {}) | {"content-length": len(content)}) + content)


def _head(status, headers):
    fields = {"content-type": "application/json"} | headers
    lines = [f"HTTP/1.1 {status} Stand-in", *(f"{name}: {value}" for name, value in fields.items())]
    return "\r\n".join([*lines, "", ""]).encode()


def _chunk(content):
    return b"%x\r\n%b\r\n" % (len(content), content)


def _encode(body):
    return (body if isinstance(body, str) else json.dumps(body)).encode()


def _error(message):
    return {"error": {"message": message}}
