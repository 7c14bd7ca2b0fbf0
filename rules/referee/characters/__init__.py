"""Making, reading, changing and healing characters."""
