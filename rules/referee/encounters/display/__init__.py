"""What an encounter shows: the tracker, each turn's prompt and its controls."""
