"""The encounter in words: the `Round`, `Turn` and `Order` fields, and each combatant's line."""

from collections.abc import Sequence

from rules.plugin.model.fight import Fighter
from rules.plugin.model.positions import Cover
from rules.plugin.model.sheet import Sheet
from rules.referee.core.secrecy import veil_hidden
from rules.referee.core.session import Session
from rules.referee.encounters.combatants.effects import effect_note, effects_on
from rules.referee.encounters.lookup import is_out
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.order import (
    awaited,
    hidden_run,
    is_declaring,
    line_up,
    slots,
    standing,
    turns_ahead,
)
from rules.referee.encounters.turns.plans import Plan, has_plan
from rules.report import Report
from rules.text import as_typed, bold, for_players, shorten, strike, veil

GAMEMASTER, NOBODY = "Gamemaster", "nobody"
NAMED_AT_MOST, BRIEF_ORDER, BRIEF_DECLARATION = 10, 12, 60


def show_turn(session: Session, fight: Encounter, report: Report, *, private: bool = False) -> Report:
    """The `Round` and `Turn` fields."""
    report.show("Round", fight.round or "0 (not begun)")
    return report.show("Turn", _who_is_up(session, fight, with_hidden=private and session.gm))


def show_brief(session: Session, fight: Encounter, report: Report, *, private: bool = False) -> Report:
    """The `Round`, `Turn` and `Order` fields."""
    return show_order(session, fight, show_turn(session, fight, report, private=private), private=private)


def show_next(session: Session, fight: Encounter, report: Report, *, private: bool = False) -> Report:
    """The `Next` field: what comes after this turn, as far as the reader may know."""
    if is_declaring(fight):
        return report.show("Next", "The gamemaster resolves the round")
    for turn in turns_ahead(session, fight) if fight.round else ():
        known = [each for each in standing(session, fight, turn) if (private and session.gm) or not each.hidden]
        if known or not turn[0].fighters:
            return report.show("Next", (names(known) or GAMEMASTER) + dotted(turn[0].label))
    return report.show("Next", f"Round {fight.round + 1}")


def show_order(session: Session, fight: Encounter, report: Report, *, private: bool = False) -> Report:
    """Names alone: all of them, or the stretch around whoever is up. Only a private reply has the hidden."""
    seen = [each for each in line_up(session, fight) if (private and session.gm) or not each.hidden]
    at = next((index for index, fighter in enumerate(seen) if fighter.id in fight.turn.up), 0)
    start = max(0, min(at - 1, len(seen) - BRIEF_ORDER))
    shown = [_marked(session, fight, fighter) for fighter in seen[start : start + BRIEF_ORDER]]
    order = " → ".join(shown) + (f" ({len(seen)} in all)" if len(seen) > len(shown) else "")
    return report.show("Order", order or NOBODY)


def names(fighters: Sequence[Fighter]) -> str:
    """The first few names, and how many more there are. For a public reply, leave out the hidden first."""
    more = len(fighters) - NAMED_AT_MOST
    return ", ".join(each.sheet.name for each in fighters[:NAMED_AT_MOST]) + (f" and {more} more" if more > 0 else "")


def in_sight(fighters: Sequence[Fighter]) -> list[Fighter]:
    """Those of whom a reply speaks: the ones in sight or, for a private reply, all if every one is hidden."""
    return [fighter for fighter in fighters if not fighter.hidden] or list(fighters)


def fighter_line(session: Session, fight: Encounter, fighter: Fighter) -> str:
    game, sheet = session.game(), fighter.sheet
    notes = (
        game.sheet.status_text(sheet),
        veil("hidden", "") if fighter.hidden else "",
        "surprised" if fighter.surprised and fight.round <= 1 else "",
        "" if fighter.initiative is None else sheet.secret(f"initiative {fighter.initiative}", ""),
        game.turns.note(fight, fighter),
        fighter.part(Cover).modifier,
        *map(effect_note, effects_on(fight, fighter)),
        declaration(fighter, BRIEF_DECLARATION),
    )
    line = bold(sheet.name) + "".join(map(dotted, notes))
    return veil(line, "") if fighter.hidden else line


def declaration(fighter: Fighter, limit: int = 500) -> str:
    """What an NPC means to do is the gamemaster's secret."""
    return fighter.sheet.secret(f"“{declared_words(fighter, limit)}”", "") if fighter.declared else ""


def declared_words(fighter: Fighter, limit: int) -> str:
    """Their own words stay as typed. What follows them is ours, and may name a hidden target."""
    text = shorten(fighter.declared, limit)
    own = len(fighter.part(Plan).words) if has_plan(fighter) else len(text)
    return (as_typed(text[:own]) if own else "") + text[own:]


def under_name(sheet: Sheet, own: Report) -> list[str]:
    """One character's share of a report on several, under a heading that is seen only by those who see the rest."""
    if not own.lines:
        return []
    seen = any(map(for_players, own.lines))
    return [bold(sheet.name) if seen else veil(bold(sheet.name), ""), *own.lines]


def redact_hidden(fight: Encounter, report: Report) -> Report:
    """Keep from players any line of bookkeeping that speaks of a hidden combatant."""
    if any(fighter.hidden for fighter in fight.fighters):
        scrubbed = veil_hidden(fight, Report("", report.lines)).lines
        report.lines = [old if old == new else veil(old, "") for old, new in zip(report.lines, scrubbed, strict=True)]
    return report


def _who_is_up(session: Session, fight: Encounter, *, with_hidden: bool) -> str:
    if not fight.fighters:
        return NOBODY
    if is_declaring(fight):
        waiting = awaited(session, fight)
        return f"{names(waiting)} · to declare" if waiting else f"{GAMEMASTER} · all have declared"
    if not fight.turn.key:
        return NOBODY
    up = fight.among(fight.turn.up)
    label = dotted(next((slot.label for slot in slots(session, fight) if slot.key == fight.turn.key), ""))
    if hidden_run(fight):
        return veil(names(awaited(session, fight)) + label, GAMEMASTER)
    return (names([fighter for fighter in up if with_hidden or not fighter.hidden]) or GAMEMASTER) + label


def _marked(session: Session, fight: Encounter, fighter: Fighter) -> str:
    name = fighter.sheet.name
    return strike(name) if is_out(session, fighter) else bold(name) if fighter.id in fight.turn.up else name


def dotted(note: str) -> str:
    """A note after a dot, which players miss along with the note if that is all veiled."""
    return f" · {note}" if for_players(note) else note and veil(f" · {note}", "")
