"""How large a bible may be. Each limit is far above real use, and only refuses runaway input."""

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_EVENTS = 50_000
MAX_YEARS = 200
MAX_DAY_OFFSET = 73_050
MAX_NESTING = 20
MAX_HYPOTHESES = 10
MAX_TURN_SPREAD = 0.9

# In characters.
MAX_NAME = 200
MAX_LINE = 2_000
MAX_PROSE = 100_000

# Years have four digits, and a session may fall on the day after its event, or later still in UTC.
FIRST_YEAR = 1000
LAST_YEAR = 9998
