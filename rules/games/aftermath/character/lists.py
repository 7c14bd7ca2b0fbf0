"""The named things that ship as data."""

from fractions import Fraction
from typing import Literal

from pydantic import Field

from rules.data import NamedRow, load_catalog
from rules.games.aftermath import PACKAGE
from rules.names import Catalog
from rules.plugin.combat.armoury import Gear
from rules.plugin.contract.stats import Stat, Stock
from rules.plugin.contract.turns import Action
from rules.plugin.model.sheet import Value
from rules.plugin.parsing.modifiers import NamedModifier


class ListedStat(Stat):
    combat: bool = Field(default=False, exclude=True)
    cerebral: bool = False
    """Whether a load leaves it unhindered."""
    manual: bool = Field(default=False, exclude=True)
    """Whether it calls on the favoured hand."""
    strenuous: bool = Field(default=False, exclude=True)
    """Whether a rolling deck hinders it."""
    opposed_by: str = Field(default="", exclude=True)
    """The attribute whose CST an opponent rolls, if not the same skill."""
    talent: str = ""
    attribute: str = ""
    talent_is_bcs: bool = Field(default=False, exclude=True)
    """Whether the talent stands in undivided."""


class Kit(Gear):
    numbers: dict[str, Value] = Field(default_factory=dict)
    ours: bool = Field(default=False, exclude=True)


class ListedModifier(NamedModifier):
    only: Literal["", "melee", "missile", "save"] = ""
    suggested: tuple[str, ...] = Field(default=(), exclude=True)
    """The kinds of attack whose menus offer it."""


class TimedAction(Action):
    engaged: str = ""
    pace: Fraction = Fraction()
    """For a way of moving, its multiple of the BMA."""
    running: bool = Field(default=False, exclude=True)
    """Whether its first phase is at half that pace."""


class Terrain(NamedRow):
    percent: int


class Material(NamedRow):
    factor: int
    proof: bool = False
    """Whether it stops anything short of a heavy weapon."""


class Mass(NamedRow):
    column: int = Field(exclude=True)


class Bulk(NamedRow):
    enc: tuple[str, ...]
    """For each mass, lightest first."""


class Lock(NamedRow):
    strength: int
    skill: str = ""
    complexity: int = 0
    digits: int = 0


class NamedStance(NamedRow):
    sets: dict[str, str] = Field(exclude=True)
    """The fields of `Stance` that it changes."""


ACTIONS = load_catalog(PACKAGE, "data/actions.toml", "action", TimedAction)
STANCES = load_catalog(PACKAGE, "data/actions.toml", "stance", NamedStance)
BULKS = load_catalog(PACKAGE, "data/things.toml", "bulk", Bulk)
MASSES = load_catalog(PACKAGE, "data/things.toml", "mass", Mass)
MATERIALS = load_catalog(PACKAGE, "data/things.toml", "material", Material)
LOCKS = load_catalog(PACKAGE, "data/things.toml", "lock", Lock)
TERRAIN = load_catalog(PACKAGE, "data/circumstances.toml", "terrain", Terrain)
STATS = load_catalog(PACKAGE, "data/stats.toml", "stat", ListedStat)
KIT = load_catalog(PACKAGE, "data/gear.toml", "item", Kit)
STOCK = load_catalog(PACKAGE, "data/stock.toml", "stock_character", Stock)
PARTY = load_catalog(PACKAGE, "data/stock.toml", "survivor", Stock)
MODIFIERS = load_catalog(PACKAGE, "data/modifiers.toml", "modifier", ListedModifier)

ATTRIBUTES = Catalog("attribute", (stat for stat in STATS if stat.group == "Attributes"))
TALENTS = Catalog("talent", (stat for stat in STATS if stat.group == "Talents"))
SKILLS = Catalog("skill", (stat for stat in STATS if stat.group == "Skills"))
MENTAL = ("WT", "WL")
PHYSICAL = ("STR", "DFT", "SPD", "HLH")
OFF_HAND = "Off-hand Dexterity"
