"""How everyone stands now, for the foot of a recap."""

from itertools import islice

from rules.plugin.model.parts import Part
from rules.referee.core.records import Character
from rules.referee.core.session import Session
from rules.referee.things.holders import stash
from rules.referee.things.items import counted
from rules.referee.things.records import Counter, SecretCounter
from rules.text import bold, shorten

MOST_SHOWN, _LINE = 8, 120


def standing(session: Session) -> list[str]:
    lines = [*_party(session), *_world(session), *_stashed(session), *_counters(session)]
    fight = session.fight
    if fight and fight.round:
        lines.append(f"A fight is under way here, in round {fight.round}.")
    return lines


def _party(session: Session) -> list[str]:
    """The asker's own character comes first, so that a large party cannot crowd it out."""
    roster = session.characters
    labels = (each for each in session.ledger.labels(Character, session.campaign_key) if not each.hidden)
    sheets = [roster.playing(session.caller.user), *(roster.by_key(each.key) for each in islice(labels, MOST_SHOWN))]
    party = list({sheet.name: sheet for sheet in sheets if sheet}.values())
    lines = [_line(session, sheet) for sheet in party[:MOST_SHOWN]]
    return [*lines, "…and others."] if len(party) > MOST_SHOWN or any(labels) else lines


def _line(session: Session, sheet: Character) -> str:
    facts = [session.game(sheet=sheet).sheet.status_text(sheet), *(each.kind for each in sheet.conditions)]
    return f"{bold(sheet.name)}: {shorten(', '.join(facts), _LINE)}"


def _world(session: Session) -> list[str]:
    parts = (each for each in session.need_campaign().parts.values() if isinstance(each, Part))
    return [line for part in parts if (line := part.standing())]


def _stashed(session: Session) -> list[str]:
    gear = stash(session, to_change=False).owner.gear
    return [f"{bold('The stash')}: {shorten(counted(gear), _LINE)}"] if gear else []


def _counters(session: Session) -> list[str]:
    kinds = (Counter, SecretCounter) if session.gm else (Counter,)
    scope = session.campaign_key
    keys = ((kind, label.key) for kind in kinds for label in session.ledger.labels(kind, scope))
    counters = filter(None, (session.ledger.read(kind, scope, key) for kind, key in islice(keys, MOST_SHOWN)))
    readings = [f"{bold(each.name)}: {each.marked_reading}" for each in counters]
    return [" · ".join(readings)] if readings else []
