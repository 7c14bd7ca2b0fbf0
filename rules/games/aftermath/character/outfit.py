"""A new character's weapon, skills and gear, each suggested to fit the last."""

from collections.abc import Iterator
from functools import partial

from rules.data import NamedRow, load_rows, read_toml
from rules.errors import Refusal
from rules.games.aftermath import PACKAGE
from rules.games.aftermath.character.gear import WEAPONS, numbers
from rules.games.aftermath.character.lists import KIT, SKILLS, STATS
from rules.games.aftermath.character.sheet import SHEET
from rules.games.aftermath.checks.skills import bcs, governing_talent
from rules.games.aftermath.combat.weapons import wielded
from rules.plugin.contract.creation import Budget, Entry, Interview, Preset, Rating, Ratings, Several, Skills
from rules.plugin.model.sheet import Item, Sheet, Value

OUR_SKILL_CAP = 100
OUR_ITEMS = 6

_DATA = "data/trades.toml"
_USUAL_WEAPONS = ("Machete", "Spear", "Club", "Pistol", "Rifle", "Bow")
_WEAPON_SHARE = 35
_RUNGS = range(0, OUR_SKILL_CAP + 1, 5)
_HEADINGS = {"weapon": "Weapons", "armour": "Clothes and armour", "gear": "Other gear"}


class Trade(NamedRow):
    shares: dict[str, int]


TRADES = load_rows(PACKAGE, _DATA, "trade", Trade)
_CALLED_FOR: dict[str, str] = read_toml(PACKAGE, _DATA)["gear"]


def choose_weapon(ask: Interview, sheet: Sheet) -> Item:
    names = dict.fromkeys([*_USUAL_WEAPONS, *(row.name for row in WEAPONS.rows)])
    options = [_entry(sheet, item) for name in names if _is_carried(item := SHEET.equip(name, None, {}))]
    about = "Pick one to start with, and your skills will fit it. Their numbers are ours, not the book's."
    return SHEET.equip(ask.choose("Weapon", about, options, _USUAL_WEAPONS), None, {})


def skills_step(ask: Interview, sheet: Sheet, weapon: Item, points: int, share: str) -> Skills:
    fighting = wielded(sheet, weapon).skill

    def shared(trade: Trade) -> dict[str, int]:
        shares = {fighting: _WEAPON_SHARE} | trade.shares
        return {name: min(OUR_SKILL_CAP, points * part // 100) for name, part in shares.items()}

    def warnings(scores: Ratings) -> Iterator[str]:
        if points and wielded(sheet.model_copy(update={"stats": sheet.stats | scores}), weapon).skill not in scores:
            yield f"Your {weapon.name.lower()} uses {fighting}, which you lack."
        for talent in dict.fromkeys(governing_talent(sheet, name) for name in scores):
            if sheet.number(talent, 1) < 1:
                yield f"With no {talent} talent, its skills never improve by use. Go back to give it a point."

    rows = [
        Rating(
            each.name,
            each.about,
            "Fighting" if each.combat else "Trades",
            high=OUR_SKILL_CAP,
            rungs=_RUNGS,
            aliases=each.aliases,
        )
        for each in SKILLS
    ]
    return Skills(
        "Skills",
        f"{share} Five points give one chance in 20. Type them to add a skill of any name.",
        rows,
        shared(ask.rng("Skills").choice(TRADES)),
        budget=Budget(points),
        presets=[Preset(each.name, ", ".join([fighting, *each.shares]), partial(shared, each)) for each in TRADES],
        meaning=lambda name, score: f"{bcs(score)} in 20",
        spelt=_skill,
        warnings=warnings,
        own=Rating("", group="Your own", high=OUR_SKILL_CAP, rungs=_RUNGS),
    )


def choose_gear(ask: Interview, sheet: Sheet, weapon: Item) -> list[Item]:
    """A weapon for each other combat skill is suggested, and what any skill calls for."""
    items = {row.name: SHEET.equip(row.name, None, {}) for row in KIT if row.name != weapon.name}
    items = {name: item for name, item in items.items() if _is_carried(item)}
    armed = {wielded(sheet, item).skill: name for name, item in reversed(items.items()) if item.kind == "weapon"}
    armed.pop(wielded(sheet, weapon).skill, None)
    fitting = [name for skill, name in (armed | _CALLED_FOR).items() if skill in sheet.stats]
    suggested = [name for name in dict.fromkeys(["Clothing", *fitting, "Knife"]) if name in items]
    options = [_entry(sheet, item, _HEADINGS[item.kind]) for item in items.values()]
    about = "What you start with, besides your weapon. The limit is ours. A heavy load slows you."
    return [items[name] for name in ask.ask(Several("Gear", about, options, suggested, OUR_ITEMS, quiet=True))]


def _is_carried(item: Item) -> bool:
    return numbers(item).form != "unarmed"


def _entry(sheet: Sheet, item: Item, group: str = "") -> Entry:
    read = numbers(item)
    if item.kind != "weapon":
        return Entry(item.name, f"Stops {read.av} damage where it covers." if read.av else "", group)
    reach = "Shoots from a distance" if read.missile else f"Hand to hand, of {read.length} reach"
    force = f"{float(read.wdm):g} × your Strength's die" if read.wdm else f"bullet power {read.bdg}"
    return Entry(item.name, f"{reach}; {force}. Skill: {wielded(sheet, item).skill}.", group)


def _skill(typed: str, value: Value) -> tuple[str, Value]:
    name, value = SHEET.read(typed, value)
    if (stat := STATS.exact(name)) and stat.group != "Skills":
        raise Refusal(f"{name} is not a skill. Leave it out.")
    return name, value
