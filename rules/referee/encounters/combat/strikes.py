"""Rolls one attack, and keeps the fight's memory of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace

from pydantic import BaseModel

from rules.errors import Refusal
from rules.plugin.combat.brief import as_lines
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.sheet import Sheet
from rules.referee.core.session import Session
from rules.referee.display.headlines import Before, lead_attack
from rules.referee.encounters.combat.aim import PreparedAttack
from rules.referee.encounters.combat.offers import Attack
from rules.referee.encounters.combat.positions import read_range, remember_range
from rules.referee.encounters.combat.sight import line_between
from rules.referee.encounters.lookup import unseen
from rules.report import Report
from rules.text import bold, code, stressed, veil_if


def strike(session: Session, attack: Attack) -> Report:
    """The game's report, with `Range` and `Shots` where they are known."""
    attacker, game = attack.attacker, session.game(sheet=attack.attacker)
    prepared = attack.prepare(session)
    prepared.need_sight()
    prepared.need_reach()
    line = line_between(session, attacker, attack.targets[0]) if attack.aim.range else None
    overruled = line.overruled_by(prepared.request) if line else ""
    held = attacker.in_hand()
    _remember_distance(session, prepared)
    before = [Before.of(game, target) for target in attack.targets]
    try:
        report = game.combat.attack(session, prepared.request)
    except Refusal as reason:
        if prepared.known is None or not _only_the_range_bars(session, attack, prepared):
            raise
        origin = f"The range is {prepared.known.distance}, {prepared.known.source}"
        raise Refusal(f"{reason} {origin}; {code('range:')} gives another.") from None
    report.method = f"{game.id}/attack"
    lead_attack(report, game, attacker, before)
    if prepared.mapped:
        game.maps.attacked(prepared.mapped.figure, prepared.mapped.target)
    _show_range(session, prepared, overruled, report)
    # A weapon that has left the hand, thrown or dropped, must not show the next one's shots.
    if attack.aim.weapon or attacker.in_hand() is held:
        _show_shots(session, attack, report)
    fight, fighter = session.fight, session.fighter(attacker)
    if fight and fighter and fighter.id in fight.turn.up:
        fight.turn.attacked.append(fighter.id)
    return report


def strike_in_brief(session: Session, attack: Attack) -> list[str]:
    """One attack among several, as lines. If it is refused, it leaves no change behind."""
    involved = [attack.attacker, *attack.targets]
    with all_or_nothing(session, involved):
        made = strike(session, attack)
    return as_lines(made, hidden=unseen(session, involved))


def held_back(session: Session, attacker: Sheet, reason: Refusal | str) -> str:
    """The line for an attack among several that is not made. A fault in entered dice refuses them all."""
    if isinstance(reason, Refusal) and len(session.dice.faces) < len(session.dice.entered):
        raise reason
    return attacker.secret(stressed(f"{bold(attacker.name)} does not attack. {reason}"), "")


def _remember_distance(session: Session, prepared: PreparedAttack) -> None:
    """Keep a range that was given with an attack, or else the one at which a hand-to-hand attack leaves the two."""
    request = prepared.request
    typed = None if request.remembered else request.distance
    if distance := typed or read_range(session, request.attacker, prepared.options.contact):
        remember_range(session, request.attacker, request.target, distance)


@contextmanager
def all_or_nothing(session: Session, sheets: Sequence[Sheet]) -> Iterator[None]:
    """If what is done inside is refused, put back these characters and the state of their fight."""
    fight = session.fight
    fighters = [fighter for sheet in sheets if (fighter := session.fighter(sheet))]
    models: list[BaseModel] = [*sheets, *fighters]
    uncopied = {id(sheet): sheet for sheet in sheets}  # a fighter must keep the very sheet that is stored
    before = [deepcopy(vars(model), dict(uncopied)) for model in models]
    parts = deepcopy(fight.parts) if fight else {}
    try:
        yield
    except Refusal:
        for model, fields in zip(models, before, strict=True):
            vars(model).update(fields)
        if fight:
            fight.parts = parts
        raise


def _only_the_range_bars(session: Session, attack: Attack, prepared: PreparedAttack) -> bool:
    combat = session.game(sheet=attack.attacker).combat

    def is_refused(request: AttackRequest) -> bool:
        try:
            combat.to_hit(session, request)
        except Refusal:
            return True
        return False

    return is_refused(prepared.request) and not is_refused(replace(prepared.request, distance=None))


def _show_range(session: Session, prepared: PreparedAttack, overruled: str, report: Report) -> None:
    """How far off a hidden attacker is, the players do not learn."""
    request = prepared.request
    hidden = unseen(session, [request.attacker]) or unseen(session, [request.target])
    if overruled:
        report.say(veil_if(hidden, overruled, ""))
    if prepared.closed_from:
        line = f"By the book {request.attacker.name} must first close from {prepared.closed_from.distance}."
        report.say(veil_if(hidden, line, ""))
    if request.distance:
        source = f" ({prepared.known.source})" if prepared.known else ""
        report.show("Range", veil_if(hidden, f"{request.distance}{source}", ""))


def _show_shots(session: Session, attack: Attack, report: Report) -> None:
    attacker = attack.attacker
    if shots := session.game(sheet=attacker).offers.shots(session, attacker, attack.aim.weapon):
        left, holds = shots
        report.show("Shots", attacker.secret(f"{left}/{holds}", ""))
