"""The buttons and menus of a turn, and what answers them."""
