"""`/damage` and `/heal`: what happens off the dice."""

from rules.referee.characters.healing import useful_healing
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.display.render import under_name
from rules.referee.encounters.lookup import playable, unseen
from rules.report import Report
from rules.text import veil


def adjust(session: Session, target: str, amount: int, kind: str | None, *, heal: bool) -> Reply:
    sheets = sorted(playable(session, target), key=lambda sheet: unseen(session, [sheet]))
    private, alone = unseen(session, sheets), len(sheets) == 1
    report, statuses = Report("", tone="good" if heal else "bad"), []
    done = str(amount)
    for sheet in sheets:
        game, own = session.game(sheet=sheet), Report("")
        kinds = game.combat.damage_kinds
        chosen = kinds.find(kind) if kind else next(iter(kinds))
        if heal:
            game.sheet.vitals.need_patient(sheet)
            healed = useful_healing(game, sheet, amount, chosen.name)
            game.combat.heal(session, sheet, amount, chosen.name, own)
            if healed < amount and alone:
                done = sheet.secret(healed, f"up to {amount}")
            elif healed < amount:
                own.say(sheet.secret(f"Heals {healed}.", ""))
        else:
            game.combat.damage(session, sheet, amount, chosen.name, own)
        status = game.sheet.status_text(sheet)
        if alone:
            report.say(*own.lines).fields.update(own.fields)
            statuses.append(status)
        else:
            hidden = not private and unseen(session, [sheet])
            report.say(*under_name(sheet, own, hidden=hidden))
            line = ("\n" if statuses else "") + f"{status} — {sheet.name}"
            statuses.append(veil(line, "") if hidden else line)
    if heal and not alone:
        done = f"up to {amount}"
    whom = sheets[0].name if alone or (not private and unseen(session, sheets[1:])) else "Each"
    report.title = f"{whom} {'heals' if heal else 'takes'} {done}" + (f" ({chosen.name})" if kind else " damage")
    session.log.character, session.log.step = sheets[0] if alone else None, True
    return Reply(report.show("Status", "".join(statuses)), private)
