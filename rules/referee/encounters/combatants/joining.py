"""Who is in an encounter: joining, adding, moving, hiding and removing."""

from dataclasses import dataclass

from rules.errors import Refusal
from rules.names import unnumbered
from rules.plugin.model.fight import FOES, PLAYERS, Fighter, Slot
from rules.plugin.model.positions import extend_ranges
from rules.referee.core.records import Character
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.combatants.numbering import number_on_reveal
from rules.referee.encounters.combatants.recruits import (
    arm,
    kinds_named,
    placeholder_notes,
    recruit,
    whose_figures,
)
from rules.referee.encounters.display.prompts import prompt
from rules.referee.encounters.display.render import in_sight, names, redact_hidden, show_brief, show_order
from rules.referee.encounters.lookup import named, need_fight, playable
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.advance import advance
from rules.referee.encounters.turns.order import awaited, hidden_run, slots
from rules.report import Report
from rules.text import code, veil

MAX_FIGHTERS = 100
_EXTREME = 10**6


@dataclass(frozen=True)
class Placing:
    """How someone enters. What is None follows from who they are."""

    initiative: int | None = None
    side: str | None = None
    surprised: bool | None = None
    hidden: bool = False
    group: bool = False


_AS_USUAL = Placing()


def join(session: Session, character: str | None, placing: Placing = _AS_USUAL) -> Reply:
    fight = need_fight(session)
    sheets = playable(session, character) if character and "," in character else [session.characters.actor(character)]
    session.log.character, report = sheets[0], Report("")
    joined = [enlist(session, fight, sheet, report, placing) for sheet in sheets]
    report.title = f"{names(joined)} {'joins' if len(joined) == 1 else 'join'}"
    return _announce(session, fight, report, private=False)


def add(
    session: Session,
    name: str,
    stats: str | None,
    like: str | None,
    count: int,
    placing: Placing,
    weapon: str | None = None,
) -> Reply:
    fight, report = need_fight(session, "add a combatant"), Report("")
    kinds = kinds_named(session, name, count)
    _check_room(fight, sum(number for _, number in kinds))
    added, notes = [], []
    for kind, number in kinds:
        if like or not stats:
            report.footer = whose_figures(session, like or kind) or report.footer
        placeholder = placing.initiative is not None
        sheets = recruit(session, kind, number, stats, like, placeholder=placeholder, hidden=placing.hidden)
        armed, *_ = [arm(session, sheet, weapon) for sheet in sheets]
        added += [enlist(session, fight, sheet, report, placing) for sheet in sheets]
        whose = f"{unnumbered(sheets[0].name)}: " if len(kinds) > 1 else ""
        notes += [f"{whose}Armed with: {armed}."] if armed else []
        notes += [] if sheets[0].stats else [whose + note for note in placeholder_notes(session, kind)]
    report.title = f"{names(added)} {'joins' if len(added) == 1 else 'join'}"
    report.say(*notes)
    if placing.group:
        report.say("They share one turn." if len(kinds) == 1 else "Those of a kind share one turn.")
    if stats and not like:
        report.say(*(veil(doubt, "") for doubt in session.game().sheet.doubts(added[0].sheet.stats)))
    if placing.hidden:
        report.say(f"Hidden from the players until {code('/encounter reveal')}.")
    return _announce(session, fight, report, private=placing.hidden)


def enlist(
    session: Session, fight: Encounter, sheet: Character, report: Report, placing: Placing = _AS_USUAL
) -> Fighter:
    game = session.game()
    if sheet.game != game.id:
        raise Refusal(f"{sheet.name} is a {sheet.game} character, and this is a {game.id} campaign. Use another.")
    if fight.fighter(sheet):
        raise Refusal(f"{sheet.name} is in this encounter already. Change the order with {code('/encounter move')}.")
    _check_room(fight, 1)
    side = placing.side or (FOES if sheet.npc else PLAYERS)
    fight.joined += 1
    fighter = Fighter(id=fight.joined, character=session.ledger.key(sheet), side=side, initiative=placing.initiative)
    fighter.with_sheet(sheet)
    with_their_side = side == fight.surprised and not fight.round
    fighter.surprised = with_their_side if placing.surprised is None else placing.surprised
    fighter.group = unnumbered(sheet.name) if placing.group else ""
    _set_hidden(fighter, hidden=placing.hidden)
    fight.fighters.append(fighter)
    extend_ranges(fight, fighter)
    game.turns.join(session, fight, fighter, report)
    return fighter


