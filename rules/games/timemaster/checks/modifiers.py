"""The book's named modifiers, and which of them count for which roll."""

from collections.abc import Iterable, Sequence
from functools import partial

from rules.data import load_catalog
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.checks.action_table import General, Specific
from rules.plugin.contract.checks import Check
from rules.plugin.model.results import Target
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, NamedModifier, implied_modifier, not_counted
from rules.text import bold, veil_if

MODIFIERS = load_catalog(PACKAGE, "data/modifiers.toml", "modifier", NamedModifier)

applied = partial(implied_modifier, MODIFIERS)
BURST = ("", "missile or melee", "missile")
MISSILE = (*BURST, "missile target")
MELEE = ("", "missile or melee", "melee")
HEAVY = ("", "heavy weapons", "terrain", "battle")
CLASH = ("", "troop melee", "terrain", "battle")


def of_kinds(modifiers: Sequence[Modifier], kinds: tuple[str, ...], *besides: str) -> tuple[list[Modifier], list[str]]:
    """Those that are of these kinds and not named in `besides`, and a line for the rest."""
    counted = [each for each in modifiers if each.kind in kinds and each.name not in besides]
    return counted, not_counted(each for each in modifiers if each not in counted)


def strike_number(
    attacker: Sheet, name: str, base: int, modifiers: list[Modifier], *, secret: bool = False
) -> tuple[int, str]:
    """As `add_up`, but of an NPC's attack or a `secret` one the players read the modifiers alone."""
    strike, line = add_up(None, name, base, modifiers)
    return strike, veil_if(secret or attacker.npc, line, ", ".join(map(str, modifiers)))


def add_up(sheet: Sheet | None, name: str, base: int, modifiers: Iterable[Modifier]) -> tuple[int, str]:
    """A target, and the line that shows how it came about."""
    modifiers = list(modifiers)
    hide = sheet.secret if sheet else lambda text, _: text
    target = base + sum(modifier.value for modifier in modifiers)
    line = ", ".join([name + hide(f" {base}", ""), *map(str, modifiers)])
    return target, line + (hide(f" → {bold(target)}", "") if target != base else "")


def check_of(sheet: Sheet, name: str, score: int, modifiers: Iterable[Modifier], column: int = 0) -> Check:
    """A general check of a character's, or with a column a specific one."""
    target, line = add_up(sheet, name, score, modifiers)
    judge = Specific(target, column) if column else General(target)
    return Check(name, Target(target), judge, [line], sheet.npc)
