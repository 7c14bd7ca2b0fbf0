"""Timemaster (Pacesetter, 1984)."""

PACKAGE = __name__
"""Where the game's `data` folder is."""
