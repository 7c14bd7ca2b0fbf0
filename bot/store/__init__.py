"""One SQLite file for each server, behind the referee's `Store` protocol."""
