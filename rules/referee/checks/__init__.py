"""Dice rolls, skill checks and saves, and a book's own procedures."""
