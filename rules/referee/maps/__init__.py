"""The battle map: making it, standing fighters on it, and showing it."""
