"""The small maps that come with the bot. Each is a plan, and so fits any grid."""

from rules.data import NamedRow, load_catalog
from rules.maps.files.plan import read_plan
from rules.maps.files.reading import Wanted
from rules.maps.layout import Layout


class Shipped(NamedRow):
    plan: str

    def layout(self, wanted: Wanted) -> Layout:
        return read_plan(self.plan, wanted).layout


SHIPPED = load_catalog(__package__, "data/maps.toml", "map", Shipped)
