"""Making a character. The budgets, the profile and the lists are in Book 2, so the defaults here are ours."""

from collections.abc import Iterator
from functools import partial

from rules.arithmetic import clamp
from rules.data import NamedRow, load_rows, read_toml
from rules.errors import Refusal
from rules.games.aftermath import PACKAGE
from rules.games.aftermath.character.advancement import TOP_ATTRIBUTE, TOP_TALENT
from rules.games.aftermath.character.build import ASPECTS, CHART, step
from rules.games.aftermath.character.gear import WEAPONS, numbers
from rules.games.aftermath.character.lists import ATTRIBUTES, KIT, OFF_HAND, SKILLS, STATS, TALENTS
from rules.games.aftermath.character.sheet import SHEET
from rules.games.aftermath.checks.chances import bcs, governing_talent, off_hand_base
from rules.games.aftermath.combat.weapons import wielded
from rules.games.aftermath.state import House
from rules.plugin.contract.creation import Budget, Entry, Interview, Preset, Rating, Ratings, Scores, Several, Skills
from rules.plugin.model.sheet import Item, Sheet, Value

OUR_ATTRIBUTE_POINTS = 85
OUR_SKILL_POINTS = 200
SPECIAL_ABILITY = 11

_PROFILES = (
    Entry("Start at 0", "Take this if you do not have Book 2."),
    Entry("Enter my profile", "Copy in the starting scores that Book 2 gave you."),
)
OUR_SKILL_CAP = 100
OUR_ITEMS = 6

_DATA = "data/trades.toml"
_USUAL_WEAPONS = ("Machete", "Spear", "Club", "Pistol", "Rifle", "Bow")
_WEAPON_SHARE = 35
_RUNGS = range(0, OUR_SKILL_CAP + 1, 5)
_HEADINGS = {"weapon": "Weapons", "armour": "Clothes and armour", "gear": "Other gear"}


def create(ask: Interview, sheet: Sheet) -> None:
    house = ask.world.part(House) if ask.world else House()
    sheet.stats |= ask.ask(_attributes(ask, *_budget(house.attribute_points, OUR_ATTRIBUTE_POINTS)))
    _talents(ask, sheet)
    _build(ask, sheet)
    weapon = _choose_weapon(ask, sheet)
    sheet.stats |= ask.ask(_skills_step(ask, sheet, weapon, *_budget(house.skill_points, OUR_SKILL_POINTS)))
    sheet.gear += [weapon, *_choose_gear(ask, sheet, weapon)]


def _budget(house: int | None, ours: int) -> tuple[int, str]:
    """The points, and the words that offer them."""
    if house is None:
        return ours, f"Share out {ours} points (our default, as Book 1 gives no budget)."
    return house, f"Share out {house} points (the gamemaster's budget)."


def _attributes(ask: Interview, points: int, share: str) -> Scores:
    rows = [Rating(each.name, each.about, aliases=each.aliases, low=1, high=TOP_ATTRIBUTE) for each in ATTRIBUTES]
    rng = ask.rng("Attributes")
    suggested = {row.name: min(TOP_ATTRIBUTE, rng.randint(max(1, points // 8), max(1, points // 6))) for row in rows}
    about = f"{share} Each runs from 1 to {TOP_ATTRIBUTE}, and 10 to 12 is ordinary."
    return Scores("Attributes", about, rows, suggested, budget=Budget(points))


def _talents(ask: Interview, sheet: Sheet) -> None:
    about = "Talents are what you have a gift for. Book 2's psychological profile gives each a starting score."
    sheet.stats |= {stat.name: 0 for stat in TALENTS}
    if ask.choose("Profile", about, _PROFILES, [_PROFILES[0].name]) != _PROFILES[0].name:
        rows = [Rating(each.name, each.about, low=-TOP_TALENT, high=TOP_TALENT, usual=0) for each in TALENTS]
        sheet.stats |= ask.ask(Scores("Starting talents", "As your profile gives them.", rows, {}))
    first, second = ask.dice.roll(2, 6)
    points = first + second + 15
    ask.tell(f"Talent points: {first} + {second} + 15 = {points}")
    profile = {stat.name: sheet.number(stat.name) for stat in TALENTS}

    def meaning(name: str, added: int) -> str:
        score = profile[name] + added
        facts = {
            f"makes {score}": profile[name],
            "special ability": score >= SPECIAL_ABILITY,
            "never learns": score < 1,
        }
        return ", ".join(fact for fact, holds in facts.items() if holds)

    added = ask.ask(
        Scores(
            "Talents",
            f"Add {points} points. A talent is your chance in 20 to learn its skills by using them, "
            f"and {SPECIAL_ABILITY} brings a special ability.",
            [Rating(each.name, each.about, high=TOP_TALENT - profile[each.name], usual=0) for each in TALENTS],
            _suggested_talents(ask, profile, points),
            budget=Budget(points),
            meaning=meaning,
        )
    )
    sheet.stats |= {name: profile[name] + int(score) for name, score in added.items()}


def _suggested_talents(ask: Interview, profile: dict[str, int], points: int) -> dict[str, int]:
    """As far as the points go: 1 in every talent, so that each can learn, then a special ability and some fight."""
    gift = ask.rng("Talents").choice(list(profile))
    added = dict.fromkeys(profile, 0)
    for name, aim in (("Combative", 1), *dict.fromkeys(profile, 1).items(), (gift, SPECIAL_ABILITY), ("Combative", 6)):
        added[name] += clamp(aim - profile[name] - added[name], 0, points - sum(added.values()))
    return added


def _build(ask: Interview, sheet: Sheet) -> None:
    for aspect in ASPECTS:
        sheet.stats[aspect] = roll = ask.dice.die(100)
        ask.tell(f"{aspect}: {roll}, {CHART[step(sheet, aspect)].word(aspect)}")
    base = off_hand_base(sheet)
    first, second = ask.dice.roll(2, 3)
    sheet.stats[OFF_HAND] = base + first + second
    ask.tell(f"{OFF_HAND}: {base} + {first} + {second} = {base + first + second}")


class Trade(NamedRow):
    shares: dict[str, int]


TRADES = load_rows(PACKAGE, _DATA, "trade", Trade)
_CALLED_FOR: dict[str, str] = read_toml(PACKAGE, _DATA)["gear"]


def _choose_weapon(ask: Interview, sheet: Sheet) -> Item:
    names = dict.fromkeys([*_USUAL_WEAPONS, *(row.name for row in WEAPONS.rows)])
    options = [_entry(sheet, item) for name in names if _is_carried(item := SHEET.equip(name, None, {}))]
    about = "Pick one to start with, and your skills will fit it. Their numbers are ours, not the book's."
    return SHEET.equip(ask.choose("Weapon", about, options, _USUAL_WEAPONS), None, {})


def _skills_step(ask: Interview, sheet: Sheet, weapon: Item, points: int, share: str) -> Skills:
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


def _choose_gear(ask: Interview, sheet: Sheet, weapon: Item) -> list[Item]:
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
