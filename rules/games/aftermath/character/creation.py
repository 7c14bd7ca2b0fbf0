"""Making a character. The budgets, the profile and the skill list are in Book 2, so the defaults here are ours."""

from rules.arithmetic import clamp
from rules.games.aftermath.character.advancement import TOP_ATTRIBUTE, TOP_TALENT
from rules.games.aftermath.character.build import ASPECTS, CHART, step
from rules.games.aftermath.character.lists import ATTRIBUTES, OFF_HAND, TALENTS
from rules.games.aftermath.character.outfit import choose_gear, choose_weapon, skills_step
from rules.games.aftermath.checks.skills import off_hand_base
from rules.games.aftermath.state import House
from rules.plugin.contract.creation import Budget, Entry, Interview, Rating, Scores
from rules.plugin.model.sheet import Sheet

OUR_ATTRIBUTE_POINTS = 85
OUR_SKILL_POINTS = 200
SPECIAL_ABILITY = 11

_PROFILES = (
    Entry("Start at 0", "Take this if you do not have Book 2."),
    Entry("Enter my profile", "Copy in the starting scores that Book 2 gave you."),
)


def create(ask: Interview, sheet: Sheet) -> None:
    house = ask.world.part(House) if ask.world else House()
    sheet.stats |= ask.ask(_attributes(ask, *_budget(house.attribute_points, OUR_ATTRIBUTE_POINTS)))
    _talents(ask, sheet)
    _build(ask, sheet)
    weapon = choose_weapon(ask, sheet)
    sheet.stats |= ask.ask(skills_step(ask, sheet, weapon, *_budget(house.skill_points, OUR_SKILL_POINTS)))
    sheet.gear += [weapon, *choose_gear(ask, sheet, weapon)]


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
