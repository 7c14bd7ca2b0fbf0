"""A sixth game, to prove that a game needs nothing of shared code but a line in the registry."""
