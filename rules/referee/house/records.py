"""A campaign's house rules, as they are stored."""

from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field

from rules.names import MAX_NAME, fold
from rules.plugin.model.parts import Model
from rules.plugin.model.sheet import Value
from rules.plugin.parsing.pairs import MAX_TEXT
from rules.referee.core.ledger import Stored
from rules.text import bold, listing, plural

Kind = Literal["weapon", "armour", "modifier", "skill", "condition", "range"]
KINDS: tuple[Kind, ...] = get_args(Kind)
MAX_RULES, MAX_NUMBERS, MAX_ABOUT = 500, 30, 300
KEY = "rules"

_TOLD = 8


class Rule(Model):
    kind: Kind
    name: str = Field(min_length=1, max_length=MAX_NAME)
    numbers: dict[str, int | Annotated[str, Field(max_length=2 * MAX_TEXT)]] = Field(
        default_factory=dict, max_length=MAX_NUMBERS
    )
    """Under their fields' names. A range table's are its lengths, each with its modifier."""
    about: str = Field(default="", max_length=MAX_ABOUT)

    @property
    def key(self) -> str:
        return f"{self.kind} {fold(self.name)}"

    @property
    def noun(self) -> str:
        return "range table" if self.kind == "range" else self.kind

    def without(self, *names: str) -> dict[str, Value]:
        return {name: value for name, value in self.numbers.items() if name not in names}


class House(Stored):
    """In a campaign's scope, under `KEY`. One record holds them all, so that one look finds a campaign with none."""

    kind: ClassVar[str] = "house"
    noun: ClassVar[str] = "list of house rules"
    container: ClassVar[bool] = True
    most_characters: ClassVar[int] = 150_000
    rules: dict[str, Rule] = Field(default_factory=dict, max_length=MAX_RULES)
    """By key."""

    def restored(self, was: Self) -> list[str]:
        back = [rule.name for key, rule in self.rules.items() if was.rules.get(key) != rule]
        gone = [rule.name for key, rule in was.rules.items() if key not in self.rules]
        changes = (("House rules as they were", back), ("House rules taken out", gone))
        return [f"{what}: {_some(names)}." for what, names in changes if names]


def _some(names: list[str]) -> str:
    return listing(map(bold, names)) if len(names) <= _TOLD else plural(len(names), "rule")
