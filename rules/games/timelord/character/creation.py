"""Making a character. This part of the book has no method, so it offers the abilities within their usual values."""

from rules.data import NamedRow, load_catalog
from rules.errors import Refusal
from rules.games.timelord import PACKAGE
from rules.games.timelord.character.abilities import COMMON, parent_of
from rules.games.timelord.character.sheet import SHEET
from rules.plugin.contract.creation import Interview
from rules.plugin.model.sheet import Sheet, Value
from rules.plugin.parsing.pairs import write_pairs
from rules.text import listing

NO_WEAPON = "nothing"
WEAPON_CHOICES = (NO_WEAPON, "walking stick", "knife", "sword", "crossbow", "revolver", "rifle", "blaster")


class Background(NamedRow):
    """A starting point of our own, which the player then edits."""

    common: dict[str, int]
    special: dict[str, int]
    weapon: str


BACKGROUNDS = load_catalog(PACKAGE, "data/backgrounds.toml", "background", Background)


def create(interview: Interview, sheet: Sheet) -> None:
    about = "Pick a starting point. These are ours, not the book's, and you can change every figure next."
    background = BACKGROUNDS.find(interview.choose("Background", about, [each.name for each in BACKGROUNDS]))
    usual = {name: row.human or 3 for name, row in COMMON.items()} | background.common
    sheet.stats |= interview.form(
        "Common abilities",
        "Rate each from 1 to 6; 3 is ordinary. A higher Size is smaller. The gamemaster has the last word.",
        _read_common,
        lambda: write_pairs(_varied(interview, usual)),
        write_pairs(usual),
    )
    sheet.stats |= interview.form(
        "Special abilities",
        "Rate a few from 1 to 3, or write none. For one of your own, name what it adds to: Fencing (Control) 2.",
        _read_special,
        lambda: write_pairs(background.special),
        write_pairs(background.special),
    )
    weapon = interview.choose("Weapon", "Most companions go unarmed.", WEAPON_CHOICES, lambda: background.weapon)
    if weapon != NO_WEAPON:
        sheet.gear.append(SHEET.equip(weapon, None, {}))


def _varied(interview: Interview, usual: dict[str, int]) -> dict[str, int]:
    """One ability a point better, so that two of a kind differ."""
    gift = interview.rng.choice([name for name, row in COMMON.items() if row.human is None])
    return usual | {gift: usual[gift] + 1}


def _read(text: str, high: int) -> dict[str, Value]:
    draft = SHEET.draft(text)
    if wrong := [name for name in draft.stats if not 1 <= draft.number(name) <= high]:
        raise Refusal(f"Rate {listing(wrong)} from 1 to {high}.")
    return draft.stats


def _read_common(text: str) -> dict[str, Value]:
    stats = {name: row.human for name, row in COMMON.items() if row.human} | _read(text, 6)
    if extra := [name for name in stats if name not in COMMON]:
        raise Refusal(f"Leave {listing(extra)} for the next step: only the eight common abilities go here.")
    if missing := [name for name in COMMON if name not in stats]:
        raise Refusal(f"Add {listing(missing)}, from 1 to 6.")
    return {name: stats[name] for name in COMMON}


def _read_special(text: str) -> dict[str, Value]:
    stats = {} if text.strip().lower() == "none" else _read(text, 3)
    if stray := [name for name in stats if not parent_of(name)]:
        raise Refusal(
            f"The book has no special ability called {listing(stray, 'or')}. "
            "Check the spelling, or name what it adds to, as in Fencing (Control) 2."
        )
    return stats
