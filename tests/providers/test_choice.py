from datetime import UTC, datetime

import pytest

from loom_pipeline.cli.provider_options import ModelFlags
from loom_pipeline.errors import InputError
from loom_pipeline.providers.addresses import endpoint, is_loopback
from loom_pipeline.providers.choice import ProviderFlags, choose_provider, replay_choice, require_key
from loom_pipeline.providers.prices import estimate_cost, is_off_peak

LOCAL = "http://127.0.0.1:8080/v1"


def choose(remembered=None, **flags):
    return choose_provider(ProviderFlags(**flags), remembered)


def test_the_default_is_deepseek_with_its_key_and_else_the_draft_writer(monkeypatch):
    monkeypatch.setenv("DEEPSEEK_API_KEY", " ")
    keyless = choose()
    assert keyless.is_draft and keyless.is_fallback
    assert not choose(provider="draft").is_fallback
    monkeypatch.setenv("DEEPSEEK_API_KEY", "sk-0123456789")
    assert (choose(keyless).provider, choose(keyless).model) == ("deepseek", "deepseek-flash")


def test_a_flag_beats_what_was_remembered_which_beats_the_environment(monkeypatch):
    remembered = choose(provider="compatible", model="remembered", base_url=LOCAL)
    for name, value in {"PROVIDER": "compatible", "MODEL": "exported", "BASE_URL": LOCAL}.items():
        monkeypatch.setenv(f"LOOM_{name}", value)
    assert choose().model == "exported"
    assert choose(remembered) == remembered
    assert choose(remembered, model="typed").model == "typed"


def test_nothing_meant_for_one_provider_carries_over_to_another(monkeypatch):
    remembered = choose(provider="compatible", model="m", base_url=LOCAL, price=(1, 2))
    monkeypatch.setenv("LOOM_PROVIDER", "compatible")
    monkeypatch.setenv("LOOM_BASE_URL", LOCAL)
    switched = choose(remembered, provider="DeepSeek")
    assert (switched.model, switched.base_url, switched.price) == ("deepseek-flash", None, None)


def test_a_price_is_remembered_only_for_its_host():
    remembered = choose(provider="compatible", model="m", base_url=LOCAL, price=(0, 0))
    assert choose(remembered, base_url="http://127.0.0.1:9090/v1").price == (0, 0)
    with pytest.raises(InputError, match="--price"):
        choose(remembered, base_url="https://models.invalid/v1")


def test_a_price_is_remembered_only_for_its_model():
    remembered = choose(provider="openai", model="small", price=(1, 2))
    assert choose(remembered, model="small").price == (1, 2)
    with pytest.raises(InputError, match="--price"):
        choose(remembered, model="large")


def test_a_remembered_model_needs_its_key_and_never_becomes_the_draft_writer():
    choice = choose(choose(provider="deepseek"))
    with pytest.raises(InputError, match="DEEPSEEK_API_KEY is not set"):
        require_key(choice)


@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        ({"provider": "openai", "model": "m"}, "--price.* gpt-6-luna"),
        ({"provider": "anthropic", "model": "m"}, "--price"),
        ({"provider": "compatible"}, "--base-url .* and --model"),
        ({"provider": "compatible", "model": "m", "base_url": "http://127.0.0.1.example/v1"}, "--price"),
        ({"provider": "compatible", "model": "m", "base_url": "localhost:8080"}, "http or https URL"),
        ({"provider": "compatible", "model": "m", "base_url": "http://localhost:port"}, "http or https URL"),
        ({"provider": "deepseek", "model": "deepseek-chat"}, "deepseek-flash, .*deepseek-v4-pro"),
        ({"provider": "deepsek"}, "Did you mean deepseek"),
        ({"provider": "replay"}, "No provider"),
        ({"base_url": LOCAL}, "--provider"),
    ],
)
def test_an_incomplete_choice_says_what_to_add(flags, remedy):
    with pytest.raises(InputError, match=remedy):
        choose(**flags)


def test_replay_names_its_own_flags():
    with pytest.raises(InputError, match="--replay-model"):
        replay_choice(LOCAL, None, None)


@pytest.mark.parametrize("typed", ["1", "1,2,3", "a,b", "-1,2", "nan,1", "1,inf", ""])
def test_a_bad_price_is_refused(typed):
    with pytest.raises(InputError, match="--price takes"):
        ModelFlags(price=typed).provider_flags()


def test_a_price_is_read_as_people_type_it():
    assert ModelFlags(price=" $0.30, $1.2").provider_flags().price == (0.3, 1.2)


@pytest.mark.parametrize("typed", [LOCAL, f" {LOCAL}/ ", f"{LOCAL}/chat/completions", f"{LOCAL}/messages"])
def test_a_pasted_url_gives_the_same_endpoints(typed):
    url = choose(provider="compatible", model="m", base_url=typed).server_url
    assert endpoint(url, "/chat/completions") == f"{LOCAL}/chat/completions"
    assert endpoint(url, "/v1/messages") == f"{LOCAL}/messages"


def test_only_this_machine_is_loopback():
    hosts = ["localhost", "127.8.0.1", "[::1]", "0.0.0.0", "localhost.example", "192.0.2.1"]
    assert [is_loopback(f"http://{host}:1/v1") for host in hosts] == [True] * 4 + [False] * 2


@pytest.mark.parametrize(
    ("moment", "expected"),
    [
        ("2026-12-08T00:59:59+00:00", True),
        ("2026-12-08T01:00:00+00:00", False),
        ("2026-12-08T03:59:59+00:00", False),
        ("2026-12-08T04:00:00+00:00", True),
        ("2026-12-08T06:00:00+00:00", False),
        ("2026-12-08T10:00:00+00:00", True),
        ("2026-12-08T09:30:00+08:00", False),
        ("2026-12-06T18:00:00-08:00", False),  # Sunday there, Monday in Beijing
        ("2026-12-12T02:00:00+00:00", True),  # Saturday
        ("2026-10-06T02:00:00+00:00", True),  # National Day week
        ("2027-02-08T02:00:00+00:00", True),  # Spring Festival
        ("2030-10-01T02:00:00+00:00", True),
    ],
)
def test_off_peak_hours(moment, expected):
    assert is_off_peak(datetime.fromisoformat(moment)) is expected


def test_estimates_follow_the_table_or_the_given_price():
    peak, night = datetime(2026, 12, 8, 2, tzinfo=UTC), datetime(2026, 12, 8, 20, tzinfo=UTC)
    expected = [
        (choose(provider="deepseek"), 2.70, 1.35),
        (choose(provider="deepseek", model="deepseek-v4-pro"), 9.24, 4.62),
        (choose(provider="deepseek", price=(1, 2)), 5, 5),
        (choose(provider="compatible", model="deepseek-flash", base_url=LOCAL), 0, 0),
        (choose(), 0, 0),
    ]
    for choice, *costs in expected:
        assert [estimate_cost(choice, 10**6, 2 * 10**6, at) for at in (peak, night)] == costs
