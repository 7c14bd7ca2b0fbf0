"""`/roll`, with stats from the sheet and rolls saved by name."""

from typing import ClassVar

from rules.dice.rolling import roll_report
from rules.errors import Refusal
from rules.names import fold
from rules.plugin.model.sheet import SavedAttack, SavedCheck, Sheet
from rules.referee.characters.sheets import figures, value_of
from rules.referee.checks.again import Request
from rules.referee.checks.saved_attacks import use_saved_attack
from rules.referee.checks.skills import CheckAsk
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.hiding import guard_roller
from rules.text import code, veil


class Stats:
    """Looks up the stats that dice name."""

    def __init__(self, session: Session, sheet: Sheet | None) -> None:
        self._session = session
        self._sheet = sheet
        self.used = False

    def __call__(self, name: str) -> int | None:
        if self._sheet is None:
            return None
        game = self._session.game(sheet=self._sheet)
        figure = figures(game, self._sheet).exact(name)
        if figure is None:
            return None
        self.used = True
        return value_of(game, self._sheet, figure)


class RollAsk(Request):
    verb: ClassVar[str] = "roll"
    dice: str
    character: str | None = None
    target: str | None = None
    """For a saved attack."""

    def run(self, session: Session) -> Reply:
        sheet = session.characters.actor(self.character) if self.character else session.characters.active()
        saved = saved_as(sheet, self.dice) if sheet else None
        roll = sheet.rolls[saved] if sheet and saved else self.dice
        if sheet and saved and isinstance(roll, SavedAttack):
            guard_roller(session, sheet, named=bool(self.character or session.fighter(sheet)))
            return use_saved_attack(session, sheet, saved, self.target)
        if self.target:
            raise Refusal(f"Only a saved attack takes a target. Leave it out, or use {code('/attack')}.")
        if sheet and isinstance(roll, SavedCheck):
            guard_roller(session, sheet, named=bool(self.character))
            return as_check(session, sheet, roll).run(session)
        stats = Stats(session, sheet)
        report = roll_report(str(roll), session.dice, stats)
        if saved:
            report.title = saved
        if sheet and (stats.used or saved or self.character):
            report.title = f"{sheet.name}: {report.title}"
            guard_roller(session, sheet, named=bool(self.character))
        elif sheet and sheet.npc:
            sheet = None  # Plain dice are the gamemaster's own, whoever is active.
        if sheet and sheet.npc and (stats.used or saved):
            report.lines = [veil(line, "") for line in report.lines]
            report.show("Roll", veil(report.fields["Roll"]))
        session.log.character = sheet
        return Reply(report, controls=[self.again_button(session)])


def saved_as(sheet: Sheet, name: str) -> str | None:
    return next((each for each in sheet.rolls if fold(each) == fold(name)), None)


def as_check(session: Session, sheet: Sheet, saved: SavedCheck) -> CheckAsk:
    return CheckAsk(name=saved.skill, difficulty=saved.difficulty, modifier=saved.modifier, key=session.key(sheet))
