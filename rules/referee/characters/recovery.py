"""`/rest` and `/condition`: game time passing, and what runs with it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules.errors import Refusal
from rules.names import fold, listed_names
from rules.plugin.contract.conditions import MAX_STEPS, pass_time
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.durations import duration, read_duration
from rules.plugin.parsing.modifiers import read_modifiers
from rules.plugin.parsing.pairs import read_keyed
from rules.referee.characters.roster import MAX_TARGETS
from rules.referee.core.actions import Press, action
from rules.referee.core.records import Character
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Offer, Options, after_commas, context, named_modifiers, names, words
from rules.referee.encounters.hiding import apart_from_hidden
from rules.referee.encounters.lookup import playable
from rules.report import Report
from rules.text import bold, code, listing, shorten

MAX_CONDITIONS = 25
MAX_TENDED = 10
PARTY = "party"

_TIMES = ("10 minutes", "1 hour", "8 hours", "1 day", "3 days", "1 week")
_UNITS = ("minutes", "hours", "days", "weeks")


def rest(session: Session, target: str | None, time: str | None, care: str | None) -> Reply:
    sheets = _targets(session, target or (PARTY if session.gm else None))
    group = "The party" if not target or fold(target) == PARTY else "A group"

    def reply_for(some: Sequence[Character]) -> Reply:
        return _rest(session, some, some[0].name if len(some) == 1 else group, time, care)

    return apart_from_hidden(session, sheets, reply_for)


@action("rest-tended")
def _rest_tended(session: Session, press: Press) -> Reply:
    """Give the rest that a bare `/rest` held back, with the care that makes it safe."""
    sheet = session.characters.playable(session.characters.by_key(press.args[0]))
    recovery = session.game(sheet=sheet).recovery
    if not recovery.held_back(sheet):
        raise Refusal(f"{sheet.name} is not waiting for care. To pass more time, use {code('/rest')}.")
    return _rest(session, [sheet], sheet.name, None, recovery.tending)


def _rest(session: Session, sheets: Sequence[Character], who: str, time: str | None, care: str | None) -> Reply:
    first = session.game(sheet=sheets[0])
    seconds = read_duration(time, first.turns.round_seconds) if time else first.recovery.usual_seconds
    report = Report(f"{who} rests for {duration(seconds)}")
    most_steps = MAX_STEPS // max(1, sum(bool(sheet.conditions) for sheet in sheets))
    held = []
    for sheet in sheets:
        session.transaction.breathe()
        game = session.game(sheet=sheet)
        own = Report("")
        heal = partial(game.recovery.rest, session, sheet, care=read_modifiers(care, game.recovery.care), report=own)
        if not (time or care) and (reason := game.recovery.held_back(sheet)):
            own.say(reason)
            held.append(sheet)
        else:
            pass_time(session, game.afflictions, sheet, seconds, own, heal, most_steps)
        if own.lines and len(sheets) > 1:
            report.say(bold(sheet.name))
        report.say(*own.lines)
    if len(held) == len(sheets):
        report.title = f"{who} cannot rest yet"
    buttons = [
        _rest_tended.button(shorten(f"Tend and rest {sheet.name}", 80), session.key(sheet), style="primary")
        for sheet in held[:MAX_TENDED]
        if session.game(sheet=sheet).recovery.tending
    ]
    return replace(_with_status(session, report, sheets), controls=[*buttons])


def add_condition(session: Session, name: str, target: str | None, numbers: str | None) -> Reply:
    return apart_from_hidden(session, _targets(session, target), lambda some: _afflict(session, some, name, numbers))


def _afflict(session: Session, sheets: Sequence[Character], names: str, numbers: str | None) -> Reply:
    given = read_keyed(numbers)
    report = Report("")
    for sheet in sheets:
        listed = session.game(sheet=sheet).afflictions
        afflictions = listed.several(names, "Pick one from the list." if len(listed) else "This game has none.")
        if given and len(afflictions) > 1:
            raise Refusal(f"{code('numbers:')} is for one condition. Add each that has numbers by itself.")
        what = listing(affliction.name for affliction in afflictions)
        report.title = shorten(f"{sheet.name}: {what}" if len(sheets) == 1 else what, 250)
        for affliction in afflictions:
            if condition := affliction.begin(session, sheet, dict(given), report):
                sheet.conditions.append(condition)
                report.footer = f"It runs with the encounter's rounds and with {code('/rest')}."
        if len(sheet.conditions) > MAX_CONDITIONS:
            raise Refusal(f"A sheet holds {MAX_CONDITIONS} conditions. End one with {code('/condition remove')}.")
    return _with_status(session, report, sheets)


def remove_condition(session: Session, names: str, target: str | None) -> Reply:
    sheets = _targets(session, target)
    listed = session.game(sheet=sheets[0]).afflictions
    running = {fold(each.kind): each.kind for sheet in sheets for each in sheet.conditions}

    def kind_called(name: str) -> str:
        if fold(name) in running:
            return running[fold(name)]
        affliction = listed.find(name)
        return affliction.runs_as or affliction.name

    typed = listed_names(names, lambda whole: fold(whole) in running or listed.exact(whole))
    kinds = list(dict.fromkeys(map(kind_called, typed)))
    for kind in kinds:
        if not any(sheet.condition(kind) for sheet in sheets):
            raise Refusal(f"{kind} is not running there. See what is with {code('/sheet')}.")
        for sheet in sheets:
            sheet.lift(kind)
    title = shorten(f"{listing(kinds)} {'ends' if len(kinds) == 1 else 'end'}", 250)
    return apart_from_hidden(session, sheets, lambda some: _with_status(session, Report(title), some))


def resters(session: Session, text: str, options: Options) -> list[Offer]:
    own = after_commas(text, lambda last: session.characters.suggest(last, playable=True))
    return [*words([PARTY] if session.gm else [], text), *own]


def times(session: Session, text: str, options: Options) -> list[str]:
    if text.strip().isdigit():
        return [f"{text.strip()} {unit}" for unit in _UNITS]
    return [text] if text else list(_TIMES)


def kinds_of_care(session: Session, text: str, options: Options) -> list[Offer]:
    return named_modifiers(context(session, options)[0].recovery.care, text, attack=False)


def afflictions(session: Session, text: str, options: Options) -> list[Offer]:
    return after_commas(text, partial(names, context(session, options)[0].afflictions))


def running_conditions(session: Session, text: str, options: Options) -> list[str]:
    """Those on the target's sheet, or for a gamemaster who has yet to name one, on any sheet in play."""
    target = options.get("target")
    sheets = _targets(session, target) if target or not session.gm else _in_play(session)
    return words(dict.fromkeys(each.kind for sheet in sheets for each in sheet.conditions), text)


