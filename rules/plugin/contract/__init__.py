"""What a game implements."""
