"""The `modifier` option: numbers and the book's named modifiers, separated by commas."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules.data import NamedRow
from rules.errors import Refusal
from rules.names import Catalog, checked_name, fold
from rules.plugin.parsing.pairs import MINUS
from rules.text import as_typed, list_items, quote, signed

MAX_MODIFIERS = 25
MAX_AMOUNT = 100_000

_NUMBER = re.compile(r"[+-]?\s?[0-9]{1,9}%?")
_SUM = re.compile(r"[+-]?\s?[0-9]{1,9}%?(?:\s*[+-]\s?[0-9]{1,9}%?)+")
_ARITHMETIC = re.compile(r"(?:^|\s)[+-]\s?[0-9]|\+[0-9]|^[0-9\s.%]*$")
_TRAILING = re.compile(r"(.+?)(?:\s*[:=]\s*|\s+|(?=\+))([+-]?[0-9]{1,9})%?")
_LEADING = re.compile(r"([+-][0-9]{1,9})%?\s+(.+)")
_COUNT_FIRST = re.compile(r"([0-9]{1,9})\s+(.+)")


class NamedModifier(NamedRow):
    """A modifier that the book names. Games add what else they need in a subclass."""

    value: int = 0
    kind: str = ""
    """What it moves, in the game's own terms, such as `row` or `defence`."""
    takes: str = ""
    """What a number after the name counts (`aiming 2`), if one may follow. It multiplies `value`."""
    takes_text: bool = False
    """Whether words follow the name (`averaged with Stealth`)."""
    attack: bool = False
    """Whether autocomplete offers it for attacks alone."""
    one_of: str = ""
    """What it is a case of, such as `posture`. A typed one keeps the rules from implying another of the same."""


@dataclass(frozen=True)
class Modifier:
    """A modifier as it applies to one roll. A bare or labelled number has no `kind` and no `row`."""

    name: str
    value: int
    kind: str = ""
    amount: int = 1
    text: str = ""
    row: NamedModifier | None = None

    def __str__(self) -> str:
        counted = self.amount if self.row and self.row.takes else ""
        label = " ".join(str(word) for word in (self.name, self.text, counted) if word != "")
        return f"{label} {signed(self.value)}" if self.value or not self.row else label


def total(modifiers: Iterable[Modifier], *kinds: str) -> int:
    """The sum of those of these kinds. A bare number's kind is the empty string."""
    return sum(modifier.value for modifier in modifiers if modifier.kind in kinds)


def named(modifiers: Iterable[Modifier], name: str) -> Modifier | None:
    return next((modifier for modifier in modifiers if modifier.row and modifier.name == name), None)


def amount_of(modifiers: Iterable[Modifier], name: str) -> int:
    """The number given with a modifier, 1 for one that takes none, and 0 if it was not given."""
    return found.amount if (found := named(modifiers, name)) else 0


def implied_modifier(catalog: Catalog[NamedModifier], name: str, value: int | None = None) -> Modifier:
    """A named modifier that a rule brings in by itself."""
    row = catalog.find(name)
    return Modifier(row.name, row.value if value is None else value, row.kind, row=row)


