"""`/skill` and `/save`."""

from dataclasses import replace
from typing import ClassVar

from rules.cards.waiting import has_card, spend_waiting_card, with_waiting_card
from rules.errors import Refusal
from rules.names import completion_lines, has_words
from rules.plugin.contract.checks import Check, CheckRequest, Opponent, resolve
from rules.plugin.contract.game import Game
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifier_dice import with_dice_rolled
from rules.plugin.parsing.modifiers import read_modifiers
from rules.plugin.parsing.pairs import read_value
from rules.referee.cards.contests import offer_card, with_card
from rules.referee.checks.again import Request
from rules.referee.core.records import Character
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.display.headlines import lead_check
from rules.referee.encounters.hiding import guard_roller, is_hidden
from rules.report import Report
from rules.text import code, percent, stressed, veil, veil_if


class CheckAsk(Request):
    """A check as it was typed."""

    verb: ClassVar[str] = "check"
    repeatable: ClassVar[bool] = True
    name: str
    save: bool = False
    game: str | None = None
    score: int | None = None
    difficulty: str | None = None
    modifier: str | None = None
    against: str | None = None
    character: str | None = None
    card: bool = False
    key: str | None = None
    """The character who first rolled it, so that a repeat is theirs whoever is active by then."""

    def run(self, session: Session) -> Reply:
        if self.score is not None:
            session.may_enter("score")
        game, request = self.read(session)
        sheet = request.sheet
        guard_roller(session, sheet, named=bool(self.character or self.key))
        report = Report("", fallen_remark(session, sheet))
        if self.card:
            request, chance = with_card(session, game, request, report)
        check = game.checks.prepare(session, request)
        if request.hidden:
            check = replace(check, secret=True, working=[veil(line, "") for line in check.working])
        report.title = f"{sheet.name}: {check.name}" if sheet else check.name
        report.say(*map(stressed, completion_of(game, request, check)))
        if sheet and self.score is not None:
            report.say(stressed(f"Score entered: {sheet.secret(self.score)}"))
        resolve(session, check, report, sheet if session.campaign_key else None)
        report.method = f"{game.id}/{check.method}"
        lead_check(report, sheet)
        if self.card:
            report.show("Chance", veil_if(check.secret, percent(chance)))
            report.say(veil_if(check.secret, "The chance is as it stood before the draw.", ""))
        else:
            if game.checks.cards and not check.secret and not has_card(request.modifiers):
                report.say("The chance is with no Time Card. Drawing one can change the result.")
            spend_waiting_card(sheet)
        session.log.character = sheet
        session.log.step = True
        pinned = {"game": game.id, "character": None, "key": session.ledger.key(sheet) if sheet else "-"}
        again = self.model_copy(update=pinned).again_button(session)
        reply = Reply(report, controls=[*offer_card(session, game, request)])
        if self.repeatable:
            reply.controls.append(again)
        return reply

    def read(self, session: Session) -> tuple[Game, CheckRequest]:
        """What the options mean here. It changes nothing and rolls nothing."""
        sheet = self._sheet(session)
        game = session.game(self.game, sheet)
        if sheet and sheet.game != game.id:
            if self.character:
                raise Refusal(f"{sheet.name} is a {sheet.game} character. Leave out {code('game:')}.")
            sheet = None
        if sheet is None and self.score is None:
            raise Refusal(
                f"You have no {game.id} character here. Give a {code('score:')}, or make one with "
                f"{code('/character create')}."
            )
        if self.card and not game.checks.cards:
            raise Refusal(f"Time Cards do not shift a check in {game.name}. Draw one with {code('/card draw')}.")
        modifiers = read_modifiers(with_dice_rolled(self.modifier), game.checks.modifiers) + session.check_effects(
            sheet
        )
        if game.checks.cards and not self.card:
            modifiers = with_waiting_card(sheet, modifiers)
        against = self.opponent(session, game)
        request = CheckRequest(self.name, sheet, self.score, self.difficulty or None, modifiers, against, self.save)
        if against and against.sheet and is_hidden(session, against.sheet):
            # To the players it is a check of hidden difficulty.
            request = replace(request, against=replace(against, hidden=True), hidden=True)
        return game, request

    def opponent(self, session: Session, game: Game) -> Opponent | None:
        return read_opponent(session, game, self.against) if self.against else None

    def _sheet(self, session: Session) -> Character | None:
        roster = session.characters
        if self.key:
            return None if self.key == "-" else roster.playable(roster.by_key(self.key))
        if self.character:
            return roster.actor(self.character)
        active = roster.active()
        # A gamemaster's bare score is for nobody in particular, not for the last NPC that they made.
        return None if active and active.npc and self.score is not None else active


def completion_of(game: Game, request: CheckRequest, check: Check) -> list[str]:
    """What the name was taken for, if it was only part of a word."""
    if request.name == check.name or game.sheet.stats.exact(request.name) or has_words(check.name, request.name):
        return []
    return completion_lines(game.sheet.known(request.sheet), request.name)


def fallen_remark(session: Session, sheet: Sheet | None) -> list[str]:
    """A line for a roller who is dead or out of action. Some rolls are made for the fallen, so it is no refusal."""
    status = session.game(sheet=sheet).sheet.status(sheet) if sheet else None
    return [stressed(f"{sheet.name} is {status.condition}, and cannot act.")] if sheet and status and status.out else []


def read_opponent(session: Session, game: Game, text: str) -> Opponent:
    """The `against` option: a name, a name and a stat after a colon, or a score."""
    roster = session.characters
    sheet, stat = roster.exact(text), ""
    if sheet is None:
        if isinstance(score := read_value(text), int):
            return Opponent(score=score)
        name, _, stat = text.rpartition(":") if ":" in text else (text, "", "")
        sheet = roster.find(name.strip())
    if sheet.game != game.id:
        raise Refusal(f"{sheet.name} is a {sheet.game} character. Give {code('against:')} a score instead.")
    return Opponent(sheet, stat.strip() or None)
