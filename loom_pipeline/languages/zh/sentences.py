"""Chinese sentences. A Latin full stop ends none within a number, or after a Latin word such as "Dr."."""

import re

from loom_pipeline.languages.sentences import Sentences

RULES = Sentences(re.compile(r"(?:[。！？!?]+|(?<![A-Za-z.])\.++(?!\d))[”’）」』]*|\n"))
