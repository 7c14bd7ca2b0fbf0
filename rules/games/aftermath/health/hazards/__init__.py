"""Acid, disease, fire, infection, poison and water."""
