"""Turns what was typed or tapped, and what the fight knows, into the request that a game is handed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from rules.errors import Refusal
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.offers import AttackOptions
from rules.plugin.model.lazy import Lazy
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifier_dice import with_dice_rolled
from rules.plugin.parsing.modifiers import read_modifiers, with_implied
from rules.referee.core.session import Session
from rules.referee.encounters.combat.positions import (
    KnownRange,
    cover_against,
    covers_among,
    least_range,
    range_between,
    read_range,
)
from rules.referee.encounters.combat.sight import Line, line_between
from rules.text import code


@dataclass(frozen=True)
class Aim:
    """How an attack is made, as it was typed."""

    weapon: str | None = None
    range: str | None = None
    modifier: str | None = None
    card: bool = False
    fallback_range: str | None = None
    """The range at which it was declared, for when the fight knows none any longer."""
    tapped: bool = False
    """Whether it came from a control, and so may bend no rule."""

    def request(self, session: Session, attacker: Sheet, targets: Sequence[Sheet]) -> AttackRequest:
        """For an attack that is made from where everyone now stands."""
        prepared = prepare_attack(session, attacker, targets, self)
        prepared.need_sight()
        prepared.need_reach()
        return prepared.request


@dataclass(frozen=True)
class PreparedAttack:
    request: AttackRequest
    options: AttackOptions
    known: KnownRange | None = None
    """The range that was used unasked."""
    closed_from: KnownRange | None = None
    """The range that was set aside, since a hand-to-hand attack could not be made at it."""
    mapped: Line | None = None
    """The line to its first target, if the map referees it."""
    barred: tuple[Line, str] | None = None
    """A line along which the map allows no attack, and why."""

    def need_sight(self) -> None:
        if self.barred:
            line, reason = self.barred
            raise Refusal(f"{reason} {line.remedy()}, or {self._way_to_overrule()}.")

    def need_reach(self) -> None:
        """Without a map, a hand-to-hand attack is taken to have closed the gap."""
        if self.mapped and self.closed_from:
            name = self.request.target.name
            fix = f"Close in with {code(f'/move to:{name}')}, or {self._way_to_overrule()}."
            raise Refusal(f"{name} is out of reach, {self.closed_from.distance} away. {fix}")

    def _way_to_overrule(self) -> str:
        """With the very range to type, unless that would tell where someone unseen is."""
        distance = self.options.contact or self.request.distance
        option = f"add {code(f'range:{distance}')}" if distance else f"give a {code('range:')}"
        return f"{option} to overrule the map"

    @property
    def needs_range(self) -> bool:
        return self.request.distance is None and bool(self.options.ranges) and not self.options.contact


def prepare_attack(session: Session, attacker: Sheet, targets: Sequence[Sheet], aim: Aim) -> PreparedAttack:
    """It changes nothing and rolls nothing."""
    typed = _as_typed(session, attacker, targets, aim)
    prepared = _at_range(session, typed, None if aim.range else _known_range(session, typed, aim))
    line = None if aim.range else line_between(session, attacker, targets[0])
    if prepared.options.contact and prepared.request.distance is None and not line:
        return _from_where_they_were(session, prepared, tapped=aim.tapped)
    if prepared.known and not aim.tapped and (objection := objection_to(session, prepared)):
        closer = _at_range(session, typed, None)
        if closer.options.contact and objection_to(session, closer) != objection:
            prepared = replace(closer, closed_from=prepared.known)
    if not prepared.options.contact:
        prepared = replace(prepared, request=_with_cover(session, prepared.request))
    return _on_the_map(session, prepared, line, tapped=aim.tapped) if line else prepared


def objection_to(session: Session, prepared: PreparedAttack) -> str:
    """Why the book does not allow an attack, or nothing if it does. A range that is yet to be asked is no bar."""
    if prepared.barred:
        return prepared.barred[1]
    if prepared.options.objection or prepared.needs_range:
        return prepared.options.objection
    try:
        session.game(sheet=prepared.request.attacker).combat.to_hit(session, prepared.request)
    except Refusal as reason:
        return str(reason)
    return ""


def _as_typed(session: Session, attacker: Sheet, targets: Sequence[Sheet], aim: Aim) -> AttackRequest:
    game = session.game(sheet=attacker)
    for target in targets:
        if target.game != game.id:
            raise Refusal(f"{target.name} is a {target.game} character. Choose a target from {game.id}.")
    if targets[0] is attacker:
        raise Refusal(f"{attacker.name} is the attacker. Name another target, or another {code('character:')}.")
    if all(map(game.sheet.vitals.is_dead, targets)):
        game.sheet.vitals.need_target(targets[0])
    if aim.card and not game.checks.cards:
        raise Refusal(f"Time Cards do not shift an attack in {game.name}. Draw one with {code('/card draw')}.")
    effects = session.effects(attacker)
    own_cover = covers_among(session, attacker, effects)
    return AttackRequest(
        attacker,
        targets[0],
        others=tuple(targets[1:]),
        weapon=aim.weapon or None,
        distance=read_range(session, attacker, aim.range),
        modifiers=(
            *read_modifiers(with_dice_rolled(aim.modifier), game.checks.modifiers),
            *(effect for effect in effects if effect not in own_cover),
        ),
        card=aim.card,
    )


def _known_range(session: Session, request: AttackRequest, aim: Aim) -> KnownRange | None:
    if known := range_between(session, request.attacker, request.target):
        return known
    fallback = read_range(session, request.attacker, aim.fallback_range)
    return KnownRange(fallback, "as declared") if fallback else None


def _at_range(session: Session, request: AttackRequest, known: KnownRange | None) -> PreparedAttack:
    if known:
        request = replace(request, distance=known.distance, remembered=True)
    try:
        options = session.game(sheet=request.attacker).offers.attack_options(session, request)
    except Refusal as reason:
        options = AttackOptions(objection=str(reason))
    if own := session.house.suggested:
        options = replace(options, modifiers=Lazy(chain(own, (each for each in options.modifiers if each not in own))))
    return PreparedAttack(request, options, known)


def _from_where_they_were(session: Session, prepared: PreparedAttack, *, tapped: bool) -> PreparedAttack:
    """A hand-to-hand attack at no known range is out of reach if the two cannot have come near enough."""
    attacker, target = prepared.request.attacker, prepared.request.target
    least = least_range(session, attacker, target)
    reach = read_range(session, attacker, prepared.options.contact)
    if least is None or reach is None or (least.distance.length or 0) <= (reach.length or 0):
        return prepared
    if not tapped:
        return replace(prepared, closed_from=least)
    objection = f"{target.name} is still at least {least.distance} away. Move nearer first."
    return replace(prepared, options=replace(prepared.options, objection=objection))


def _on_the_map(session: Session, prepared: PreparedAttack, line: Line, *, tapped: bool) -> PreparedAttack:
    """Nobody is asked for a range, or about a modifier that the map settles."""
    request, options, maps = prepared.request, prepared.options, session.game().maps
    if options.contact and not maps.within_reach(line.figure, line.target):
        prepared = replace(prepared, closed_from=prepared.closed_from or prepared.known)
        objection = "Out of reach. Move next to the target first."
        options = replace(options, objection=objection if tapped else options.objection)
    lines = [line, *filter(None, (line_between(session, request.attacker, other) for other in request.others))]
    barred = next(((each, reason) for each in lines if (reason := each.bar(request))), None)
    if not (barred or prepared.closed_from):
        request = line.applied_to(request, melee=bool(options.contact))
    options = replace(
        options, ranges=(), modifiers=Lazy(each for each in options.modifiers if each not in maps.settles)
    )
    return replace(prepared, request=request, options=options, mapped=line, barred=barred)


def _with_cover(session: Session, request: AttackRequest) -> AttackRequest:
    """Cover counts if every target has the same, and none was typed."""
    first, *rest = (cover_against(session, request.attacker, target) for target in request.targets)
    if first is None or any(cover != first for cover in rest):
        return request
    if covers_among(session, request.attacker, request.modifiers):
        return request
    return replace(request, modifiers=with_implied(request.modifiers, [first]))
