"""Painting a view of a map. These modules load pillow, and run off the event loop."""
