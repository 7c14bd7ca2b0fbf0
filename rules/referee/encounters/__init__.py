"""Encounters: who is in them, whose turn it is, and what they do to each other."""
