"""Items, the party's stash, what a fight leaves behind, and counters."""
