"""Damage, conditions and recovery."""
