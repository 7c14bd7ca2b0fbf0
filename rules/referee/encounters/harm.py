"""`/damage` and `/heal`: what happens off the dice of an attack."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice.notation import parse
from rules.dice.rolling import throw
from rules.errors import Refusal
from rules.plugin.model.sheet import Sheet
from rules.referee.characters.healing import useful_healing
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.display.render import under_name
from rules.referee.encounters.hiding import apart_from_hidden
from rules.referee.encounters.lookup import playable
from rules.report import Report
from rules.text import code, shorten

MAX_AMOUNT = 100_000


def adjust(
    session: Session, target: str, amount: int | None, kind: str | None, *, heal: bool, dice: str | None = None
) -> Reply:
    """`dice` stands in for `amount`. They are rolled once, and every target gets the total."""
    if (amount is None) == (not dice):
        raise Refusal(f"Give either {code('amount:')} or {code('dice:')}, such as {code('dice:2d6+1')}.")
    sheets = playable(session, target)
    change = _Change(amount or 0, kind, heal)
    if dice:
        change.amount, change.roll = _rolled(session, dice)
    return apart_from_hidden(session, sheets, lambda some: change.reply(session, some))


def _rolled(session: Session, dice: str) -> tuple[int, str]:
    """The amount, which is never below 0, and the `Roll` field."""
    expression = parse(dice)
    if expression.repeats > 1:
        raise Refusal("Give one roll, with no repeats. Every target gets its total.")
    rolled = throw(expression, session.dice)
    if rolled.total > MAX_AMOUNT:
        raise Refusal(f"Those dice came to over {MAX_AMOUNT:,}. Roll fewer.")
    leads = rolled.working.startswith(f"{rolled.total} [")
    return max(0, rolled.total), shorten(rolled.working if leads else f"{rolled.total} = {rolled.working}", 1000)


@dataclass
class _Change:
    amount: int
    kind: str | None
    heal: bool
    roll: str = ""

    def reply(self, session: Session, sheets: Sequence[Sheet]) -> Reply:
        report = Report("", tone="good" if self.heal else "bad")
        if self.roll:
            report.show("Roll", self.roll)
        if len(sheets) == 1:
            self._for_one(session, sheets[0], report)
        else:
            self._for_several(session, sheets, report)
        report.title += f" ({self._kind(session, sheets[0])})" if self.kind else " damage"
        session.log.character = sheets[0] if len(sheets) == 1 else None
        session.log.step = True
        return Reply(report)

    def _for_one(self, session: Session, sheet: Sheet, report: Report) -> None:
        done = self._apply(session, sheet, report)
        amount = sheet.secret(done, f"up to {self.amount}") if done < self.amount else done
        report.title = f"{sheet.name} {'heals' if self.heal else 'takes'} {amount}"
        report.show("Status", session.game(sheet=sheet).sheet.status_text(sheet))

    def _for_several(self, session: Session, sheets: Sequence[Sheet], report: Report) -> None:
        statuses = []
        for sheet in sheets:
            own = Report("")
            if (done := self._apply(session, sheet, own)) < self.amount:
                own.say(sheet.secret(f"Heals {done}.", ""))
            report.say(*under_name(sheet, own))
            statuses.append(f"{session.game(sheet=sheet).sheet.status_text(sheet)} — {sheet.name}")
        report.title = f"Each heals up to {self.amount}" if self.heal else f"Each takes {self.amount}"
        report.show("Status", "\n".join(statuses))

    def _apply(self, session: Session, sheet: Sheet, report: Report) -> int:
        """Returns how much of the amount had any effect."""
        game, kind = session.game(sheet=sheet), self._kind(session, sheet)
        if not self.amount:
            return 0
        if not self.heal:
            game.combat.damage(session, sheet, self.amount, kind, report)
            return self.amount
        game.sheet.vitals.need_patient(sheet)
        healed = useful_healing(game, sheet, self.amount, kind)
        game.combat.heal(session, sheet, self.amount, kind, report)
        return healed

    def _kind(self, session: Session, sheet: Sheet) -> str:
        kinds = session.game(sheet=sheet).combat.damage_kinds
        return (kinds.find(self.kind) if self.kind else next(iter(kinds))).name
