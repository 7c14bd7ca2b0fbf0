"""`/call`: the gamemaster asks for a check, and each player answers with one button."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from rules.errors import Refusal
from rules.plugin.contract.checks import Check, CheckRequest, Opponent
from rules.plugin.contract.game import Game
from rules.plugin.model.parts import Model
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifier_dice import with_dice_rolled
from rules.plugin.parsing.modifiers import read_modifiers
from rules.referee.checks.skills import CheckAsk, read_opponent
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.hiding import is_hidden
from rules.referee.journal.entries import recall, rewrite
from rules.report import Report
from rules.text import code, listing, mention, veil

_ANY_SCORE = 10
_WAITING = "Waiting for"


class Call(Model):
    """Kept in the journal, since a button's id would show a hidden difficulty to anyone who looked."""

    name: str
    who: int | None = None
    character: str | None = None
    """The key of the one character who is to answer."""
    difficulty: str | None = None
    modifier: str | None = None
    save: bool = False
    hide: bool = False
    against: str | None = None
    """As typed. Once a character has been found for it, only the stat that they oppose with."""
    opponent_key: str | None = None

    def check(self, session: Session, sheet: Sheet | None) -> Check:
        rules = session.game(sheet=sheet).checks
        modifiers = read_modifiers(with_dice_rolled(self.modifier), rules.modifiers) + session.check_effects(sheet)
        against = _opponent(session, session.game(sheet=sheet), self.against, self.opponent_key)
        score = None if sheet else _ANY_SCORE
        request = CheckRequest(self.name, sheet, score, self.difficulty or None, modifiers, against, self.save)
        return rules.prepare(session, request)


class CalledCheck(CheckAsk):
    """An answer to a call. It is rolled once, though a Time Card may still be added."""

    verb: ClassVar[str] = "called"
    repeatable: ClassVar[bool] = False
    hide: bool = False
    opponent_key: str | None = None
    """The player who answers may not know the opponent's name."""

    def opponent(self, session: Session, game: Game) -> Opponent | None:
        return _opponent(session, game, self.against, self.opponent_key)

    def read(self, session: Session) -> tuple[Game, CheckRequest]:
        game, request = super().read(session)
        return game, replace(request, hidden=self.hide or request.hidden)


def ask(session: Session, call: Call, character: str | None = None) -> Reply:
    session.need_gm("call for a check")
    named = _single_out(session, call, character) if character else None
    players = _asked(session, call)
    sheets = [named] if named else [sheet for player in players if (sheet := session.characters.playing(player))]
    against = _fix_opponent(session, call)
    call.name = _tried(session, call, sheets or [None])
    whom = mention(call.who) if call.who else "Everyone"
    whom += f", as {named.name}" if named else ""
    report = Report(f"A call for {call.name}", [f"{whom}: press Roll, now or whenever you are next here."])
    for field, given in (("Difficulty", call.difficulty), ("Modifier", call.modifier), ("Against", against)):
        if given:
            report.show(field, veil(given, "hidden" if field == "Difficulty" else "") if call.hide else given)
    if players:
        report.show(_WAITING, listing(map(mention, players)))
    session.log.step, session.log.memo["call"] = True, call.model_dump(exclude_defaults=True)
    ping = [player for player in players if player != session.caller.user]
    return Reply(report, controls=[_answer.button("Roll", session.entry_id, style="primary")], ping=ping)


@action("call")
def _answer(session: Session, press: Press) -> Reply:
    entry, note = recall(session, press.number())
    call, user = Call.model_validate(note.memo["call"]), session.caller.user
    if call.who not in (None, user):
        raise Refusal(f"That call is for {mention(call.who or 0)}. Roll a check of your own with {code('/skill')}.")
    answers = note.memo.setdefault("answers", {})
    if _has_answered(session, answers, user):
        raise Refusal(f"You have answered that call. Your roll is in {code('/log')}.")
    key = call.character or session.key(session.characters.actor(None))
    reply = CalledCheck(key=key, **call.model_dump(exclude={"who", "character"})).run(session)
    reply.report.footer = "In answer to a call"
    answers[str(user)] = session.entry_id
    rewrite(session, entry, note)
    others = (player for player in _asked(session, call) if player != user)
    waiting = listing(mention(player) for player in others if not _has_answered(session, answers, player))
    reply.source = note.report.show(_WAITING, waiting or "nobody: all have rolled")
    if waiting:
        reply.report.say(f"Still to roll: {waiting}")
    return reply


def _asked(session: Session, call: Call) -> list[int]:
    return [call.who] if call.who else list(dict.fromkeys(each.owner for each in session.party() if each.owner))


def _has_answered(session: Session, answers: Mapping[str, int], user: int) -> bool:
    """An answer that has been undone is none."""
    answer = session.transaction.entry(answers.get(str(user), 0))
    return answer is not None and not answer.undone


def _fix_opponent(session: Session, call: Call) -> str | None:
    """Find the opponent now, while it is the gamemaster who asks. Returns what the call says of them."""
    opponent = read_opponent(session, session.game(), call.against) if call.against else None
    if opponent is None or opponent.sheet is None:
        return call.against
    call.opponent_key = session.key(opponent.sheet)
    call.against = opponent.stat
    if is_hidden(session, opponent.sheet):
        return None
    return ": ".join(filter(None, (opponent.sheet.name, opponent.stat)))


def _opponent(session: Session, game: Game, against: str | None, key: str | None) -> Opponent | None:
    if key is None:
        return read_opponent(session, game, against) if against else None
    if (sheet := session.by_key(key)) is None:
        raise Refusal("That call can no longer be answered. Ask the gamemaster to call again.")
    return Opponent(sheet, against)


def _single_out(session: Session, call: Call, name: str) -> Sheet:
    """Address the call to this character's player."""
    character = session.characters.find(name)
    if not character.owner:
        raise Refusal(f"{character.name} has no player. Roll for them with {code('/skill')}.")
    if call.who not in (None, character.owner):
        raise Refusal(f"{character.name} is {mention(character.owner)}'s to play. Leave out {code('who:')}.")
    call.who, call.character = character.owner, session.ledger.key(character)
    return character


def _tried(session: Session, call: Call, sheets: Sequence[Sheet | None]) -> str:
    """Refuse a call that none of those asked could answer, so that the gamemaster hears of it and they do not."""
    reasons = []
    for sheet in sheets:
        try:
            call.check(session, sheet)
        except Refusal as reason:
            reasons.append(reason)
        else:
            stat = session.game(sheet=sheet).sheet.known(sheet).get(call.name)
            return stat.name if stat else call.name
    raise reasons[0]
