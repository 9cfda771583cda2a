"""Run the stand-in: python -m tests.model_server --port 8000 [--latency SECONDS]"""

import argparse
import asyncio
import sys
from contextlib import suppress

from tests.model_server import ModelServer


async def serve(port, latency):
    server = ModelServer(latency, keep_requests=False)
    try:
        listener = await server.listen(port)
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot listen on port {port}: {error}")
    print(server.url, flush=True)
    await listener.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Answer Loom's requests without a model. Prints its URL.")
    parser.add_argument("--port", type=int, required=True, help="0 takes any free port")
    parser.add_argument("--latency", type=float, default=0.0, help="seconds that each call takes")
    arguments = parser.parse_args()
    with suppress(KeyboardInterrupt):
        asyncio.run(serve(arguments.port, arguments.latency))
