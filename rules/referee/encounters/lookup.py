"""Finds the encounter, its combatants, and who speaks for each."""

from collections.abc import Iterable

from rules.errors import Refusal
from rules.names import fold
from rules.plugin.model.fight import FOES, PLAYERS, Fighter
from rules.plugin.model.sheet import Sheet
from rules.referee.core.records import Character
from rules.referee.core.session import Session
from rules.referee.encounters.records import Encounter
from rules.text import code


def need_fight(session: Session, gm_to: str = "") -> Encounter:
    """This channel's encounter. `gm_to` keeps the command for the gamemaster, as in `Session.need_gm`."""
    if gm_to:
        session.need_gm(gm_to)
    session.need_campaign()
    if (fight := session.fight) is None:
        raise Refusal(f"There is no encounter here. The gamemaster begins one with {code('/encounter start')}.")
    return fight


def fighter_of(fight: Encounter, sheet: Sheet) -> Fighter:
    if (fighter := fight.fighter(sheet)) is None:
        raise Refusal(f"{sheet.name} is not in this encounter. Bring them in with {code('/encounter join')}.")
    return fighter


def group_or_several(session: Session, names: str) -> list[Character]:
    """One character, several with commas between, or a group in the encounter. A player's groups lack the hidden."""
    roster, fight = session.characters, session.fight
    if fight and not roster.exact(names):
        known = (each for each in fight.fighters if session.gm or not each.hidden)
        group = [each for each in known if each.group and fold(each.group) == fold(names)]
        if group:
            return [character_of(each) for each in group]
    return roster.several(names)


def playable(session: Session, names: str) -> list[Character]:
    """The same, for those whom the person asking may act for."""
    return [session.characters.playable(sheet) for sheet in group_or_several(session, names)]


def named(session: Session, fight: Encounter, names: str) -> list[Fighter]:
    return [fighter_of(fight, sheet) for sheet in playable(session, names)]


def actor(session: Session, name: str | None) -> Character:
    """The one named, or else the active character. If that one is not fighting, whoever of theirs is up."""
    roster, fight = session.characters, session.fight
    if fight and not name and not ((active := roster.active()) and fight.fighter(active)):
        theirs = run_by(session, fight.among(fight.turn.up))
        theirs = [fighter for fighter in theirs if not fighter.hidden] or theirs
        if theirs:
            return character_of(next_to_attack(fight, theirs))
    return roster.actor(name)


def actors(session: Session, names: str | None) -> list[Character]:
    """As `actor`, but a gamemaster can name several, or a group."""
    return playable(session, names) if names and session.gm else [actor(session, names)]


def acting(session: Session, fight: Encounter, names: str | None) -> list[Fighter]:
    return [fighter_of(fight, sheet) for sheet in actors(session, names)]


def next_to_attack(fight: Encounter, fighters: list[Fighter]) -> Fighter:
    """Those who share a turn attack one after another."""
    return min(fighters, key=lambda fighter: fight.turn.attacked.count(fighter.id))


def run_by(session: Session, fighters: Iterable[Fighter]) -> list[Fighter]:
    """Those that the person asking plays. A gamemaster plays all that nobody else does."""
    owners = (session.caller.user, 0) if session.gm else (session.caller.user,)
    return [fighter for fighter in fighters if character_of(fighter).owner in owners]


def players_of(fighters: Iterable[Fighter]) -> list[int]:
    return list(dict.fromkeys(owner for fighter in fighters if (owner := character_of(fighter).owner)))


def character_of(fighter: Fighter) -> Character:
    sheet = fighter.sheet
    assert isinstance(sheet, Character)
    return sheet


def is_out(session: Session, fighter: Fighter) -> bool:
    return session.game(sheet=fighter.sheet).sheet.status(fighter.sheet).out


def unclaimed(fighters: Iterable[Fighter]) -> list[Fighter]:
    """Players' characters that nobody has taken, and that the gamemaster plays meanwhile."""
    return [fighter for fighter in fighters if not fighter.sheet.npc and not character_of(fighter).owner]


def without_orders(session: Session, fighters: Iterable[Fighter]) -> list[Fighter]:
    """Those of the gamemaster's who could act, and have declared nothing."""
    unplayed = (fighter for fighter in fighters if not character_of(fighter).owner)
    return [fighter for fighter in unplayed if not fighter.declared and not is_out(session, fighter)]


def side_is_down(session: Session, fight: Encounter) -> str:
    """The side that has nobody standing in sight, if there is one."""
    for side in (FOES, PLAYERS):
        seen = [fighter for fighter in fight.fighters if fighter.side == side and not fighter.hidden]
        if seen and all(is_out(session, fighter) for fighter in seen):
            return side
    return ""


def unseen(session: Session, sheets: Iterable[Sheet]) -> bool:
    """Whether these are all hidden combatants, so that a reply about them is for the gamemaster alone."""
    fight = session.fight
    return fight is not None and all((fighter := fight.fighter(sheet)) and fighter.hidden for sheet in sheets)
