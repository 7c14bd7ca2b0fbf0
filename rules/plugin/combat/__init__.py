"""Combat rules that every game shares."""
