"""Turns, attacks and defences."""
