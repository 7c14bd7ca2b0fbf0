"""`/card`, and what the Time Deck adds to contests and adventures."""
