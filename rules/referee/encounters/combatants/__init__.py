"""Who is in an encounter, and where their sheets come from."""