def move(session: Session, name: str, initiative: int) -> Reply:
    """Part of a group that is moved leaves the group."""
    fight = need_fight(session, "move a combatant")
    moved = named(session, fight, name)
    ids = {fighter.id for fighter in moved}
    split = {fighter.group for fighter in fight.fighters if fighter.id not in ids}
    if _slots_with(session, fight, moved, _EXTREME) == _slots_with(session, fight, moved, -_EXTREME):
        note = "Initiative has no bearing on this round's order."
    else:
        note = "The present turn goes on, and the order carries on from it." if fight.round else ""
    for fighter in moved:
        fighter.initiative = initiative
        fighter.group = "" if fighter.group in split else fighter.group
    shown = in_sight(moved)
    report = Report(f"{names(shown)} moved", [shown[0].sheet.secret(f"Initiative {initiative}", ""), note])
    return _announce(session, fight, report, private=shown[0].hidden)


def reveal(session: Session, name: str | None, *, hide: bool) -> Reply:
    """With no name, everyone who is hidden."""
    fight = need_fight(session, "hide or reveal a combatant")
    chosen = [each for each in (named(session, fight, name) if name else fight.fighters) if each.hidden != hide]
    if not chosen or (hide and not name):
        raise Refusal(f"Name someone who is {'in view' if hide else 'hidden'}. Details on the tracker lists them.")
    for fighter in chosen:
        if not hide:
            number_on_reveal(session, fighter)
        _set_hidden(fighter, hidden=hide)
    appear = "appears" if len(chosen) == 1 else "appear"
    title = f"{names(chosen)} {'hidden' if hide else appear}"
    return _announce(session, fight, Report(title), private=hide)


def remove(session: Session, name: str) -> Reply:
    fight = need_fight(session)
    leaving = named(session, fight, name)
    shown, run = in_sight(leaving), hidden_run(fight)
    session.log.character = shown[0].sheet
    headline = f"{names(shown)} {'leaves' if len(shown) == 1 else 'leave'}"
    private = shown[0].hidden
    report = Report("", [veil(f"{headline}.", "") if private else f"{headline}."])
    if _dismiss(session, fight, leaving, report):
        return prompt(session, fight, report, run=run)
    return Reply(show_brief(session, fight, Report(headline)), private)


def withdraw(session: Session, sheet: Character) -> list[Reply]:
    """For a character who is being deleted. If that passes the turn, here is the next one's message."""
    fight, report = session.fight, Report("")
    fighter = fight.fighter(sheet) if fight else None
    if fight is None or fighter is None:
        return []
    run = hidden_run(fight)
    return [prompt(session, fight, report, run=run)] if _dismiss(session, fight, [fighter], report) else []


def _dismiss(session: Session, fight: Encounter, leaving: list[Fighter], report: Report) -> bool:
    """Take them out, with the sheets of any made for this encounter. Returns whether that passed the turn."""
    gone = {fighter.character for fighter in leaving}
    was_up = any(fighter.id in fight.turn.up for fighter in leaving)
    fight.fighters = [fighter for fighter in fight.fighters if fighter.character not in gone]
    fight.effects = [effect for effect in fight.effects if effect.character not in gone]
    for key in gone:
        if extra := session.ledger.get(Character, session.encounter_scope, key):
            session.ledger.remove(extra)
    passes = was_up and bool(fight.fighters) and not awaited(session, fight)
    if passes:
        advance(session, fight, report)
    return passes


def _announce(session: Session, fight: Encounter, report: Report, *, private: bool) -> Reply:
    return Reply(show_order(session, fight, redact_hidden(fight, report), private=private), private)


def _slots_with(session: Session, fight: Encounter, moved: list[Fighter], initiative: int) -> list[Slot]:
    for fighter in moved:
        fighter.initiative = initiative
    return slots(session, fight)


def _set_hidden(fighter: Fighter, *, hidden: bool) -> None:
    if hidden and not fighter.sheet.npc:
        raise Refusal(f"{fighter.sheet.name} is a player's character. Only an NPC can be hidden.")
    fighter.hidden = hidden


def _check_room(fight: Encounter, adding: int) -> None:
    if len(fight.fighters) + adding > MAX_FIGHTERS:
        raise Refusal(f"An encounter holds {MAX_FIGHTERS} combatants. Make room with {code('/encounter remove')}.")
