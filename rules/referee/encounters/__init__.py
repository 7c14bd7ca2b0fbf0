"""Encounters: who is in them, whose turn it is, and what they do to each other."""

from rules.referee.encounters import controls

__all__ = ["controls"]  # importing it registers the buttons
