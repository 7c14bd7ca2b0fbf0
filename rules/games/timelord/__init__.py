"""Time Lord (1991)."""
