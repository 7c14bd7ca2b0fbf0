"""`/odds`. Each question is read in a turn at the server's file, then worked out off the event loop."""
