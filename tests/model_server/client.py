"""Run test code against a server through Loom's real connection."""

import asyncio
import tempfile
from pathlib import Path

from loom_pipeline.providers.budget import Budget
from loom_pipeline.providers.choice import ProviderFlags, choose_provider
from loom_pipeline.providers.connection import open_model


def choice_for(server, **flags):
    defaults = {"provider": "compatible", "model": "stand-in", "base_url": server.url}
    return choose_provider(ProviderFlags(**defaults | flags))


def ask(server, work, *, choice=None, budget=None, may_start=None):
    """The result of `await work(model)`."""

    async def run(budget):
        async with open_model(choice or choice_for(server), budget, may_start=may_start) as model:
            return await work(model)

    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(run(budget or Budget.create(Path(folder) / "budget", 1.0, 32)))
