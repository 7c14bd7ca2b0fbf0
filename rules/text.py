"""Marks inside plain text.

Every string in a report is plain: the cogs escape all of it, so users' text stays text without
anyone remembering to make it so. Emphasis, mentions and the gamemaster's secrets are marked with
Unicode noncharacters, which `clean` strips from whatever users type or upload.
"""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

BOLD, STRIKE, CODE, USER, CHANNEL, END = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3", "\ufdd4", "\ufdd5"
TIME, TYPED = "\ufdd9", "\ufdda"
_VEIL, _INSTEAD, _UNVEIL = "\ufdd6", "\ufdd7", "\ufdd8"
_STRESSED, _ASIDE = "\ufddb", "\ufddc"

_VEILED = re.compile(f"{_VEIL}([^{_INSTEAD}]*){_INSTEAD}([^{_UNVEIL}]*){_UNVEIL}")
_MARKS = re.compile("[\ufdd0-\ufdef]")
_NO_LETTERS = re.compile(r"[^\w \t\n!-~]{100,}")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def bold(text: object) -> str:
    return f"{BOLD}{text}{BOLD}"


def strike(text: object) -> str:
    return f"{STRIKE}{text}{STRIKE}"


def code(text: object) -> str:
    """Something to type, such as a command."""
    return f"{CODE}{text}{CODE}"


def mention(user: int) -> str:
    """Names a Discord user. It notifies them only where a post lists them to be pinged."""
    return f"{USER}{user}{END}"


def channel_link(channel: int) -> str:
    return f"{CHANNEL}{channel}{END}"


def moment(seconds: int) -> str:
    """A time, which each reader sees as so long ago."""
    return f"{TIME}{seconds}{END}"


def as_typed(text: str) -> str:
    """A player's own words, in which the name of a hidden combatant is left alone: blanking it would be a hint."""
    return f"{TYPED}{text}{TYPED}"


def stressed(line: str) -> str:
    """A line that even the compact style shows."""
    return line + _STRESSED


def is_stressed(line: str) -> bool:
    return _STRESSED in line


def aside(line: str) -> str:
    """A line that a reply leaves to its *Details*, if it has that button."""
    return line + _ASIDE


def is_aside(line: str) -> bool:
    return _ASIDE in line


def veil(text: object, instead: str = "hidden") -> str:
    """Text for the gamemaster alone; players read `instead`. A line that comes to nothing is dropped."""
    return f"{_VEIL}{for_gm(str(text))}{_INSTEAD}{for_players(instead)}{_UNVEIL}"


def veil_if(secret: object, text: object, instead: str = "hidden") -> str:
    return veil(text, instead) if secret else str(text)


def is_veiled(text: str) -> bool:
    return _VEIL in text


def for_gm(text: str) -> str:
    return _VEILED.sub(r"\1", text) if _VEIL in text else text


def for_players(text: str) -> str:
    return _VEILED.sub(r"\2", text) if _VEIL in text else text


def plain(text: str) -> str:
    """The text without its emphasis, for files and labels. Anything still veiled stays hidden."""
    return _MARKS.sub("", for_players(text).replace(USER, "@").replace(CHANNEL, "#"))


def clean(text: str) -> str:
    """Users' text, without marks or control characters other than tabs and line feeds."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", _NO_LETTERS.sub(_unstacked, _UNPRINTABLE.sub("", _MARKS.sub("", text))))


def _unstacked(run: re.Match[str]) -> str:
    """Drops a heap of accents. Normalising one takes quadratic time, in a call that holds up every thread."""
    return "".join(sign for sign in run[0] if not unicodedata.category(sign).startswith("M"))


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quote(text: str) -> str:
    """Users' text as a refusal repeats it."""
    return f"“{shorten(text.strip(), 64)}”"


def signed(number: int) -> str:
    return f"{number:+d}"


def percent(chance: Fraction) -> str:
    """Per cent to one decimal, halves rounded up."""
    tenths = (chance * 2000 + 1) // 2
    return f"{tenths // 10}.{tenths % 10}%"


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def list_items(text: str, separators: str = ",") -> list[str]:
    """The pieces of a typed list, trimmed, and without the empty ones."""
    return [piece for piece in map(str.strip, re.split(f"[{separators}]", text)) if piece]


def listing(items: Iterable[str], last: str = "and") -> str:
    """`A, B and C`."""
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
