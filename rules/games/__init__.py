"""One package per game, listed in `registry`."""
