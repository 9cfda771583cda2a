"""Errors that a user is meant to read. Each message names the cause and what to do."""


class LoomError(Exception):
    """A gate, a provider or the machine failed."""

    exit_code = 1


class InputError(LoomError):
    """A file, flag or setting is wrong."""

    exit_code = 2


class ProviderError(LoomError):
    """One request failed for good. Other requests may still succeed."""


class ProviderUnusable(ProviderError):
    """No request can succeed: a bad key, an empty balance, an unknown model or no server."""


class InvalidReply(ProviderError):
    """The model answered, but still wrongly after its corrective re-asks."""


class RunStopped(LoomError):
    """No further call may start. All that was paid for is kept."""

    exit_code = 3


class BudgetReached(RunStopped):
    """The next call might take spending past `--max-cost`."""


class PeakHoursBegan(RunStopped):
    """An off-peak run reached the provider's peak hours."""
