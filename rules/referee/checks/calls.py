"""`/call`: the gamemaster asks for a check, and each player answers with one button."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from rules.errors import Refusal
from rules.names import completion_lines, listed_names
from rules.plugin.contract.checks import Check, CheckRequest, Opponent
from rules.plugin.contract.game import Game
from rules.plugin.model.parts import Model
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifier_dice import with_dice_rolled
from rules.plugin.parsing.modifiers import read_modifiers
from rules.referee.checks.skills import CheckAsk, read_opponent
from rules.referee.core.actions import Press, action
from rules.referee.core.records import Character
from rules.referee.core.replies import Button, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.hiding import is_hidden
from rules.referee.journal.entries import recall, rewrite
from rules.report import Report
from rules.text import code, listing, mention, shorten, veil

_ANY_SCORE = 10
_WAITING = "Waiting for"
_MORE = "more calls"
"""In the memo of a call that lists checks or characters, one for each pairing after the first."""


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


def ask(session: Session, typed: Call, characters: str | None = None) -> Reply:
    """It may list several checks and several characters. Each check gets a button."""
    session.need_gm("call for a check")
    named = [_with_player(each, typed.who) for each in session.characters.several(characters)] if characters else []
    playing = (session.characters.playing(player) for player in _asked(session, typed))
    sheets: Sequence[Sheet | None] = named or [sheet for sheet in playing if sheet] or [None]
    against = _fix_opponent(session, typed)
    known = [session.game(sheet=sheet).sheet.known(sheet) for sheet in sheets]
    listed = listed_names(typed.name, lambda whole: any(stats.exact(whole) for stats in known))
    names = list(dict.fromkeys(_tried(session, typed.model_copy(update={"name": name}), sheets) for name in listed))
    addresses = [{"who": each.owner, "character": session.key(each)} for each in named] or [{}]
    calls = [typed.model_copy(update={"name": name, **address}) for name in names for address in addresses]
    whom = listing(f"{mention(each.owner or 0)}, as {each.name}" for each in named)
    whom = whom or (mention(typed.who) if typed.who else "Everyone")
    labels = {name: "Roll" if len(names) == 1 else f"Roll {name}" for name in names}
    press = "press Roll" if len(names) == 1 else "press each button"
    report = Report(
        shorten(f"A call for {listing(names)}", 250), [f"{whom}: {press}, now or whenever you are next here."]
    )
    report.say(*(line for name in listed for line in completion_lines(known[0], name)))
    for field, given in (("Difficulty", typed.difficulty), ("Modifier", typed.modifier), ("Against", against)):
        if given:
            report.show(field, veil(given, "hidden" if field == "Difficulty" else "") if typed.hide else given)
    players = _waiting(session, calls, {})
    if players:
        report.show(_WAITING, listing(map(mention, players)))
    first, *more = (call.model_dump(exclude_defaults=True) for call in calls)
    session.log.memo |= {"call": first, _MORE: more} if more else {"call": first}
    session.log.step = True
    buttons: list[Button | Menu] = [
        _answer.button(label, session.entry_id, *([at] if at else []), style="primary")
        for at, label in enumerate(labels.values())
    ]
    return Reply(report, controls=buttons, ping=[player for player in players if player != session.caller.user])


@action("call")
def _answer(session: Session, press: Press) -> Reply:
    """Its arguments are the call's entry and, after the first, which of its checks it is."""
    entry, note = recall(session, press.number())
    user = session.caller.user
    calls = [Call.model_validate(each) for each in (note.memo["call"], *note.memo.get(_MORE, ()))]
    name = list(dict.fromkeys(call.name for call in calls))[press.number(1) if press.arg(1) else 0]
    theirs = [at for at, call in enumerate(calls) if call.name == name and call.who in (None, user)]
    if not theirs:
        whom = listing(dict.fromkeys(mention(call.who or 0) for call in calls))
        raise Refusal(f"That call is for {whom}. Roll a check of your own with {code('/skill')}.")
    answers = note.memo.setdefault("answers", {})
    at = next((at for at in theirs if not _has_answered(session, answers, user, at)), None)
    if at is None:
        raise Refusal(f"You have answered that call. Your roll is in {code('/log')}.")
    key = calls[at].character or session.key(session.characters.actor(None))
    reply = CalledCheck(key=key, **calls[at].model_dump(exclude={"who", "character"})).run(session)
    reply.report.footer = "In answer to a call"
    answers[_answer_key(user, at)] = session.entry_id
    rewrite(session, entry, note)
    waiting = listing(map(mention, _waiting(session, calls, answers)))
    reply.source = note.report.show(_WAITING, waiting or "nobody: all have rolled")
    if waiting:
        reply.report.say(f"Still to roll: {waiting}")
    return reply


def _asked(session: Session, call: Call) -> list[int]:
    return [call.who] if call.who else list(dict.fromkeys(each.owner for each in session.party() if each.owner))


def _waiting(session: Session, calls: Sequence[Call], answers: Mapping[str, int]) -> list[int]:
    """The players who have any of these still to roll."""
    asked = ((player, at) for at, call in enumerate(calls) for player in _asked(session, call))
    return list(dict.fromkeys(player for player, at in asked if not _has_answered(session, answers, player, at)))


def _answer_key(user: int, at: int) -> str:
    return f"{user} {at}" if at else str(user)


def _has_answered(session: Session, answers: Mapping[str, int], user: int, at: int) -> bool:
    """An answer that has been undone is none. The one that is being given has no entry yet."""
    if (entry_id := answers.get(_answer_key(user, at))) is None:
        return False
    answer = session.transaction.entry(entry_id)
    return not answer.undone if answer else entry_id == session.reserved_id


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


def _with_player(character: Character, who: int | None) -> Character:
    """Refuse a character who has no player to answer, or whose player is not the one asked."""
    if not character.owner:
        raise Refusal(f"{character.name} has no player. Roll for them with {code('/skill')}.")
    if who not in (None, character.owner):
        raise Refusal(f"{character.name} is {mention(character.owner)}'s to play. Leave out {code('who:')}.")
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
