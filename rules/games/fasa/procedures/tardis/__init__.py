"""The TARDIS: its sheet, flight and upkeep."""
