"""What each kind of house rule may say, and the row of a game's catalog that it becomes."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import Field

from rules.errors import Refusal
from rules.names import fold
from rules.plugin.combat.armoury import Armoury, Gear
from rules.plugin.contract.game import Game
from rules.plugin.contract.stats import Stat
from rules.plugin.model.sheet import Item
from rules.plugin.parsing.modifiers import MAX_AMOUNT, NamedModifier
from rules.plugin.parsing.numbers import Numbers
from rules.referee.house.conditions import ConditionNumbers
from rules.referee.house.records import Kind, Rule
from rules.text import code

TABLE = "table"
"""The number of a weapon that names its range table."""


class ModifierNumbers(Numbers):
    synonyms: ClassVar[Mapping[str, str]] = {"value": "modifier", "attack": "attacks_only", "attacks": "attacks_only"}

    modifier: int = Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT, description="a whole number, such as -2")
    per: str = Field(default="", max_length=30, description="a word for what is counted, such as hex")
    attacks_only: bool = Field(default=False, description="yes or no")


def armoury_of(game: Game, kind: Kind) -> Armoury[Gear]:
    for armoury in game.sheet.armouries:
        if armoury.kind == kind:
            return armoury
    raise Refusal(f"{game.name} has no rules for {kind}. Add it as a modifier, such as -1, for those who attack it.")


def model_of(game: Game, kind: Kind) -> type[Numbers]:
    """The numbers that this kind takes. A range table's are lengths, which have no model."""
    if kind in ("weapon", "armour"):
        return armoury_of(game, kind).numbers
    if kind == "skill":
        return game.house.skill_numbers
    return ModifierNumbers if kind == "modifier" else ConditionNumbers


def example_of(game: Game, kind: Kind) -> str:
    if kind in ("weapon", "armour"):
        return armoury_of(game, kind).example
    return {
        "modifier": "-2",
        "skill": game.house.skill_numbers.example,
        "condition": "damage 1, every 1 hour, lasts 1 day, modifier -1",
        "range": "10: 0, 25: -2, 50: -5",
    }[kind]


def gear_row(game: Game, rule: Rule) -> Gear:
    """One with the very name of a row of the book's takes its place, and keeps its other names."""
    armoury = armoury_of(game, rule.kind)
    for other in game.sheet.armouries:
        if other is not armoury and (taken := other.rows.exact(rule.name)) and fold(taken.name) == fold(rule.name):
            raise Refusal(f"{taken.name} is listed as {other.kind}. Give the {rule.kind} another name.")
    listed = armoury.rows.exact(rule.name)
    item = Item(name=rule.name, kind=armoury.kind, numbers=rule.without(TABLE))
    if not (listed or "like" in item.numbers or armoury.defines(item)):
        armoury.numbers.read(item.numbers, rule.name, armoury.example)
        raise Refusal(f"{rule.name} needs its numbers, such as {code(armoury.example_for(rule.name))}.")
    row = armoury.row(item)
    game.sheet.equip(rule.name, armoury.kind, dict(item.numbers))  # it refuses what nobody could carry
    aliases = listed.aliases if listed and listed.name == rule.name else ()
    return row.model_copy(update={"aliases": aliases, "about": rule.about})


def modifier_row(game: Game, rule: Rule) -> NamedModifier:
    """A new one counts as a bare number does. One of the book's goes on moving what it moved."""
    numbers = ModifierNumbers.read(rule.numbers, rule.name, "-2")
    listed = game.checks.modifiers.exact(rule.name)
    if listed and not listed.value and (listed.kind or listed.takes_text):
        raise Refusal(f"The book's {listed.name} is a rule, and has no number to change. Give yours another name.")
    base = listed or type(next(iter(game.checks.modifiers)))(name=rule.name)
    changes: dict[str, Any] = {"value": numbers.modifier, "about": rule.about, "takes": numbers.per or base.takes}
    if "attacks_only" in numbers.model_fields_set:
        changes["attack"] = numbers.attacks_only
    return base.model_copy(update=changes)


def skill_row(game: Game, rule: Rule) -> Stat:
    house, stats = game.house, game.sheet.stats
    numbers = house.skill_numbers.read(rule.numbers, rule.name, house.skill_numbers.example)
    listed = stats.exact(rule.name)
    model = stats.find(numbers.like) if numbers.like else listed
    for stat in filter(None, (listed, model)):
        if not house.is_skill(stat):
            raise Refusal(f"{stat.name} is in the book, and is no skill. Name a skill.")
    if figure := game.sheet.derived_figures.exact(rule.name):
        raise Refusal(f"{figure.name} is worked out from the rest of a sheet. Give the skill another name.")
    base = model or house.blank_skill
    identity = {"name": rule.name, "aliases": listed.aliases if listed else (), "about": rule.about}
    return base.model_copy(update=identity | numbers.changes(base))