def with_implied(typed: Sequence[Modifier], implied: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """The typed modifiers, then each implied one that is not there already and has no rival there."""
    counted = list(typed)
    for modifier in implied:
        if not any(_are_rivals(modifier, each) for each in counted):
            counted.append(modifier)
    return tuple(counted)


def _are_rivals(one: Modifier, other: Modifier) -> bool:
    if one.row is None or other.row is None:
        return False
    return one.name == other.name or (one.row.one_of != "" and one.row.one_of == other.row.one_of)


def counted_line(modifiers: Iterable[Modifier]) -> list[str]:
    """A line of working for those that shape a roll and are in no sum, if there are any."""
    words = ", ".join(str(replace(modifier, value=0)) for modifier in modifiers)
    return [f"Counted: {words}"] if words else []


def not_counted(modifiers: Iterable[Modifier]) -> list[str]:
    """A line of working for those that have no bearing. Timed effects come unasked, so they cannot be refused."""
    names = ", ".join(dict.fromkeys(modifier.name for modifier in modifiers))
    return [f"Not counted here: {names}"] if names else []


def read_modifiers(text: str | None, catalog: Catalog[NamedModifier]) -> tuple[Modifier, ...]:
    pieces = list_items((text or "").translate(MINUS), ",;")
    if len(pieces) > MAX_MODIFIERS:
        raise Refusal(f"That is {len(pieces)} modifiers. Add some together, to leave {MAX_MODIFIERS} or fewer.")
    return tuple(_read(piece, catalog) for piece in pieces)


def _read(piece: str, catalog: Catalog[NamedModifier]) -> Modifier:
    if _NUMBER.fullmatch(piece):
        return Modifier("modifier", _amount(piece))
    if _SUM.fullmatch(piece):
        return Modifier("modifier", _amount(str(sum(map(_amount, _NUMBER.findall(piece))))))
    if row := catalog.exact(piece):
        return _applied(row)
    words = piece.split()
    for cut in range(min(len(words) - 1, 4), 0, -1):
        if (row := catalog.exact(" ".join(words[:cut]))) and row.takes_text:
            return Modifier(row.name, row.value, row.kind, text=" ".join(words[cut:]), row=row)
    if match := _LEADING.fullmatch(piece):
        return _with_number(match[2], match[1], catalog)
    if match := _TRAILING.fullmatch(piece):
        return _with_number(match[1], match[2], catalog)
    if (match := _COUNT_FIRST.fullmatch(piece)) and (row := catalog.get(match[2])) and row.takes:
        return _counted(row, match[1])
    return _applied(catalog.find(piece, "Pick one from the list, or give a number such as -1."))


def _with_number(name: str, number: str, catalog: Catalog[NamedModifier]) -> Modifier:
    """A count for a modifier that takes one, or else a signed number with a label."""
    explicit = number[0] in "+-"
    if not catalog.exact(name) and (_ARITHMETIC.search(name) or _two_names(name, catalog)):
        raise Refusal(f"{quote(name)} holds more than a label. Put a comma between one modifier and the next.")
    row = catalog.exact(name) if explicit else catalog.find(name, f"For one of your own, write {name} +{number}.")
    if row and row.takes:
        return _counted(row, number)
    if row and not explicit:
        raise Refusal(f"{row.name} takes no number. Give it alone, or with a sign to set its value.")
    if row:
        return Modifier(row.name, _amount(number), row.kind, row=row)
    return Modifier(as_typed(checked_name(name, "modifier's label")), _amount(number))


def _counted(row: NamedModifier, number: str) -> Modifier:
    """A number with the modifier's own sign is its value, so `distractions -2` is the same as `distractions 2`."""
    count = _amount(number)
    if number[0] in "+-" and count * row.value > 0:
        count, over = divmod(count, row.value)
        if over:
            raise Refusal(f"{row.name} counts {signed(row.value)} each. Give how many, with no sign: {row.name} 2.")
    if count < 0 and not row.value:
        raise Refusal(f"The number after {row.name} cannot be negative. Give 0 or more.")
    return _applied(row, count)


def _two_names(label: str, catalog: Catalog[NamedModifier]) -> bool:
    words = label.split()
    halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words)))
    return any(catalog.exact(first) and catalog.exact(second) for first, second in halves)


def _applied(row: NamedModifier, amount: int = 1) -> Modifier:
    if row.takes_text:
        raise Refusal(f"{row.name} needs a name after it, such as {quote(fold(row.name) + ' …')}.")
    return Modifier(row.name, row.value * amount, row.kind, amount, row=row)


def _amount(text: str) -> int:
    number = int("".join(text.split()).rstrip("%"))
    if abs(number) > MAX_AMOUNT:
        raise Refusal(f"{quote(text)} is too large for a modifier. Keep it within {MAX_AMOUNT:,}.")
    return number
