"""The short message that opens each turn, with its buttons. `controls` answers them."""

from rules.plugin.model.fight import FOES, Fighter
from rules.referee.core.replies import MENU_OPTIONS, Button, Menu, Reply, Style
from rules.referee.core.session import Session
from rules.referee.encounters.display.render import declaration, fighter_line, hush, show_brief
from rules.referee.encounters.lookup import is_out, players_of
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.order import awaited, is_declaring
from rules.referee.encounters.turns.plans import has_plan
from rules.referee.encounters.turns.turn_tokens import ticket
from rules.report import Report
from rules.text import bold, code, for_players, veil

NEXT, ATTACK, ACT, DECLARE, NUDGE, SKIP, RESOLVE = "next", "attack", "act", "declare", "nudge", "skip", "resolve"
JOIN, BOARD, AS_DECLARED = "join", "board", "as-declared"
USUAL_ACTIONS = 3

JOIN_BUTTON = Button("Join", JOIN, "success")


def prompt(session: Session, fight: Encounter, report: Report | None = None) -> Reply:
    """`report` holds whatever happened on the way to this turn."""
    report = hush(fight, report or Report(""))
    report.title = report.title or _title(fight)
    up, waiting = fight.among(fight.turn.up), awaited(session, fight)
    if not fight.fighters:
        report.say(f"Nobody is here. Use {code('/encounter join')} or {code('/encounter add')}.")
    elif is_declaring(fight):
        report.say(f"Declare in any order, here or with {code('/encounter declare')}.")
    elif not fight.turn.key:
        report.say("Nobody can act this round.")
    elif len(up) == 1:
        report.say(fighter_line(session, fight, up[0]))
    else:
        report.say(*(_declared(fighter) for fighter in up if fighter.declared))
    foes = [fighter for fighter in fight.fighters if fighter.side == FOES and not fighter.hidden]
    if foes and all(is_out(session, fighter) for fighter in foes):
        report.say(f"Every foe in sight is down. {code('/encounter end')} finishes the fight.")
    return Reply(show_brief(session, fight, report), controls=turn_controls(session, fight), ping=players_of(waiting))


def turn_controls(session: Session, fight: Encounter) -> list[Button | Menu]:
    shown = ticket(session, fight)

    def button(label: str, *call: str, style: Style = "secondary") -> Button:
        return Button(label, ":".join((call[0], shown, *call[1:])), style)

    if is_declaring(fight):
        menu = _targets(session, fight, awaited(session, fight), "Declare an attack on…", shown)
        declaring = [button("Declare", DECLARE, style="primary"), button("Nudge", NUDGE), button("Skip", SKIP)]
        return [*menu, *declaring, button("Resolve", RESOLVE, style="success"), button("Next", NEXT)]
    up = fight.among(fight.turn.up)
    usual = [each.name for each in session.game().turns.actions if each.usual][:USUAL_ACTIONS] if up else []
    return [
        *(_targets(session, fight, up, "Roll an attack on…", shown) if up else ()),
        *([button("Attack as declared", AS_DECLARED, style="danger")] if any(map(has_plan, up)) else ()),
        *(button(name[0].upper() + name[1:], ACT, name) for name in usual),
        button("Next", NEXT, style="primary"),
    ]


def _targets(session: Session, fight: Encounter, attackers: list[Fighter], title: str, shown: str) -> list[Menu]:
    """Their opponents, if they have any; otherwise everyone else. The menu is public, so the hidden play no part."""
    seen = [fighter for fighter in attackers if not fighter.hidden]
    standing = [each for each in fight.fighters if not each.hidden and not is_out(session, each)]
    opponents = [each for each in standing if any(each.side != attacker.side for attacker in seen)]
    others = [each for each in standing if len(seen) != 1 or each is not seen[0]]
    options = [(each.sheet.name, each.character) for each in opponents or others][:MENU_OPTIONS]
    return [Menu(title, f"{ATTACK}:{shown}", options)] if options else []


def _title(fight: Encounter) -> str:
    opening = fight.turn.declaring or (fight.pace == "live" and fight.turn.key in ("", *fight.past[:1]))
    return f"Round {fight.round} begins" if fight.round and opening else "Next turn"


def _declared(fighter: Fighter) -> str:
    line = f"{bold(fighter.sheet.name)} · {declaration(fighter)}"
    return line if for_players(declaration(fighter)) else veil(line, "")
