"""Making a character. The text has no creation rules, so there is no budget, and one-click figures are ours."""

from rules.cards.deck import deck_of
from rules.cards.hand import Hand, Role, role_name
from rules.errors import Refusal
from rules.games.gallifrey.character.sheet import ASPECTS, HIGHEST_ASPECT, MEDICINE, SHEET
from rules.games.gallifrey.combat.weapons import WEAPONS
from rules.names import Catalog, fold
from rules.plugin.contract.creation import Interview
from rules.plugin.model.sheet import Sheet, Value
from rules.plugin.parsing.pairs import write_pairs
from rules.text import listing

_ONE_CLICK_ASPECTS = (5, 4, 4, 3)
_MOST_CHOICES = 100
_CARDS: dict[Role, str] = {
    "war": "Your War Card counts one step better whenever you draw it.",
    "fault": "Your Fault Card counts one step worse whenever you draw it.",
}


def create(ask: Interview, sheet: Sheet) -> None:
    aspects = ask.form(
        "Aspects",
        "Give each Aspect from 1 to 9, as agreed with your gamemaster. A healthy adult has Stasis 3.",
        _read_aspects,
        lambda: _typed(ask.rng.sample(_ONE_CLICK_ASPECTS, len(ASPECTS))),
        draft=_typed([3] * len(ASPECTS)),
    )
    sciences = ask.form(
        "Sciences and Edges",
        "List any Sciences with their scores, and any Edges, such as: Medicine 2, Edges: Venusian Aikido. Or say none.",
        _read_sciences,
        lambda: f"{MEDICINE} {ask.rng.randint(1, 3)}",
        draft="none",
    )
    sheet.stats.update(aspects | sciences)
    for role in _CARDS:
        _choose_card(ask, sheet.part(Hand), role)
    weapons = [weapon.name for weapon in WEAPONS.rows if weapon.defeat != "kill"]
    weapon = ask.choose(
        "Weapon", "It sets what defeat means when you win.", weapons, lambda: ask.rng.choice(weapons[1:])
    )
    sheet.gear.append(SHEET.equip(weapon, None, {}))


def _typed(scores: list[int]) -> str:
    return write_pairs(dict(zip(ASPECTS, scores, strict=True)))


def _read_aspects(text: str) -> dict[str, Value]:
    stats = SHEET.draft(text).stats
    if set(stats) != set(ASPECTS):
        raise Refusal(f"Give a score for each of {listing(ASPECTS)}, and nothing else.")
    if HIGHEST_ASPECT in stats.values():
        raise Refusal("An Aspect of 10 takes nine acquired cards. Start at 9 or less.")
    return stats


def _read_sciences(text: str) -> dict[str, Value]:
    stats = {} if fold(text) == "none" else SHEET.draft(text).stats
    if aspects := [name for name in stats if name in ASPECTS]:
        raise Refusal(f"You have already set {listing(aspects)}. List only Sciences and Edges here.")
    return stats


def _choose_card(ask: Interview, hand: Hand, role: Role) -> None:
    graded = deck_of(ask.world).graded
    cards = [card for card in graded if card.name not in hand.held.values()] or graded
    names = [card.name for card in cards]
    if len(names) <= _MOST_CHOICES:
        hand.held[role] = ask.choose(role_name(role), _CARDS[role], names)
    else:
        card = ask.form(role_name(role), _CARDS[role], Catalog("card", cards).find, lambda: ask.rng.choice(names))
        hand.held[role] = card.name
