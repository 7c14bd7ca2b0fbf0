"""The Doctor Who Role Playing Game (FASA, 1985)."""
