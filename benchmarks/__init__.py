"""Measures of speed. `scripts/benchmark` runs them."""
