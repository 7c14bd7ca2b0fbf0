"""Grids, sight, paths and drawing. It knows no game, and loads shapely and pillow only once a map needs them."""
