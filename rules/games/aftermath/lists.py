"""The named things that ship as data."""

from typing import Literal

from pydantic import Field

from rules.data import NamedRow, load_catalog
from rules.names import Catalog
from rules.plugin.modifiers import NamedModifier
from rules.plugin.sheet import Value
from rules.plugin.stats import Gear, Stat, Stock


class Figure(Stat):
    combat: bool = False
    cerebral: bool = False
    """Whether a load leaves it unhindered."""
    talent: str = ""
    attribute: str = ""
    talent_is_bcs: bool = False
    """Whether the talent stands in undivided."""


class Kit(Gear):
    numbers: dict[str, Value] = Field(default_factory=dict)
    ours: bool = False


class Situation(NamedModifier):
    only: Literal["", "melee", "missile"] = ""


class Factor(NamedRow):
    value: int
    proof: bool = False
    """Whether a material stops anything short of a heavy weapon."""


class Bulk(NamedRow):
    enc: tuple[str, ...]
    """For each mass, lightest first."""


class Lock(NamedRow):
    strength: int
    skill: str = ""
    complexity: int = 0
    digits: int = 0


BULKS = load_catalog(__package__, "data/things.toml", "bulk", Bulk)
MASSES = load_catalog(__package__, "data/things.toml", "mass", Factor)
MATERIALS = load_catalog(__package__, "data/things.toml", "material", Factor)
LOCKS = load_catalog(__package__, "data/things.toml", "lock", Lock)
TERRAIN = load_catalog(__package__, "data/terrain.toml", "terrain", Factor)
STATS = load_catalog(__package__, "data/stats.toml", "stat", Figure)
KIT = load_catalog(__package__, "data/gear.toml", "item", Kit)
STOCK = load_catalog(__package__, "data/stock.toml", "stock_character", Stock)
PARTY = load_catalog(__package__, "data/stock.toml", "survivor", Stock)
MODIFIERS = load_catalog(__package__, "data/modifiers.toml", "modifier", Situation)

ATTRIBUTES = Catalog("attribute", (stat for stat in STATS if stat.group == "Attributes"))
TALENTS = Catalog("talent", (stat for stat in STATS if stat.group == "Talents"))
SKILLS = Catalog("skill", (stat for stat in STATS if stat.group == "Skills"))
MENTAL = ("WT", "WL")
PHYSICAL = ("STR", "DFT", "SPD", "HLH")
OFF_HAND = "Off-hand Dexterity"
