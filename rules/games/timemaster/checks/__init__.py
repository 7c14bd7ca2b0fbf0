"""Skill checks and saves."""
