"""A character as it is stored. Derived figures are computed by the game, never kept here."""

from typing import Literal

from pydantic import Field

from rules.errors import Refusal
from rules.names import fold
from rules.plugin.model.parts import Model, Parted
from rules.text import code, veil_if

Value = int | str
ItemKind = Literal["weapon", "armour", "gear"]

MAX_DESCRIPTION = 1000

MAX_GEAR = 100
MAX_COUNT = 1_000_000_000


class Item(Model):
    """Something carried or worn. `numbers` holds only what the book's own lists do not."""

    name: str
    kind: ItemKind = "gear"
    count: int = 1
    """0 only for ammunition that has been shot away."""
    numbers: dict[str, Value] = Field(default_factory=dict)
    house: dict[str, Value] = Field(default_factory=dict)
    """A copy of the numbers of the house rule that it comes from, which serves wherever that rule is not in force."""

    def all_numbers(self) -> dict[str, Value]:
        """Numbers that define it with no house rule in force."""
        if not self.house:
            return dict(self.numbers)
        return self.house | {name: value for name, value in self.numbers.items() if not name.startswith("like")}

    def folded(self) -> dict[str, Value]:
        """A copy of its numbers, under names that are ready to compare."""
        return {fold(name): value for name, value in self.numbers.items()}


class Condition(Model):
    """Something that runs over time, such as a poison. See `rules.plugin.contract.conditions`."""

    kind: str
    """The name of the game's `Affliction`."""
    every: int = Field(ge=1)
    """Seconds between steps."""
    waited: int = 0
    steps: int = 0
    note: str = ""
    """How it stands, in words, for the sheet."""
    numbers: dict[str, Value] = Field(default_factory=dict)


class SavedCheck(Model):
    """The options of a `/skill`, as they were typed."""

    skill: str = ""
    difficulty: str | None = None
    modifier: str | None = None

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.skill, self.difficulty and f"difficulty {self.difficulty}", self.modifier)))


class SavedAttack(Model):
    """The options of an `/attack`, as they were typed."""

    weapon: str
    range: str | None = None
    modifier: str | None = None
    target: str | None = None

    def __str__(self) -> str:
        attack = f"attack {self.target} with {self.weapon}" if self.target else f"attack with {self.weapon}"
        return ", ".join(filter(None, (attack, self.range and f"range {self.range}", self.modifier)))


class Sheet(Parted):
    name: str
    game: str
    npc: bool = False
    stats: dict[str, Value] = Field(default_factory=dict)
    """Under the book's name for each, or the player's own."""
    gear: list[Item] = Field(default_factory=list)
    conditions: list[Condition] = Field(default_factory=list)
    notes: str = ""
    """An NPC's are the gamemaster's alone."""
    description: str = ""
    """What anyone who meets them may know."""
    portrait: str = ""
    """A link, or the name of a stored picture."""
    rolls: dict[str, str | SavedCheck | SavedAttack] = Field(default_factory=dict)
    """Saved dice, checks and attacks, by name."""
    used: dict[str, int] = Field(default_factory=dict)
    """How often each skill has been rolled in this adventure."""
    succeeded: dict[str, int] = Field(default_factory=dict)
    """How many of those rolls passed."""
    clocks: dict[str, int] = Field(default_factory=dict)
    """Seconds left over from `periods`."""

    def number(self, name: str, default: int | None = None) -> int:
        """A stored number, by its exact name. With no default, a missing one is refused by name."""
        value = self.stats.get(name, default)
        if not isinstance(value, int):
            raise Refusal(f"{self.name} has no {name} score. Add it with {self.to_set(name)}.")
        return value

    def to_set(self, stat: str, value: str = "…") -> str:
        """The command that gives this character a stat. An NPC is named, since it is seldom the active one."""
        return code(f'/character set stats:"{stat} {value}"' + (f' character:"{self.name}"' if self.npc else ""))

    def secret(self, text: object, instead: str = "hidden") -> str:
        """Text that gives this character's numbers away: veiled if it is an NPC."""
        return veil_if(self.npc, text, instead)

    def carried(self, kind: ItemKind) -> list[Item]:
        """Weapons come with the one in hand first. Armour on the sheet is being worn."""
        return [item for item in self.gear if item.kind == kind]

    def in_hand(self) -> Item | None:
        return next(iter(self.carried("weapon")), None)

    def item(self, name: str) -> Item | None:
        return next((item for item in self.gear if fold(item.name) == fold(name)), None)

    def use_up(self, item: Item, count: int = 1) -> None:
        """Take some of an item off the sheet, and with the last of them the item itself."""
        item.count -= count
        self.gear = [each for each in self.gear if each.count or each is not item]

    def condition(self, *kinds: str) -> Condition | None:
        """The first that is running of any of these kinds."""
        return next(iter(self.running(*kinds)), None)

    def running(self, *kinds: str) -> list[Condition]:
        return [each for each in self.conditions if each.kind in kinds]

    def impose(self, condition: Condition) -> None:
        """Start it, in place of any other of its kind."""
        self.lift(condition.kind)
        self.conditions.append(condition)

    def end(self, condition: Condition) -> None:
        """End this one, and no other that is like it."""
        self.conditions = [each for each in self.conditions if each is not condition]

    def lift(self, *kinds: str) -> None:
        """End every condition of these kinds."""
        self.conditions = [each for each in self.conditions if each.kind not in kinds]

    def periods(self, clock: str, seconds: int, every: int) -> int:
        """How many whole periods have now passed, so that two half-days of rest heal like one day."""
        whole, left = divmod(self.clocks.pop(clock, 0) + seconds, every)
        if left:
            self.clocks[clock] = left
        return whole
