"""Turning typed text into what Discord's client would send."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from discord import AppCommandOptionType as Kind

from bot.practice.lines import TableError, unknown
from bot.practice.world import World
from rules.text import quote

T = TypeVar("T")

MAX_UPLOAD = 25 * 2**20
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def option_value(option: Mapping[str, Any], text: str, world: World) -> object:
    if choices := option.get("choices"):
        return pick(option["name"], text, choices, "name")
    readers: dict[Kind, Callable[[str], object]] = {
        Kind.string: str,
        Kind.integer: lambda text: int(text.replace("−", "-")),
        Kind.number: lambda text: float(text.replace("−", "-")),
        Kind.boolean: truth,
        Kind.user: lambda text: world.seat(text.lstrip("@").lower()),
        Kind.channel: lambda text: world.place(text.lstrip("#").lower()),
        Kind.attachment: upload,
    }
    kind = Kind(option["type"])
    if not text:
        raise TableError(f"{option['name']}: has no value. Give it one, or leave it out.")
    try:
        return readers[kind](text)
    except ValueError:
        wanted = "a whole number" if kind is Kind.integer else "a number"
        raise TableError(f"{option['name']}: takes {wanted}, not {quote(text)}.") from None


def truth(text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise TableError(f"Write true or false, not {quote(text)}.")
    return _TRUTHS[text.lower()]


def upload(text: str) -> tuple[str, bytes]:
    try:
        path = Path(text).expanduser()
        with path.open("rb") as file:
            data = file.read(MAX_UPLOAD + 1)
    except (OSError, RuntimeError, ValueError) as error:
        raise TableError(f"Cannot read {text}: {getattr(error, 'strerror', error)}.") from None
    if len(data) > MAX_UPLOAD:
        raise TableError(f"{text} is larger than the {MAX_UPLOAD // 2**20} MiB that Discord would take.")
    return path.name, data


def matching(text: str, labelled: Sequence[tuple[str, T]]) -> list[T]:
    """What has this label, in any letter case, or failing that what has a label that starts so."""
    wanted = text.casefold()
    exact = [item for label, item in labelled if label.casefold() == wanted]
    return exact or [item for label, item in labelled if label.casefold().startswith(wanted)]


def pick(what: str, text: str, choices: Sequence[Mapping[str, Any]], label: str = "label") -> Any:
    """The value of the choice that has this value or label."""
    by_value = [choice["value"] for choice in choices if str(choice["value"]).casefold() == text.casefold()]
    found = by_value or matching(text, [(choice[label], choice["value"]) for choice in choices])
    if len(found) != 1:
        raise TableError(
            unknown(what, text, [str(choice["value" if label == "name" else label]) for choice in choices])
        )
    return found[0]


def pick_several(text: str, choices: Sequence[Mapping[str, Any]]) -> list[Any]:
    """Choices separated by commas, unless the text is one label that holds a comma."""
    whole = matching(text, [(choice["label"], choice) for choice in choices])
    return [pick("choice", part.strip(), choices) for part in ([text] if whole else text.split(","))]
