"""The encounter in words: the `Round`, `Turn` and `Order` fields, and each combatant's line."""

from collections.abc import Sequence

from rules.plugin.model.fight import Fighter
from rules.plugin.model.sheet import Sheet
from rules.referee.core.secrecy import veil_hidden
from rules.referee.core.session import Session
from rules.referee.encounters.combatants.effects import effect_note, effects_on
from rules.referee.encounters.lookup import is_out
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.order import awaited, is_declaring, line_up, slots
from rules.referee.encounters.turns.plans import has_plan
from rules.report import Report
from rules.text import as_typed, bold, for_players, shorten, strike, veil

GAMEMASTER, NOBODY = "Gamemaster", "nobody"
NAMED_AT_MOST, BRIEF_ORDER, BRIEF_DECLARATION = 10, 12, 60


def show_turn(session: Session, fight: Encounter, report: Report) -> Report:
    return report.show("Round", fight.round or "0 (not begun)").show("Turn", _who_is_up(session, fight))


def show_brief(session: Session, fight: Encounter, report: Report) -> Report:
    return show_order(session, fight, show_turn(session, fight, report))


def show_order(session: Session, fight: Encounter, report: Report, *, private: bool = False) -> Report:
    """Names alone: all of them, or the stretch around whoever is up. Only a private reply has the hidden."""
    seen = [each for each in line_up(session, fight) if (private and session.gm) or not each.hidden]
    at = next((index for index, fighter in enumerate(seen) if fighter.id in fight.turn.up), 0)
    start = max(0, min(at - 1, len(seen) - BRIEF_ORDER))
    shown = [_marked(session, fight, fighter) for fighter in seen[start : start + BRIEF_ORDER]]
    order = " → ".join(shown) + (f" ({len(seen)} in all)" if len(seen) > len(shown) else "")
    return report.show("Order", order or NOBODY)


def names(fighters: Sequence[Fighter], unseen: str = "") -> str:
    """A list from which players miss the hidden. If that leaves nobody, they read `unseen`."""
    everyone, seen = _listed(fighters), _listed([fighter for fighter in fighters if not fighter.hidden])
    return everyone if everyone == seen else veil(everyone, seen or unseen)


def fighter_line(session: Session, fight: Encounter, fighter: Fighter) -> str:
    game, sheet = session.game(), fighter.sheet
    notes = (
        game.sheet.status_text(sheet),
        veil("hidden", "") if fighter.hidden else "",
        "surprised" if fighter.surprised and fight.round <= 1 else "",
        "" if fighter.initiative is None else sheet.secret(f"initiative {fighter.initiative}", ""),
        game.turns.note(fight, fighter),
        *map(effect_note, effects_on(fight, fighter)),
        declaration(fighter, BRIEF_DECLARATION),
    )
    line = bold(sheet.name) + "".join(map(_dotted, notes))
    return veil(line, "") if fighter.hidden else line


def declaration(fighter: Fighter, limit: int = 500) -> str:
    """What an NPC means to do is the gamemaster's secret."""
    return fighter.sheet.secret(f"“{declared_words(fighter, limit)}”", "") if fighter.declared else ""


def declared_words(fighter: Fighter, limit: int) -> str:
    """An attack's words are partly ours, and name its target, who may be hidden."""
    words = shorten(fighter.declared, limit)
    return words if has_plan(fighter) else as_typed(words)


def under_name(sheet: Sheet, own: Report, *, hidden: bool) -> list[str]:
    """One character's share of a report on several, under a heading that is seen only by those who see the rest."""
    if not own.lines:
        return []
    seen = any(map(for_players, own.lines))
    lines = [bold(sheet.name) if seen else veil(bold(sheet.name), ""), *own.lines]
    return [veil(line, "") for line in lines] if hidden else lines


def hush(fight: Encounter, report: Report) -> Report:
    """Keep from players any line of bookkeeping that speaks of a hidden combatant."""
    if any(fighter.hidden for fighter in fight.fighters):
        scrubbed = veil_hidden(fight, Report("", report.lines)).lines
        report.lines = [old if old == new else veil(old, "") for old, new in zip(report.lines, scrubbed, strict=True)]
    return report


def _who_is_up(session: Session, fight: Encounter) -> str:
    if not fight.fighters:
        return NOBODY
    if is_declaring(fight):
        waiting = awaited(session, fight)
        return f"{names(waiting)} · to declare" if waiting else f"{GAMEMASTER} · all have declared"
    if not fight.turn.key:
        return NOBODY
    up = fight.among(fight.turn.up)
    label = _dotted(next((slot.label for slot in slots(session, fight) if slot.key == fight.turn.key), ""))
    if up and all(fighter.hidden for fighter in up):
        return veil(_listed(up) + label, GAMEMASTER)
    return (names(up) or GAMEMASTER) + label


def _marked(session: Session, fight: Encounter, fighter: Fighter) -> str:
    name = fighter.sheet.name
    return strike(name) if is_out(session, fighter) else bold(name) if fighter.id in fight.turn.up else name


def _listed(fighters: Sequence[Fighter]) -> str:
    more = len(fighters) - NAMED_AT_MOST
    return ", ".join(each.sheet.name for each in fighters[:NAMED_AT_MOST]) + (f" and {more} more" if more > 0 else "")


def _dotted(note: str) -> str:
    """A note after a dot, which players miss along with the note if that is all veiled."""
    return f" · {note}" if for_players(note) else note and veil(f" · {note}", "")
