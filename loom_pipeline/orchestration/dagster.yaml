telemetry:
  enabled: false

# The popup that asks for an email address on the first visit.
nux:
  enabled: false

# Loom reports through events. Capturing stdout would start two more processes for each run.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager

concurrency:
  runs:
    tag_concurrency_limits:
      # A second run of a story would only wait for the first one's lock.
      - key: loom/story
        value: {applyLimitPerUniqueValue: true}
        limit: 1
