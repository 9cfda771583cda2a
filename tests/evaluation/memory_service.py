"""A memory service on loopback, in the protocol that `--system URL` speaks."""

import json
import re
import threading
from collections import defaultdict
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def words(text):
    return set(re.findall(r"\w{3,}", text.lower()))


class WordStore:
    """Keeps every message, and ranks by shared words. Subclasses break it."""

    def __init__(self):
        self.messages = []

    def add(self, messages):
        self.messages += messages

    def search(self, query, k):
        asked = words(query)
        ranked = sorted(self.messages, key=lambda each: -len(asked & words(each["content"])))
        return [{"content": each["content"], "created_at": each.get("timestamp")} for each in ranked[:k]]


class Service:
    def __init__(self, make_store=WordStore):
        self.stores = defaultdict(make_store)
        self.requests = []
        self.keys = set()
        # Given the route and the request. It may return a status and a body to send instead.
        self.intercept = lambda route, request: None
        self._confirmed = set()

    def sent_to(self, route):
        return [request for each, request in self.requests if each == route]

    def answer(self, route, request):
        self.requests.append((route, request))
        if fault := self.intercept(route, request):
            return fault
        store = self.stores[request["user_id"]]
        if route == "/search":
            found = store.search(request["query"], request["top_k"])
            return 200, {"data": [{"id": str(place), **each} for place, each in enumerate(found)]}
        if route != "/add":
            return 404, {"detail": "Not Found"}
        if request["request_id"] not in self._confirmed:
            store.add(request["messages"])
            self._confirmed.add(request["request_id"])
        return 200, {"success": True, **{key: request[key] for key in request.keys() - {"messages"}}}

    @contextmanager
    def running(self):
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                service.keys.add(self.headers["authorization"])
                request = json.loads(self.rfile.read(int(self.headers["content-length"])))
                status, body = service.answer(self.path, request)
                # The client may have timed out and gone.
                with suppress(ConnectionError):
                    self.send_response(status)
                    self.end_headers()
                    self.wfile.write(json.dumps(body).encode())

            def log_message(self, *arguments): ...

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        with Server(("127.0.0.1", 0), Handler) as server:
            self.url = f"http://127.0.0.1:{server.server_port}"
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            try:
                yield self
            finally:
                server.shutdown()
