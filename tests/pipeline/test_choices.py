"""One --price serves both the writer and the agent. Nothing here connects to a server."""

import pytest

from loom_pipeline.errors import InputError
from loom_pipeline.pipeline.choices import Remembered, StoryFlags, resolve_choices
from loom_pipeline.providers.choice import ProviderFlags
from loom_pipeline.story.bible import SettingChoices

REMOTE = {"replay_url": "https://agent.example/v1", "replay_model": "agent"}


def choose(after=None, provider=None, price=None, **replay):
    flags = StoryFlags(provider=ProviderFlags(provider=provider, price=price), **replay)
    earlier = after.remembered if after else Remembered(name="life", bible_path="life/story.yaml")
    return resolve_choices(flags, earlier, SettingChoices())


def test_a_free_remote_agent_does_not_make_deepseek_free():
    chosen = choose(provider="deepseek", price=(0, 0), **REMOTE)
    assert (chosen.provider.price, chosen.replay.price) == (None, (0, 0))


def test_a_remembered_agent_takes_a_new_price_only_if_the_writer_has_no_use_for_it():
    first = choose(price=(1, 2), **REMOTE)
    assert choose(first, price=(3, 4)).replay.price == (3, 4)
    assert choose(first, provider="deepseek", price=(3, 4)).replay.price == (1, 2)


@pytest.mark.parametrize("change", [{"replay_url": "https://other.example/v1"}, {"replay_model": "larger"}])
def test_another_agent_needs_its_own_price(change):
    first = choose(price=(0, 0), **REMOTE)
    assert choose(first, **REMOTE).replay.price == (0, 0)
    with pytest.raises(InputError, match="--replay-price"):
        choose(first, **change)


def test_a_malformed_agent_url_is_bad_input():
    with pytest.raises(InputError, match="--replay-url must be"):
        choose(provider="deepseek", replay_url="http://[oops/v1", replay_model="agent")


def test_replay_price_is_the_agents_and_leaves_price_to_the_writer():
    flags = StoryFlags(
        provider=ProviderFlags(provider="deepseek", price=(1, 2)), replay_price=(3, 4), **REMOTE
    )
    first = resolve_choices(flags, Remembered(name="life", bible_path="life/story.yaml"), SettingChoices())
    assert (first.provider.price, first.replay.price) == ((1, 2), (3, 4))
    again = resolve_choices(StoryFlags(replay_price=(5, 6)), first.remembered, SettingChoices())
    assert (again.provider.price, again.replay.price) == ((1, 2), (5, 6))
    with pytest.raises(InputError, match="--replay-url"):
        resolve_choices(StoryFlags(replay_price=(5, 6), forget=True), first.remembered, SettingChoices())
