"""Colours. The picture is opaque and has its own frame, so it reads alike in either theme."""

from collections.abc import Mapping

from rules.maps.layout import Look

FRAME, RULER = "#20242e", "#f2f4f8"
FLOOR, GRID_LINE, CELL_NAME = "#f3eee2", "#00000038", "#7d786c"
WALL, WALL_EDGE = "#566073", "#39414f"
DOOR, DOOR_EDGE = "#c9772b", "#5e3410"
COVER, COVER_EDGE = "#cdb07c", "#7a6135"
HALO, GRID_HALO = "#ffffffb0", "#ffffff38"
"""Behind a line, so that it shows on a dark painting."""
INK, PAPER = "#1b1e26", "#ffffff"
FRIEND, FOE, FALLEN = "#1560d4", "#cf2a27", "#6f747e"
UP, SECRET = "#ffc400", "#8a2be2"
REACH, UNKNOWN = "#19c37d", "#14171e"

TERRAIN: Mapping[Look, tuple[str, str]] = {
    "trees": ("#cfe3b4", "#5f9a4c"),
    "forest": ("#93bd80", "#356b34"),
    "water": ("#b2d8ef", "#5a9fcb"),
    "marsh": ("#b9d3c4", "#557f6c"),
    "rubble": ("#ddd3c0", "#978a72"),
    "sand": ("#f2dfa7", "#c5a654"),
    "building": ("#d3cdd6", "#8a8293"),
    "hazard": ("#f0bfa8", "#c2603a"),
}
"""The ground, and the pattern on it."""
