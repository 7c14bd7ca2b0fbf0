"""Aftermath! (Fantasy Games Unlimited)."""

PACKAGE = __name__
"""Where the game's `data` folder is."""
