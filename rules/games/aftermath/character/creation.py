"""Making a character. The budgets, the profile and the skill list are in Book 2, so the defaults here are ours."""

from collections.abc import Callable, Iterable

from rules.errors import Refusal
from rules.games.aftermath.character.advancement import TOP_ATTRIBUTE, TOP_TALENT
from rules.games.aftermath.character.build import ASPECTS, CHART, step
from rules.games.aftermath.character.lists import ATTRIBUTES, OFF_HAND, STATS, TALENTS, ListedStat
from rules.games.aftermath.character.sheet import SHEET
from rules.games.aftermath.checks.skills import off_hand_base
from rules.games.aftermath.state import House
from rules.names import Catalog
from rules.plugin.contract.creation import Interview
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.pairs import read_pairs, write_pairs

OUR_ATTRIBUTE_POINTS = 85
OUR_SKILL_POINTS = 200
OUR_SKILL_CAP = 100

_ARMS = {"Machete": "Single Weapon", "Spear": "Single Weapon", "Club": "Single Weapon"}
_ARMS |= {"Pistol": "Pistol", "Rifle": "Rifle", "Bow": "Bow"}
_TRADES = ("First Aid", "Lockpicking", "Climbing", "Beast Riding", "Swimming", "Technology Use")


def create(interview: Interview, sheet: Sheet) -> None:
    house = interview.world.part(House) if interview.world else House()
    _attributes(interview, sheet, house.attribute_points)
    _talents(interview, sheet)
    _build(interview, sheet)
    weapon = interview.choose("Weapon", "Pick one to start with. Their numbers are ours, not the book's.", list(_ARMS))
    _skills(interview, sheet, house.skill_points, _ARMS[weapon])
    sheet.gear += [SHEET.equip(name, None, {}) for name in (weapon, "Knife", "Clothing")]


def _whose(points: int | None) -> str:
    return "the gamemaster's budget" if points is not None else "our default, as Book 1 gives no budget"


def _spread(interview: Interview, scores: dict[str, int], points: int, most: int) -> dict[str, int]:
    """Hand points out at random, for as long as there is room."""
    for _ in range(points):
        if room := [name for name in scores if scores[name] < most]:
            scores[interview.rng.choice(room)] += 1
    return scores


def _reader(catalog: Catalog[ListedStat], low: int, high: int, budget: int | None) -> Callable[[str], dict[str, int]]:
    """Reads a score for each name. One that is left out is 0."""

    def read(text: str) -> dict[str, int]:
        given = {catalog.find(name).name: value for name, value in read_pairs(text)}
        scores = {}
        for stat in catalog:
            value = given.get(stat.name, 0)
            if not isinstance(value, int) or not low <= value <= high:
                raise Refusal(f"{stat.name} needs a whole number from {low} to {high}.")
            scores[stat.name] = value
        if budget is not None:
            _within(scores.values(), budget)
        return scores

    return read


def _within(scores: Iterable[int], budget: int) -> None:
    if (spent := sum(scores)) > budget:
        raise Refusal(f"That spends {spent} points of {budget}. Take {spent - budget} off.")


def _attributes(interview: Interview, sheet: Sheet, points: int | None) -> None:
    budget = OUR_ATTRIBUTE_POINTS if points is None else points
    floor = {stat.name: max(1, budget // 8) for stat in ATTRIBUTES}
    even = {stat.name: (budget + index) // 6 for index, stat in enumerate(ATTRIBUTES)}
    sheet.stats |= interview.form(
        "Attributes",
        f"Share {budget} points ({_whose(points)}) among Wit, Will, Strength, Deftness, Speed and Health. "
        "Each runs from 1 to 40, and 10 to 12 is ordinary.",
        _reader(ATTRIBUTES, 1, TOP_ATTRIBUTE, budget),
        lambda: write_pairs(_spread(interview, dict(floor), budget - sum(floor.values()), TOP_ATTRIBUTE)),
        write_pairs(even),
    )


def _talents(interview: Interview, sheet: Sheet) -> None:
    blank = {stat.name: 0 for stat in TALENTS}
    profile = blank
    about = "Book 2's psychological profile gives each talent a starting score. Without it, ours start at 0."
    if interview.choose("Profile", about, ["Start at 0", "Enter my profile"], lambda: "Start at 0") != "Start at 0":
        read = _reader(TALENTS, -TOP_TALENT, TOP_TALENT, None)
        profile = interview.form("Starting talents", "As your profile gives them.", read, str, write_pairs(blank))
    first, second = interview.dice.roll(2, 6)
    budget = first + second + 15
    interview.tell(f"Talent points: {first} + {second} + 15 = {budget}")

    def raised(text: str) -> dict[str, int]:
        added = _reader(TALENTS, 0, 2 * TOP_TALENT, budget)(text)
        if over := [name for name in added if profile[name] + added[name] > TOP_TALENT]:
            raise Refusal(f"{over[0]} would pass {TOP_TALENT}. Move some of its points.")
        return {name: profile[name] + added[name] for name in added}

    sheet.stats |= interview.form(
        "Talents",
        f"Add {budget} points to your talents. None may pass 20, and 11 brings a special ability.",
        raised,
        lambda: write_pairs(_spread(interview, blank | {"Combative": 6}, budget - 6, TOP_TALENT)),
        write_pairs(blank),
    )


def _build(interview: Interview, sheet: Sheet) -> None:
    for aspect in ASPECTS:
        sheet.stats[aspect] = roll = interview.dice.die(100)
        interview.tell(f"{aspect}: {roll}, {CHART[step(sheet, aspect)].word(aspect)}")
    base = off_hand_base(sheet)
    first, second = interview.dice.roll(2, 3)
    sheet.stats[OFF_HAND] = base + first + second
    interview.tell(f"{OFF_HAND}: {base} + {first} + {second} = {base + first + second}")


def _skills(interview: Interview, sheet: Sheet, points: int | None, fighting: str) -> None:
    budget = OUR_SKILL_POINTS if points is None else points

    def spent_on(trade: str) -> str:
        shares = {fighting: 35, "Stealth": 20, "Brawling": 20, trade: 25}
        return write_pairs({name: min(OUR_SKILL_CAP, budget * share // 100) for name, share in shares.items()})

    def read(text: str) -> dict[str, int]:
        draft = SHEET.draft(text)
        scores = {name: draft.number(name) for name in draft.stats}
        for name, score in scores.items():
            if (stat := STATS.exact(name)) and stat.group != "Skills":
                raise Refusal(f"{name} is not a skill. Leave it out.")
            if score > OUR_SKILL_CAP:
                raise Refusal(f"{name} cannot start above {OUR_SKILL_CAP}. Move some of its points.")
        _within(scores.values(), budget)
        return scores

    sheet.stats |= interview.form(
        "Skills",
        f"Share {budget} points ({_whose(points)}) among skills of any name. Five points give one chance in 20.",
        read,
        lambda: spent_on(interview.rng.choice(_TRADES)),
        spent_on(_TRADES[0]),
    )
