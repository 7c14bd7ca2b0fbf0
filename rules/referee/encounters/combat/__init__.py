"""Attacks and actions: where people stand, what is on offer, and carrying it out."""
