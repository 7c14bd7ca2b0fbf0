"""Time Lord (1991)."""

PACKAGE = __name__
"""Where the game's `data` folder is."""
