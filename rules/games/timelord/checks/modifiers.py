"""The book's named modifiers, and a turn's actions."""

from dataclasses import replace

from rules.data import load_catalog
from rules.games.timelord import PACKAGE
from rules.plugin.contract.turns import Action
from rules.plugin.parsing.modifiers import Modifier, NamedModifier, implied_modifier


class Situation(NamedModifier):
    size: int = 0
    """The Size of the part aimed at, where the book gives it."""
    part: str = "body"
    """The armour that it meets."""
    stance: str = "none"
    needs: str = ""
    """What an attack must have for it to fit, in words."""


class Intention(Action):
    stance: str = ""
    """The defence that it brings for the turn, in place of the standing one."""
    busy: bool = False
    """Whether it leaves no action for an attack."""
    direction: int = 0
    """For a short move, 1 towards the foes or -1 away."""


MODIFIERS = load_catalog(PACKAGE, "data/modifiers.toml", "modifier", Situation)
ACTIONS = load_catalog(PACKAGE, "data/modifiers.toml", "action", Intention)


def implied(name: str, amount: int = 1) -> Modifier:
    """A named modifier that the fight settles, so that nobody need type it."""
    modifier = implied_modifier(MODIFIERS, name)
    return replace(modifier, value=modifier.value * amount, amount=amount)


def of_kind(modifiers: tuple[Modifier, ...], kind: str) -> tuple[Situation, int] | None:
    """The last one of this kind, with the number typed after it."""
    rows = [(each.row, each.amount) for each in modifiers if each.kind == kind and isinstance(each.row, Situation)]
    return rows[-1] if rows else None
