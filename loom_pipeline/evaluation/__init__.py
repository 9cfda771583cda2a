"""Baselines, scoring and the dataset card."""
