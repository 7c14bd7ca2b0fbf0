"""Every question of range, cover and who can be targeted. The answers come from the map, or the fight's memory."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from rules.errors import Refusal
from rules.plugin.combat.distance import Distance
from rules.plugin.model.fight import Fighter
from rules.plugin.model.positions import Cover, give_range, given_range, last_range
from rules.plugin.model.sheet import Sheet
from rules.plugin.model.sightings import is_seen
from rules.plugin.parsing.modifiers import Modifier, read_modifiers
from rules.referee.core.session import Session
from rules.referee.encounters.combat.sight import line_between
from rules.referee.encounters.records import Encounter
from rules.referee.maps.figures import is_fogged


@dataclass(frozen=True)
class KnownRange:
    distance: Distance
    source: str
    """Where it came from, in a few words."""


def read_range(session: Session, sheet: Sheet, text: str | None) -> Distance | None:
    return session.game(sheet=sheet).combat.scale.read(text) if text else None


def range_between(session: Session, attacker: Sheet, target: Sheet) -> KnownRange | None:
    if line := line_between(session, attacker, target):
        return KnownRange(line.distance, "on the map") if line.is_known else None
    fight, one, other = session.fight, session.fighter(attacker), session.fighter(target)
    given = given_range(fight, one, other) if fight and one and other else None
    if given is None or (distance := _stored_range(session, given.text)) is None:
        return None
    when = f"in round {given.round}" if given.round else "at the start"
    return KnownRange(distance, f"{'placed' if given.placed else 'given'} {when}")


def least_range(session: Session, attacker: Sheet, target: Sheet) -> KnownRange | None:
    """The nearest that two can have come, whose range was ended by moves of known length."""
    fight, one, other = session.fight, session.fighter(attacker), session.fighter(target)
    last = last_range(fight, one, other) if fight and one and other else None
    before = _stored_range(session, last.text) if last else None
    if last is None or before is None or before.length is None:
        return None
    return KnownRange(session.game().combat.scale.of(max(0, before.length - last.moved)), "at least")


def remember_range(session: Session, attacker: Sheet, target: Sheet, distance: Distance) -> None:
    """On a map, a range that is given with an attack holds for that attack alone."""
    if line_between(session, attacker, target):
        return
    fight, one, other = session.fight, session.fighter(attacker), session.fighter(target)
    known = range_between(session, attacker, target)
    if fight and one and other and not (known and known.distance == distance):
        give_range(fight, [one], [other], str(distance))


def cover_against(session: Session, attacker: Sheet, target: Sheet) -> Modifier | None:
    """What shields the target from this attacker: the cover that they were placed in, an effect's, or the map's."""
    fighter = session.fighter(target)
    if fighter is None:
        return None
    placed = read_modifiers(fighter.part(Cover).modifier, session.game().checks.modifiers)
    mapped = line.cover() if (line := line_between(session, attacker, target)) else ()
    return next(iter(covers_among(session, target, (*placed, *session.effects(target), *mapped))), None)


def covers_among(session: Session, sheet: Sheet, modifiers: Iterable[Modifier]) -> list[Modifier]:
    kinds = session.game(sheet=sheet).offers.covers
    return [modifier for modifier in modifiers if modifier.row and modifier.row.name in kinds]


def targets_for(session: Session, fight: Encounter, attacker: Fighter) -> list[Fighter]:
    """Opponents who are standing and in sight, nearest first. With no other side in sight, everyone else."""
    others = [each for each in fight.fighters if each is not attacker and not each.hidden]
    opponents = [each for each in others if each.side != attacker.side] or others
    status = session.game().sheet.status
    standing = [each for each in opponents if not ((now := status(each.sheet)).out or now.dead)]
    in_sight = [each for each in standing if _is_in_sight(session, attacker, each)]
    return sorted(in_sight, key=lambda target: nearness(session, attacker, target))


def _is_in_sight(session: Session, attacker: Fighter, target: Fighter) -> bool:
    if line := line_between(session, attacker.sheet, target.sheet):
        return line.is_clear and line.is_known
    return target.side == attacker.side or not is_fogged(attacker) or is_seen(session, target)


def nearness(session: Session, attacker: Fighter, target: Fighter) -> tuple[float, float]:
    """Lowest is nearest: lengths, then bands that have none in the book's order, then unknown ranges."""
    known = range_between(session, attacker.sheet, target.sheet)
    if known is None:
        return inf, inf
    if known.distance.length is not None:
        return known.distance.length, 0
    bands = [band.name for band in session.game().combat.scale.bands]
    return inf, bands.index(known.distance.band) if known.distance.band in bands else inf


def _stored_range(session: Session, text: str) -> Distance | None:
    """One that an edited export has spoilt counts as unknown, so that it cannot stop the fight."""
    try:
        return session.game().combat.scale.read(text)
    except Refusal:
        return None
