"""Questions and gold answers, computed or model-written."""
