"""A game, as shared code sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from rules.data import NamedRow, read_toml
from rules.names import Catalog
from rules.plugin.contract.cards import DeckRules
from rules.plugin.contract.checks import CheckRules
from rules.plugin.contract.combat import CombatRules
from rules.plugin.contract.conditions import Affliction
from rules.plugin.contract.creation import Creation
from rules.plugin.contract.generators import Generator
from rules.plugin.contract.house import HouseRules
from rules.plugin.contract.maps import MapRules
from rules.plugin.contract.offers import OfferRules
from rules.plugin.contract.procedures import Procedure
from rules.plugin.contract.recovery import AdvancementRules, RecoveryRules
from rules.plugin.contract.stats import SheetRules, Stock
from rules.plugin.contract.turns import TurnRules


class Topic(NamedRow):
    """A short explanation for `/rules`, held in `about`."""

    ruling: str = ""
    """What the bot decides here that the book does not."""
    commands: tuple[str, ...] = ()
    """Those that do it, the usual one first."""
    words: str = ""
    """What a player who has not read the book might call it, with commas. They are searched, and never shown."""


@dataclass(frozen=True)
class Starter:
    """What a new group needs to try the game at once."""

    party: Sequence[Stock]
    """Ready-made player characters, armed."""
    foes: Sequence[tuple[str, int]]
    """Stock characters by name, and how many of each make a fair first fight."""
    stats: str
    """A small sheet as one would type it."""
    check: str
    """The options of a `/skill` that works for that sheet and for each of the party."""
    save: str
    """The same for `/save`."""
    score: str
    """The options of a `/skill` that needs no sheet."""
    grouped: bool = False
    """Whether foes of one kind share a turn in the first fight."""

    @classmethod
    def load(cls, package: str, party: Sequence[Stock]) -> Self:
        """All but the party comes from the game's `data/starter.toml`."""
        given = read_toml(package, "data/starter.toml")
        foes = tuple(given.pop("foes").items())
        return cls(party, foes, **given)


@dataclass(frozen=True)
class Game:
    id: str
    name: str
    """The title on the book."""
    package: str
    """Its Python package, whose `data/tables/*.toml` are its random tables."""
    sheet: SheetRules
    checks: CheckRules
    turns: TurnRules
    combat: CombatRules
    recovery: RecoveryRules
    creation: Creation
    starter: Starter
    offers: OfferRules = field(default_factory=OfferRules)
    maps: MapRules = field(default_factory=MapRules)
    house: HouseRules = field(default_factory=HouseRules)
    advancement: AdvancementRules = field(default_factory=AdvancementRules)
    afflictions: Catalog[Affliction] = field(default_factory=lambda: Catalog("condition"))
    procedures: Sequence[Procedure] = ()
    generators: Sequence[Generator] = ()
    deck: DeckRules | None = None
    """Given by the one game that the Time Deck belongs to."""
    topics: Sequence[Topic] = ()
    references: Sequence[Catalog[NamedRow]] = ()
    """Data for `/rules` to search besides the stats, gear, stock, modifiers, actions and care."""
