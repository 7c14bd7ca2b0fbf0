"""Ghosts of Gallifrey."""
