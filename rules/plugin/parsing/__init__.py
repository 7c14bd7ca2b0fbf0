"""Reads what people type into values that the rules can use."""
