"""Called shots: what an attacker wants a C result to do."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.errors import Refusal
from rules.games.timemaster.checks.action_table import INJURIES
from rules.games.timemaster.tables import TABLES
from rules.names import fold
from rules.plugin.parsing.modifiers import Modifier, named
from rules.text import code, listing, quote

TRICKS = ("hold", "strangle", "knockout", "tangle", "lethal", "joint", "unhorse", "target", "kill")

_LOCATIONS = [entry.cells[0] for entry in TABLES["hit-location"].entries]
_LETTERS = {word: letter for letter, row in INJURIES.items() for word in (letter.lower(), row.armed.split()[0])}
_FILLER = {"to", "the", "in", "a", "and", "wound", "damage"}


@dataclass(frozen=True)
class Called:
    letter: str = "C"
    location: str = ""
    tricks: frozenset[str] = frozenset()


def read_called(modifiers: Iterable[Modifier]) -> Called:
    """From words in any order, such as `called shot left leg M`."""
    modifier = named(modifiers, "called shot")
    if modifier is None:
        return Called()
    words = [word for word in fold(modifier.text).split() if word not in _FILLER]
    place = {word for word in words if word not in _LETTERS and word not in TRICKS}
    location = next((name for name in _LOCATIONS if place and place <= set(fold(name).split())), "")
    if place and not location:
        raise Refusal(
            f"{quote(modifier.text)} is not a shot that can be called. Give a hit location, a letter from S to C, "
            f"or one of {listing(TRICKS, 'or')}: {code('called shot left leg M')}."
        )
    letter = next((_LETTERS[word] for word in words if word in _LETTERS), "C")
    return Called(letter, location, frozenset(words) & frozenset(TRICKS))
