"""Ghosts of Gallifrey."""

PACKAGE = __name__
"""Where the game's `data` folder is."""
