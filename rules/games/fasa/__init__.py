"""The Doctor Who Role Playing Game (FASA, 1985)."""

PACKAGE = __name__
"""Where the game's `data` folder is."""
