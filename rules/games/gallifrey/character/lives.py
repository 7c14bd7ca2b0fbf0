"""Regeneration, the Aspects that acquired cards unlock, and mind-bending."""

from typing import Annotated, Literal

from rules.cards.card import Card
from rules.cards.deck import deck_of
from rules.cards.hand import Hand, Role, role_name
from rules.errors import Refusal
from rules.games.gallifrey.character import prices
from rules.games.gallifrey.character.sheet import ASPECTS, HIGHEST_ASPECT, OMEGA_POINTS, SHEET, tens_unlocked
from rules.games.gallifrey.state import CARDS_PER_TEN, Body
from rules.plugin.contract.changes import set_or_change
from rules.plugin.contract.procedures import Actor, Option, procedure
from rules.plugin.contract.recovery import AdvancementRules
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import bold, code, listing, plural

Aspect = Literal["Dynamism", "Stasis", "Memory", "Foresight"]


def _cards(scene: Scene) -> list[Card]:
    return deck_of(scene.world).graded


def _tens(sheet: Sheet) -> int:
    return sum(sheet.stats.get(aspect) == HIGHEST_ASPECT for aspect in ASPECTS)


def _say_if_unlocked(sheet: Sheet, report: Report) -> None:
    if tens_unlocked(sheet) > _tens(sheet):
        report.say(sheet.secret(f"{sheet.name} may raise an Aspect to 10 with {code('/gallifrey ascend')}.", ""))


class Advancement(AdvancementRules):
    def close_adventure(self, scene: Scene, sheet: Sheet, report: Report) -> None:
        _say_if_unlocked(sheet, report)

    def growth(self, sheet: Sheet) -> str:
        price = prices.of_regenerating(sheet)
        points = sheet.number(OMEGA_POINTS, 0)
        cost = f"A Time Lord grows by regenerating, which costs {plural(price, 'Omega Point')}. {prices.EXTRAS}"
        if points < price:
            grant = sheet.to_set(OMEGA_POINTS, str(price))
            return f"{cost} {sheet.name} has {points}. Write down those that the gamemaster awards, as with {grant}."
        regenerate = code(f"/gallifrey regenerate character:{sheet.name} pay:true")
        return f"{cost} {sheet.name} has {points}. Ask the gamemaster for {regenerate}."


@procedure("regenerate", "Start a new incarnation, acquiring the old War and Fault Cards", gm=True, dice=False)
def regenerate(
    scene: Scene,
    character: Actor,
    war: Annotated[
        str | None, Option("The new War Card, or the old to keep it; by lot if left out", suggest=_cards)
    ] = None,
    fault: Annotated[
        str | None, Option("The new Fault Card, or the old to keep it; by lot if left out", suggest=_cards)
    ] = None,
    stats: Annotated[str | None, Option("Any scores that change, such as: Dynamism 5, Memory 3")] = None,
    pay: Annotated[bool, Option("Take its price in Omega Points; otherwise the price is only shown")] = False,
) -> Report:
    deck = deck_of(scene.world)
    hand = character.part(Hand)
    wanted: dict[Role, str | None] = {"war": war, "fault": fault}
    picked = {role: deck.find_graded(name, f"a {role_name(role)}").name for role, name in wanted.items() if name}
    known = {*hand.held.values(), *hand.acquired_names, *picked.values()}
    report = Report(f"{character.name} regenerates", footer=deck.label, tone="good")
    bill = {"regenerating": prices.of_regenerating(character)}
    for role in wanted:
        fresh = [card for card in deck.graded if card.name not in known] or deck.graded
        name = picked.get(role) or scene.dice.pick(fresh).name
        known.add(name)
        old = None if hand.holds(role, name) else hand.replace(role, name)
        bill[f"a new {role_name(role)}"] = prices.CARD if old else 0
        report.say(character.secret(f"{role_name(role)}: {bold(name)}" + (f", acquiring {old}" if old else ""), ""))
    hand.incarnation += 1
    character.parts[Body.key] = Body()  # a new body has none of the old one's injuries
    before = dict(character.stats)
    changed = set_or_change(SHEET, character, stats)
    for name in changed:
        bill[f"{name} {character.stats[name]}"] = prices.of_raising(name, before.get(name, 0), character.stats[name])
    report.say(*(character.secret(f"{name} {character.stats[name]}", "") for name in changed))
    _say_if_unlocked(character, report)
    report.show("Incarnation", character.secret(hand.incarnation))
    report.show("Acquired", character.secret(plural(len(hand.acquired_names), "card")))
    prices.charge(character, bill, report, pay=pay)
    return report.show("Status", SHEET.status_text(character))


@procedure("ascend", "Spend Omega Points to raise an Aspect to 10", dice=False)
def ascend(
    scene: Scene,
    aspect: Annotated[Aspect, Option("The Aspect to raise")],
    character: Actor,
    cost: Annotated[int | None, Option("The Omega Points, if not twice each new score", high=1000)] = None,
) -> Report:
    tens = _tens(character)
    if character.number(aspect) == HIGHEST_ASPECT:
        raise Refusal(f"{character.name}'s {aspect} is already 10. Choose another Aspect.")
    if tens >= 3:
        raise Refusal(f"{character.name} has three Aspects at 10, and no number of cards unlocks a fourth.")
    if tens >= tens_unlocked(character):
        raise Refusal(
            f"That takes {(tens + 1) * CARDS_PER_TEN} acquired cards, and {character.name} has "
            f"{len(character.part(Hand).acquired_names)}. Regenerate, or complete a Companion's story, to gain more."
        )
    report = Report(f"{character.name} ascends", tone="good").show(aspect, character.secret(HIGHEST_ASPECT))
    usual = prices.of_raising(aspect, character.number(aspect), HIGHEST_ASPECT)
    prices.spend(character, usual if cost is None else cost, report)
    character.stats[aspect] = HIGHEST_ASPECT
    return report


@procedure("mind-bend", "Strip the cards that the latest regenerations acquired", gm=True, dice=False)
def mind_bend(
    scene: Scene,
    character: Actor,
    incarnations: Annotated[int, Option("How many incarnations the loser is forced back", 1, 100)] = 1,
) -> Report:
    hand = character.part(Hand)
    # No regeneration acquired a Companion Card, so those stay.
    at_stake = [card for card in hand.acquired if card.role != "companion"]
    lives = sorted({card.incarnation for card in at_stake}, reverse=True)[:incarnations]
    report = Report(f"{character.name} is forced back", tone="bad")
    for life in lives:
        lost = listing(card.name for card in at_stake if card.incarnation == life)
        report.say(character.secret(f"Incarnation {life} is stripped of {lost}.", ""))
    if not lives:
        report.say(character.secret("No past incarnation has a card left to lose.", ""))
    hand.acquired = [card for card in hand.acquired if card.role == "companion" or card.incarnation not in lives]
    return report.show("Acquired", character.secret(plural(len(hand.acquired_names), "card")))
