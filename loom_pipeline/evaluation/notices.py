"""What a reader of a score should know before trusting it."""

import logging
from collections.abc import Iterator

log = logging.getLogger(__name__)


class Notices:
    """Each is logged at once, and kept for the summary and the report."""

    def __init__(self) -> None:
        self._by_topic: dict[str, str] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_topic.values())

    def add(self, message: str, topic: str = "") -> None:
        """Only the first on a topic is given."""
        if (key := topic or message) not in self._by_topic:
            log.warning("%s", message)
            self._by_topic[key] = message
