"""The pipeline as Dagster assets. No other package imports Dagster."""