def _in_play(session: Session) -> list[Sheet]:
    fighters = session.fight.fighters if session.fight else []
    return [*filter(None, [session.characters.active()]), *session.party(), *(each.sheet for each in fighters)]


def example_numbers(session: Session, text: str, options: Options) -> list[str]:
    return [text, context(session, options)[0].afflictions.find(options.get("name", "")).example]


def _targets(session: Session, target: str | None) -> Sequence[Character]:
    roster = session.characters
    if not target:
        return [roster.actor(None)]
    if fold(target) != PARTY or roster.exact(target):
        return playable(session, target)
    session.need_gm("act for the whole party")
    party = session.party()
    if not 0 < len(party) <= MAX_TARGETS:
        raise Refusal(f"The party has {len(party):,} characters. Name from 1 to {MAX_TARGETS} with {code('target:')}.")
    return party


def _with_status(session: Session, report: Report, sheets: Sequence[Character]) -> Reply:
    statuses = [session.game(sheet=sheet).sheet.status_text(sheet) for sheet in sheets]
    named = (f"{status} — {sheet.name}" for status, sheet in zip(statuses, sheets, strict=True))
    session.log.character = sheets[0] if len(sheets) == 1 else None
    session.log.step = True
    return Reply(report.show("Status", statuses[0] if len(sheets) == 1 else "\n".join(named)))
