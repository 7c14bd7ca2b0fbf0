"""Making a character. This part of the book has no method, so it offers the abilities within their usual values."""

from rules.data import NamedRow, load_catalog
from rules.errors import Refusal
from rules.games.timelord import PACKAGE
from rules.games.timelord.character.abilities import ABILITIES, COMMON, parent_of, special
from rules.games.timelord.character.sheet import SHEET
from rules.games.timelord.combat.weapons import WEAPONS
from rules.plugin.contract.creation import Choice, Entry, Interview, Rating, Scores, Skills
from rules.plugin.model.sheet import Sheet, Value
from rules.text import listing

NO_WEAPON = "nothing"
USUAL_WEAPONS = ("walking stick", "knife", "sword", "crossbow", "revolver", "rifle", "blaster")
ORDINARY, BEST_COMMON, BEST_SPECIAL = 3, 6, 3


class Background(NamedRow):
    """A starting point of our own, which the player then edits."""

    common: dict[str, int]
    special: dict[str, int]
    weapon: str


BACKGROUNDS = load_catalog(PACKAGE, "data/backgrounds.toml", "background", Background)


def create(ask: Interview, sheet: Sheet) -> None:
    about = "Pick a starting point. These are ours, not the book's, and you can change every figure next."
    options = [Entry(each.name, f"Good at {listing(each.special)}.") for each in BACKGROUNDS]
    background = BACKGROUNDS.find(ask.choose("Background", about, options))
    sheet.stats |= ask.ask(_common(ask, background))
    sheet.stats |= ask.ask(_special(sheet, background))
    weapon = ask.ask(_weapon(sheet, background))
    if weapon != NO_WEAPON:
        sheet.gear.append(SHEET.equip(weapon, None, {}))


def _common(ask: Interview, background: Background) -> Scores:
    """One ability is suggested a point better, so that two of a kind differ."""
    rows = [
        Rating(row.name, row.about, aliases=row.aliases, low=1, high=BEST_COMMON, usual=row.human)
        for row in COMMON.values()
    ]
    suggested = {row.name: row.usual or ORDINARY for row in rows} | background.common
    suggested[ask.rng("Gift").choice([row.name for row in rows if row.usual is None])] += 1
    about = "Each runs from 1 to 6, and 3 is ordinary. There is no budget: the gamemaster has the last word."
    return Scores("Common abilities", about, rows, suggested)


def _special(sheet: Sheet, background: Background) -> Skills:
    def total(name: str, score: int) -> str:
        parent = parent_of(name)
        return f"{sheet.number(parent) + score} with {parent}" if parent in COMMON else ""

    def spelt(typed: str, value: Value) -> tuple[str, Value]:
        name, value = SHEET.read(typed, value)
        if not parent_of(name):
            ABILITIES.find(name, "Name what it adds to, as in Fencing (Control) 2.")
            raise Refusal(f"{name} is not a special ability. Leave it out.")
        return name, value

    listed = (row for row in ABILITIES if row.parent)
    rows = [Rating(row.name, row.about, f"Adding to {row.parent}", high=BEST_SPECIAL) for row in listed]
    about = "Each adds 1 to 3 to a common ability; a few will do. Type your own like this: Fencing (Control) 2."
    own = Rating("", group="Your own", high=BEST_SPECIAL)
    return Skills("Special abilities", about, rows, background.special, own=own, meaning=total, spelt=spelt)


def _weapon(sheet: Sheet, background: Background) -> Choice:
    """The background's weapon is suggested, unless the character is better with another."""

    def skill_with(name: str) -> int:
        return max((special(sheet, skill) for skill in WEAPONS.rows.find(name).skills), default=0)

    carried = (each.name for each in WEAPONS.rows if not (each.natural or each.holds or each.blast))
    options = [Entry(NO_WEAPON, "Fists, and your wits.", "Hand to hand")]
    for name in dict.fromkeys([*USUAL_WEAPONS, *carried]):
        row = WEAPONS.rows.find(name)
        about = f"{row.summary()}. {listing(row.skills, 'or') or 'No ability'} helps."
        options.append(Entry(name, about, "From a distance" if row.ranged else "Hand to hand"))
    suggested = max([background.weapon, *(each.name for each in options[1:])], key=skill_with)
    return Choice(
        "Weapon", "Most companions go unarmed. Wounds are the harm of a hit.", options, suggested, follows=True
    )
