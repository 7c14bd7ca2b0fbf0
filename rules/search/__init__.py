"""Finding things by everyday words, with no network. It knows no game."""
