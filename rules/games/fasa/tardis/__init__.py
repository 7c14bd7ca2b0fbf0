"""The campaign's TARDIS: its sheet, its jumps, and its upkeep."""
