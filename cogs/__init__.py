"""Slash commands, controls and autocomplete: everything between Discord and the referee."""

from cogs.tree import setup

__all__ = ["setup"]
