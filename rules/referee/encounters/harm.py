"""`/damage` and `/heal`: what happens off the dice."""

from rules.referee.encounters.lookup import playable, unseen
from rules.referee.replies import Reply
from rules.referee.session import Session
from rules.report import Report
from rules.text import bold, veil


def adjust(session: Session, target: str, amount: int, kind: str | None, *, heal: bool) -> Reply:
    sheets = playable(session, target)
    private, alone = unseen(session, sheets), len(sheets) == 1
    report, statuses = Report("", tone="good" if heal else "bad"), []
    for sheet in sheets:
        game, own = session.game(sheet=sheet), Report("")
        kinds = game.combat.damage_kinds
        chosen = kinds.find(kind) if kind else next(iter(kinds))
        (game.combat.heal if heal else game.combat.damage)(session, sheet, amount, chosen.name, own)
        status = game.sheet.status_text(sheet)
        if alone:
            report.say(*own.lines).fields.update(own.fields)
            statuses.append(status)
        elif private or not unseen(session, [sheet]):
            report.say(*([bold(sheet.name), *own.lines] if own.lines else ()))
            statuses.append(f"{status} — {sheet.name}")
        else:
            report.say(*(veil(line, "") for line in (f"{bold(sheet.name)}: {status}", *own.lines)))
    whom = sheets[0].name if alone else "Each"
    report.title = f"{whom} {'heals' if heal else 'takes'} {amount} ({chosen.name})"
    session.log.character, session.log.step = sheets[0] if alone else None, True
    return Reply(report.show("Status", "\n".join(statuses)), private)
