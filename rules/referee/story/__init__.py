"""The campaign's story: what is said, who is met, the recap and the chronicle."""
