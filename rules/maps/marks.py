"""The things that can be drawn on a map, by name."""

from collections.abc import Iterable

from rules.data import NamedRow
from rules.errors import Refusal
from rules.maps.cells import Cell
from rules.maps.layout import COVER, DOOR, MAX_LABEL, MAX_LABELS, OPEN, OPEN_DOOR, WALL, Layout, Terrain
from rules.names import Catalog
from rules.text import quote


class Feature(NamedRow):
    mark: str


FLOOR = Feature(name="floor", aliases=("erase", "clear", "empty", "nothing", "none", "open", "easy"), mark=OPEN)
FEATURES = (
    Feature(name="wall", aliases=("walls", "pillar"), mark=WALL),
    Feature(name="door", aliases=("doors", "closed door"), mark=DOOR),
    Feature(name="open door", aliases=("doorway",), mark=OPEN_DOOR),
    Feature(name="cover", aliases=("low cover", "low wall", "crate", "furniture"), mark=COVER),
    FLOOR,
)


def drawable(terrains: Iterable[Terrain], *more: Feature) -> Catalog[Feature | Terrain]:
    return Catalog("thing to draw", [*FEATURES, *more, *terrains])


def mark_for(layout: Layout, name: str, terrains: Iterable[Terrain]) -> str:
    return mark_of(layout, drawable(terrains).find(name))


def mark_of(layout: Layout, thing: Feature | Terrain) -> str:
    return thing.mark if isinstance(thing, Feature) else layout.terrain_mark(thing.name)


def put_label(layout: Layout, cell: Cell, text: str) -> None:
    label = " ".join(text.split())
    if len(label) > MAX_LABEL:
        raise Refusal(f"The label {quote(label)} is too long. Shorten it to {MAX_LABEL} characters or fewer.")
    if len(layout.labels) >= MAX_LABELS and str(cell) not in layout.labels:
        raise Refusal(f"A map holds {MAX_LABELS} labels. Draw floor over one to make room.")
    layout.labels[str(cell)] = label
