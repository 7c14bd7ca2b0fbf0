"""`/table` and `/generate`."""
