"""Guided creation: a game's steps as private buttons, menus and forms."""
