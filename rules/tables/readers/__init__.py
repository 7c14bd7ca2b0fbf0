"""Reads a gamemaster's table from whatever they already have. Each reader makes a `Draft`."""
