"""The Time Deck, which works in a campaign of any game."""
