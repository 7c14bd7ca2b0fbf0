"""Dice: where faces come from, their notation, and exact odds."""
