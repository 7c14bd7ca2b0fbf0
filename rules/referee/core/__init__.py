"""One command's trip: its session, storage, replies and controls."""
