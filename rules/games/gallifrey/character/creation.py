"""Making a character. The text has no creation rules, so there is no budget, and the suggested figures are ours."""

from rules.cards.card import Card
from rules.cards.deck import deck_of
from rules.cards.hand import Hand, Role, role_name
from rules.errors import Refusal
from rules.games.gallifrey.character.sheet import ASPECTS, HIGHEST_ASPECT, MEDICINE, SHEET
from rules.games.gallifrey.combat.terms import MEANINGS, WEAPONS
from rules.plugin.contract.creation import Entry, Interview, Rating, Scores, Skills
from rules.plugin.contract.stats import Stat
from rules.plugin.model.sheet import Sheet, Value
from rules.text import signed

_SUGGESTED_ASPECTS = (5, 4, 4, 3)
_HIGHEST = HIGHEST_ASPECT - 1
_RUNGS = range(HIGHEST_ASPECT + 1)
_CARDS: dict[Role, str] = {
    "war": "Cards are drawn in place of dice. Pick your lucky one: it counts one step better whenever you draw it.",
    "fault": "Pick your unlucky card: it counts one step worse whenever you draw it.",
}


def create(ask: Interview, sheet: Sheet) -> None:
    sheet.stats |= ask.ask(_aspects(ask))
    sheet.stats |= ask.ask(_sciences(ask))
    hand = sheet.part(Hand)
    deck = deck_of(ask.world)
    whose = "" if deck.own else " The cards are ours, as the text lists none."
    for role, about in _CARDS.items():
        cards = [card for card in deck.graded if card.name not in hand.held.values()] or deck.graded
        hand.held[role] = ask.choose(role_name(role), about + whose, [_entry(card) for card in cards])
    weapons = [Entry(each.name, f"It {MEANINGS[each.defeat]}.") for each in WEAPONS.rows if each.defeat != "kill"]
    about = "It sets what happens to a foe whom you beat. Being unarmed against the armed may count a step worse."
    weapon = ask.choose("Weapon", about, weapons, [each.name for each in weapons[1:]])
    sheet.gear.append(SHEET.equip(weapon, None, {}))


def _aspects(ask: Interview) -> Scores:
    rows = [Rating(name, SHEET.stats.find(name).about, low=1, high=_HIGHEST) for name in ASPECTS]
    about = "In a contest the higher score wins. A healthy adult has 3. There is no budget: agree with your gamemaster."
    suggested = ask.rng("Aspects").sample(_SUGGESTED_ASPECTS, len(ASPECTS))
    return Scores("Aspects", about, rows, dict(zip(ASPECTS, suggested, strict=True)))


def _sciences(ask: Interview) -> Skills:
    sciences = [stat for stat in SHEET.stats if stat.group not in ("Aspects", "Edges", "Omega Points")]
    rows = [Rating(each.name, each.about, aliases=each.aliases, high=each.high, rungs=_RUNGS) for each in sciences]
    rows.append(
        Rating("Edges", "A knack that wins a tie. Venusian Aikido does in a fight.", rungs=(0, "Venusian Aikido"))
    )
    rows.append(Rating("Combat Edge", "Any other Power that wins a tie in every fight.", rungs=(0, "yes")))
    about = "A Science is a field of Time Lord learning, and an Edge wins a tie. Type them to add any of your own."
    own = Rating("", group="Your own", high=Stat(name="").high, rungs=_RUNGS)
    suggested = {MEDICINE: ask.rng("Sciences").randint(1, 3)}
    return Skills("Sciences and Edges", about, rows, suggested, own=own, spelt=_science)


def _science(typed: str, value: Value) -> tuple[str, Value]:
    name, value = SHEET.read(typed, value)
    if name in ASPECTS:
        raise Refusal(f"You have already set {name}. List only Sciences and Edges here.")
    return name, value


def _entry(card: Card) -> Entry:
    grades = f"{signed(card.upright.grade)} upright, {signed(card.reversed.grade)} reversed."
    group = "Cards that help when upright" if card.upright.grade > 0 else "Cards that hinder when upright"
    return Entry(card.name, f"{grades} {card.upright.meaning}".strip(), group)
