"""Every use of a name that is private to Dagster. This package is why Dagster is pinned exactly."""
