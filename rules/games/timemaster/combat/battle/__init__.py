"""Battles between counters."""
