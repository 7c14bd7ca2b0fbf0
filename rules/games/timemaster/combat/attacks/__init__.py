"""One attack, from its strike number to what it does."""
