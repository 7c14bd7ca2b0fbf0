"""`/roll`, with stats from the sheet and rolls saved by name."""

from contextlib import suppress
from typing import ClassVar

from rules.dice.notation import parse
from rules.dice.rolling import roll_report
from rules.errors import Refusal
from rules.names import checked_name, fold
from rules.plugin.sheet import Sheet
from rules.referee.again import Request
from rules.referee.replies import Reply
from rules.referee.session import Session
from rules.referee.sheets import figures, value_of
from rules.referee.suggestions import Offer, Options, words
from rules.report import Report
from rules.text import code, quote, veil

MAX_SAVED = 50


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

    def run(self, session: Session) -> Reply:
        sheet = session.characters.actor(self.character) if self.character else session.characters.active()
        saved = saved_as(sheet, self.dice) if sheet else None
        stats = Stats(session, sheet)
        report = roll_report(sheet.rolls[saved] if sheet and saved else self.dice, session.dice, stats)
        if saved:
            report.title = saved
        if sheet and (stats.used or saved or self.character):
            report.title = f"{sheet.name}: {report.title}"
        if sheet and sheet.npc and (stats.used or saved):
            report.lines = [veil(line, "") for line in report.lines]
            report.show("Roll", veil(report.fields["Roll"]))
        session.log.character = sheet
        return Reply(report, controls=[self.again_button(session)])


def save_roll(session: Session, name: str, dice: str | None, character: str | None) -> Reply:
    sheet = session.log.character = session.characters.actor(character)
    name, old = checked_name(name), saved_as(sheet, name)
    if old:
        del sheet.rolls[old]
    if not dice:
        if not old:
            raise Refusal(f"{sheet.name} has no roll called {quote(name)}. To save one, add {code('dice:')}.")
        return Reply(Report(f"{sheet.name}: forgot {old}"), private=True)
    stats = Stats(session, sheet)
    parse(dice, stats)
    if _reads_as_dice(name):
        raise Refusal(f"{quote(name)} reads as dice itself. Choose a name made of words.")
    if len(sheet.rolls) >= MAX_SAVED:
        raise Refusal(f"A sheet holds {MAX_SAVED} rolls. Forget one by giving its name with no dice.")
    sheet.rolls[name] = dice
    lines = [code(dice), f"Roll it with {code(f'/roll dice:{name}')}."]
    return Reply(Report(f"{sheet.name}: saved {name}", lines), private=True)


def saved_rolls(session: Session, text: str, options: Options) -> list[Offer]:
    """What was typed comes first, so that a phone's keyboard sends it as it is."""
    offers: list[Offer] = [text] if text else []
    with suppress(Refusal):
        rolls = session.characters.actor(options.get("character")).rolls
        offers += [(f"{name}: {dice}", name) for name, dice in rolls.items() if fold(text) in fold(name)]
    return offers or ["1d6", "2d6", "1d10", "1d20", "d%"]


def saved_names(session: Session, text: str, options: Options) -> list[str]:
    return words(session.characters.actor(options.get("character")).rolls, text)


def saved_as(sheet: Sheet, name: str) -> str | None:
    return next((each for each in sheet.rolls if fold(each) == fold(name)), None)


def _reads_as_dice(text: str) -> bool:
    try:
        return parse(text, None).dice > 0
    except Refusal:
        return False
