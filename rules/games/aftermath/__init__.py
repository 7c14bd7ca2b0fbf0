"""Aftermath! (Fantasy Games Unlimited)."""
