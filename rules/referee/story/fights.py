"""How a fight ended, as a line of the story."""

from collections.abc import Sequence

from rules.plugin.model.fight import Fight, Fighter
from rules.referee.core.session import Session
from rules.text import listing, plural

_NAMED = 6


def tell_ending(session: Session, fight: Fight) -> None:
    """It leaves out whoever stayed hidden."""
    status = session.game().sheet.status
    seen = [each for each in fight.fighters if not each.hidden]
    dead = [each for each in seen if status(each.sheet).dead]
    down = [each for each in seen if status(each.sheet).out and not status(each.sheet).dead]
    if not seen:
        return
    party = {each.side for each in seen if not each.sheet.npc}
    foes = [each for each in seen if each.side not in party]
    against = f" with {_names(foes)}" if foes else ""
    length = f" after {plural(fight.round, 'round')}" if fight.round else ""
    fates = [f"{fate}: {_names(alike)}." for fate, alike in (("Dead", dead), ("Down", down)) if alike]
    session.tell("fight", f"The fight{against} ended{length}. {' '.join(fates) or 'Nobody fell.'}")


def _names(fighters: Sequence[Fighter]) -> str:
    more = [f"{len(fighters) - _NAMED} more"] if fighters[_NAMED:] else []
    return listing([*(each.sheet.name for each in fighters[:_NAMED]), *more])
