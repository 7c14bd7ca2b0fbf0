"""One attack, from what was asked for to the Wounds that it does."""
