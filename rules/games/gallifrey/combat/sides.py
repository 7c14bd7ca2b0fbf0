"""The two sides of an attack, with their cards, modifiers and aims."""

from dataclasses import replace

from rules.cards.hand import Hand
from rules.games.gallifrey.character.sheet import has_combat_edge
from rules.games.gallifrey.checks import MODIFIERS
from rules.games.gallifrey.combat.exchange import Side
from rules.games.gallifrey.combat.terms import aim_of, by_range, chosen, escalated
from rules.games.gallifrey.state import DEFEATS, Depth, Stance
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.scene import Scene
from rules.plugin.parsing.modifiers import Modifier, implied_modifier, named, total, with_implied
from rules.report import Report


def draws_card(request: AttackRequest) -> bool:
    return request.card or bool(named(request.modifiers, "draw a card"))


def with_cards(scene: Scene, request: AttackRequest, report: Report | None = None) -> AttackRequest:
    """The request with each side's card as modifiers: one drawn now, or else an acquired one that is waiting.

    With no report it is only for the odds, so nothing is drawn or spent.
    """
    modifiers = list(request.modifiers)
    typed = {modifier.kind for modifier in modifiers}
    for sheet, kind, draws in (
        (request.attacker, "card", draws_card(request)),
        (request.target, "opposing", "opposing card" in typed),
    ):
        hand = sheet.part(Hand)
        if draws and report:
            modifiers += _card(kind, *scene.draw_card(sheet, report))
        elif hand.waiting and not draws:
            card = _card(kind, hand.waiting.effect, hand.waiting.escalation)
            modifiers += [each for each in card if each.kind not in typed]
            hand.waiting = None if report else hand.waiting
    return replace(request, modifiers=tuple(modifiers))


def _card(kind: str, effect: int, escalation: int) -> list[Modifier]:
    return [Modifier("Time Card", effect, kind), Modifier("escalate", escalation, "escalation")]


def sides(scene: Scene, request: AttackRequest, depth: Depth) -> tuple[Side, Side]:
    """Modifiers shift a side's attack. A target who only defends, in simple combat, has them on the defence."""
    surprise = [implied_modifier(MODIFIERS, "surprise")] if scene.caught_unawares(request.target) else []
    ours = with_implied([*by_range(request), *request.modifiers], surprise)
    steps = total(request.modifiers, "escalation")
    theirs = (*scene.effects(request.target), *(replace(each, kind="") for each in ours if each.kind == "opposing"))
    stance = request.attacker.part(Stance)
    attacker = Side(
        request.attacker,
        "Memory" if named(ours, "with Memory") else stance.active,
        stance.passive,
        escalated(chosen(ours, DEFEATS) or aim_of(scene, request.attacker, request.weapon), steps),
        bool(named(ours, "edge")) or has_combat_edge(request.attacker),
        attacking=ours,
    )
    stance = request.target.part(Stance)
    defender = Side(
        request.target,
        stance.active,
        "Foresight" if named(ours, "against Foresight") else stance.passive,
        escalated(aim_of(scene, request.target), steps),
        bool(named(ours, "opposing edge") or named(theirs, "edge")) or has_combat_edge(request.target),
    )
    return attacker, replace(defender, defending=theirs) if depth == "simple" else replace(defender, attacking=theirs)
