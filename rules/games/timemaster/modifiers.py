"""The book's named modifiers, and which of them count for which roll."""

from collections.abc import Iterable

from rules.data import load_catalog
from rules.plugin.modifiers import Modifier, NamedModifier
from rules.plugin.sheet import Sheet
from rules.text import bold

MODIFIERS = load_catalog(__package__, "data/modifiers.toml", "modifier", NamedModifier)

BURST = ("", "missile or melee", "missile")
MISSILE = (*BURST, "missile target")
MELEE = ("", "missile or melee", "melee")
HEAVY = ("", "heavy weapons", "terrain", "battle")
CLASH = ("", "troop melee", "terrain", "battle")


def listed(name: str) -> Modifier:
    """A named modifier that a rule applies by itself."""
    row = MODIFIERS.find(name)
    return Modifier(row.name, row.value, row.kind, row=row)


def sift(modifiers: Iterable[Modifier], kinds: tuple[str, ...]) -> tuple[list[Modifier], list[str]]:
    """Those that count, and a line naming any that do not. Timed effects come unasked, so none is refused."""
    modifiers = list(modifiers)
    left_out = [modifier.name for modifier in modifiers if modifier.kind not in kinds]
    note = [f"Not counted here: {', '.join(left_out)}"] if left_out else []
    return [modifier for modifier in modifiers if modifier.kind in kinds], note


def strike_number(attacker: Sheet, name: str, base: int, modifiers: list[Modifier]) -> tuple[int, str]:
    """As `add_up`, but of an NPC's attack the players read the modifiers alone."""
    strike, line = add_up(None, name, base, modifiers)
    return strike, attacker.secret(line, ", ".join(map(str, modifiers)))


def add_up(sheet: Sheet | None, name: str, base: int, modifiers: Iterable[Modifier]) -> tuple[int, str]:
    """A target, and the line that shows how it came about."""
    modifiers = list(modifiers)
    hide = sheet.secret if sheet else lambda text, _: text
    target = base + sum(modifier.value for modifier in modifiers)
    line = ", ".join([name + hide(f" {base}", ""), *map(str, modifiers)])
    return target, line + (hide(f" → {bold(target)}", "") if target != base else "")
