"""Moving on the map: finding a way, declaring it, and taking it."""
