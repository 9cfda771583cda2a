"""The draft writer: sessions from seeded rules, with no model and no key."""

# Raise it whenever a rule or a phrase changes: stored sessions then go stale.
DRAFT_VERSION = 3
