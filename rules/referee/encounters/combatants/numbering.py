"""Numbers NPCs who share a name, so that the players' count never runs past one who is hidden."""

from collections.abc import Collection, Iterator
from itertools import islice

from rules.names import MAX_NAME, fold, numbered, unnumbered
from rules.plugin.model.fight import Fighter
from rules.plugin.model.sheet import Sheet
from rules.referee.core.records import Character
from rules.referee.core.session import Session


def free_names(session: Session, name: str, count: int, *, hidden: bool) -> list[str]:
    """Numbered from the first that is free. Those in sight take a name from a hidden one, who gets another."""
    taken = _names_in_use(session)
    yielding = {} if hidden else {fold(sheet.name): sheet for sheet in _hidden_extras(session)}
    chosen = _first_free(name, count, taken - yielding.keys())
    taken |= set(map(fold, chosen))
    for sheet in (yielding[fold(each)] for each in chosen if fold(each) in yielding):
        sheet.name = next(_numbered(unnumbered(sheet.name), 2, taken))
        taken.add(fold(sheet.name))
    return chosen


def number_on_reveal(session: Session, fighter: Fighter) -> None:
    """One who is about to appear swaps numbers with any of their kind who is hidden under a lower one."""
    sheet, extras = fighter.sheet, _hidden_extras(session)
    if not any(each is sheet for each in extras):
        return
    kin = [each for each in extras if unnumbered(each.name) == unnumbered(sheet.name)]
    lowest = min(kin, key=lambda each: (len(each.name), each.name))
    sheet.name, lowest.name = lowest.name, sheet.name


def _first_free(name: str, count: int, taken: Collection[str]) -> list[str]:
    stem = name[: MAX_NAME - 5].rstrip()
    if count == 1 and fold(name) not in taken and fold(f"{stem} 1") not in taken:
        return [name]
    return list(islice(_numbered(stem, 2 if count == 1 and fold(name) in taken else 1, taken), count))


def _numbered(stem: str, first: int, taken: Collection[str]) -> Iterator[str]:
    return (name for name in numbered(stem, first) if fold(name) not in taken)


def _names_in_use(session: Session) -> set[str]:
    scopes = (session.campaign_key, session.encounter_scope)
    stored = (label.name for scope in scopes for label in session.ledger.labels(Character, scope))
    return set(map(fold, [*stored, *(sheet.name for sheet in session.ledger.added(Character))]))


def _hidden_extras(session: Session) -> list[Sheet]:
    """The hidden who were made for this encounter. A character of the campaign's keeps its name."""
    fighters = session.fight.fighters if session.fight else []
    hidden = [fighter.sheet for fighter in fighters if fighter.hidden]
    return [sheet for sheet in hidden if session.ledger.address(sheet).scope == session.encounter_scope]
