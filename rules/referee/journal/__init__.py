"""The record of what happened, and taking it back."""
