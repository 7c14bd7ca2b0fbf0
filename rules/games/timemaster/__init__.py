"""Timemaster (Pacesetter, 1984)."""
