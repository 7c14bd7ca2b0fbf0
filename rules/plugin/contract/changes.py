"""Typed stats that change the present figure: `STR +1`, `Luck -2`, `Combative += 1`."""

import re
from contextlib import suppress
from decimal import Decimal

from rules.errors import Refusal
from rules.names import fold
from rules.plugin.contract.stats import OWN_GROUP, SheetRules, Stat
from rules.plugin.model.sheet import Item, Sheet, Value
from rules.plugin.parsing.pairs import Change, read_changes, read_keyed, read_pairs, write_pairs
from rules.text import quote


def applied(rules: SheetRules, sheet: Sheet, typed: str) -> tuple[list[tuple[str, Value]], dict[str, int]]:
    """The pairs to `set`, with each change worked out; and the figures that those changes started from."""
    pairs: list[tuple[str, Value]] = []
    started_from = {}
    for name, value in read_changes(typed):
        if isinstance(value, Change):
            stat = _changed_stat(rules, sheet, name, value)
            if stat is None:
                value = int(value)
            else:
                present = started_from[stat.name] = _present(rules, sheet, stat)
                name = stat.name
                value = _within_range(sheet, stat, present, value)
        pairs.append((name, value))
    return pairs, started_from


def set_or_change(rules: SheetRules, sheet: Sheet, typed: str | None) -> list[str]:
    """Store typed stats, and return the names that they went under. A blank sheet has no figures to change."""
    return rules.set(sheet, applied(rules, sheet, typed or "")[0] if sheet.stats else read_pairs(typed or ""))


def applied_to_item(rules: SheetRules, item: Item, typed: str | None) -> dict[str, Value]:
    """The `numbers` of `/character equip`, with each change worked out from the item's own figure or the book's."""
    pairs = read_changes(typed or "")
    worked_out: dict[str, Value] = {}
    for name, value in pairs:
        if isinstance(value, Change) and (value.certain or not _may_be_negative(rules, name)):
            present = _figure_of(rules, item, name)
            worked_out |= {} if present is None else {name: str(present + int(value))}
    return read_keyed(write_pairs(dict(pairs) | worked_out) if worked_out else typed)


def _figure_of(rules: SheetRules, item: Item, name: str) -> Decimal | None:
    figures = item.folded()
    for armoury in rules.armouries:
        with suppress(Refusal):
            row = vars(armoury.row(item))
            figures = row | row.get("numbers", {}) | figures
    figure = str(figures.get(fold(name)))
    return Decimal(figure) if re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{1,6})?", figure) else None


def _may_be_negative(rules: SheetRules, name: str) -> bool:
    for armoury in rules.armouries:
        with suppress(Refusal):
            armoury.numbers.read({name: -1}, name)
            return True
    return False


def _changed_stat(rules: SheetRules, sheet: Sheet, typed: str, change: Change) -> Stat | None:
    """None where the sign is part of the figure, which may itself be negative."""
    known = rules.known(sheet)
    own = known.exact(typed)
    name, read = (own.name, change) if own and own.name in sheet.stats else rules.read(typed, change)
    stat = known.exact(name) or Stat(name=name)
    if stat.text or not isinstance(read, Change):
        raise Refusal(f"{quote(typed)} is not a number that can be added to. Give its new value.")
    return stat if change.certain or stat.low >= 0 else None


def _present(rules: SheetRules, sheet: Sheet, stat: Stat) -> int:
    """As it is stored, or else as the book makes it for someone who lacks it. A new skill starts from 0."""
    stored = sheet.stats.get(stat.name)
    if isinstance(stored, str):
        raise Refusal(f"{sheet.name}'s {stat.name} is {quote(stored)}, which is no number. Give its new value.")
    if stored is not None:
        return stored
    with suppress(Refusal):
        derived = rules.derived_figures.exact(stat.name)
        value = derived.figure(sheet).value if derived else rules.own_value(sheet, stat.name)
        if isinstance(value, int):
            return value
    return sheet.number(stat.name, 0 if stat.group == OWN_GROUP else None)


def _within_range(sheet: Sheet, stat: Stat, present: int, change: int) -> int:
    if not stat.low <= present + change <= stat.high:
        raise Refusal(
            f"{sheet.name}'s {stat.name} is {present}, and cannot be {present + change}. "
            f"Keep it from {stat.low} to {stat.high}."
        )
    return present + change
