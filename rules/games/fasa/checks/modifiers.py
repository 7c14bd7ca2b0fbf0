"""The book's named modifiers, and how those that the bot knows of join those that are typed."""

from collections.abc import Iterable
from functools import partial

from pydantic import Field

from rules.data import load_catalog
from rules.games.fasa import PACKAGE
from rules.plugin.parsing.modifiers import Modifier, NamedModifier, unasked


class GroupedModifier(NamedModifier):
    group: str = Field(default="", exclude=True)
    """Modifiers of one group are alternatives, as kneeling and prone are."""


MODIFIERS = load_catalog(PACKAGE, "data/modifiers.toml", "modifier", GroupedModifier)
applied = partial(unasked, MODIFIERS)


def group_of(modifier: Modifier) -> str:
    return modifier.row.group or modifier.name if isinstance(modifier.row, GroupedModifier) else ""


def with_implied(given: Iterable[Modifier], *names: str) -> list[Modifier]:
    """Add each named modifier, unless it or another of its group is given. An empty name is passed over."""
    modifiers = list(given)
    for implied in map(applied, filter(None, names)):
        if group_of(implied) not in map(group_of, modifiers):
            modifiers.append(implied)
    return modifiers
