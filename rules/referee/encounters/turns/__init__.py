"""Rounds and turns, live or by post."""
