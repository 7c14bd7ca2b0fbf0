"""What every cog uses to read an interaction and answer it."""
