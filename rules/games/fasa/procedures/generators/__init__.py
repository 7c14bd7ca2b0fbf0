"""Worlds, civilisations, creatures and people."""
