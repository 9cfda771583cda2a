# For the Dagster home of a cluster. See docs/cluster.md.
storage:
  postgres:
    postgres_url:
      env: LOOM_POSTGRES_URL

telemetry:
  enabled: false

# The popup that asks for an email address on the first visit.
nux:
  enabled: false

# Keeps the schedule's logs. Runs report through events: capturing their stdout would take two more processes.
compute_logs:
  module: loom_pipeline.orchestration.internals.tick_logs
  class: TickLogs

concurrency:
  runs:
    tag_concurrency_limits:
      # A second run of a story would only wait for the first one's lock.
      - key: loom/story
        value: {applyLimitPerUniqueValue: true}
        limit: 1
