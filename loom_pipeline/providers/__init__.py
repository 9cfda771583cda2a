"""Model access: one async protocol, wrapped by retries, the budget and stored replies."""
