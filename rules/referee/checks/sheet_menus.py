"""`/sheet`, with menus that roll a skill, a save or a shortcut."""

from collections.abc import Iterable
from itertools import islice

from rules.errors import Refusal
from rules.plugin.contract.checks import CheckRequest
from rules.referee.characters.sheets import met_npc, readable, sheet_reply
from rules.referee.checks.rolls import RollAsk
from rules.referee.checks.skills import CheckAsk
from rules.referee.checks.suggestions import rollable
from rules.referee.core.actions import Press, action
from rules.referee.core.records import Character
from rules.referee.core.replies import MENU_OPTIONS, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.hiding import is_hidden
from rules.referee.story.people import introduce, likeness
from rules.report import Report

_MOST_SKILLS = 2 * MENU_OPTIONS
"""Two menus. With the saves, the shortcuts and the page buttons they fill a message."""


def show_sheet(session: Session, character: str | None, *, share: bool) -> Reply:
    """Of an NPC whom they have met, players get the description. Sharing an NPC's sheet introduces it."""
    if character and (npc := met_npc(session, character)):
        return Reply(likeness(npc), private=not share)
    sheet = readable(session, character)
    if share and not is_hidden(session, sheet):
        introduce(session, sheet)
        session.log.report = likeness(sheet)
    return _with_menus(session, sheet, private=not share)


@action("sheet")
def _turn(session: Session, press: Press) -> Reply:
    sheet = session.characters.by_key(press.args[1])
    if sheet is None or sheet.npc:
        sheet = session.characters.playable(sheet)
    reply = _with_menus(session, sheet, private=True, page=press.number())
    reply.replace = press.args[2] == "1"
    return reply


def _with_menus(session: Session, sheet: Character, *, private: bool, page: int = 0) -> Reply:
    reply = sheet_reply(session, sheet, private=private, page=page)
    if session.gm or sheet.owner == session.caller.user:
        reply.controls[:0] = _menus(session, sheet)
    return reply


def _menus(session: Session, sheet: Character) -> list[Menu]:
    game, key = session.game(sheet=sheet), session.key(sheet)

    def options(names: Iterable[str], most: int, *, save: bool) -> list[tuple[str, str]]:
        return [(name, name) for name in islice(rollable(session, game, [sheet], names, save=save), most)]

    skills = options(game.sheet.skills(sheet), _MOST_SKILLS, save=False)
    first, rest = skills[:MENU_OPTIONS], skills[MENU_OPTIONS:]
    menus = [
        _check.menu("Roll a skill…", first, key, "skill"),
        _check.menu("Roll another skill…", rest, key, "skill", "more"),
        _check.menu("Roll a save…", options(game.sheet.saves, MENU_OPTIONS, save=True), key, "save"),
        _shortcut.menu("Use a shortcut…", [(name, name) for name in sheet.rolls][:MENU_OPTIONS], key),
    ]
    return [menu for menu in menus if menu.options]


@action("sheet-check")
def _check(session: Session, press: Press) -> Reply:
    """It rolls at once, unless the game has no usual difficulty."""
    key, kind, name = press.args[0], press.args[1], press.values[0]
    sheet = session.characters.playable(session.characters.by_key(key))
    rules = session.game(sheet=sheet).checks
    request = CheckRequest(name, sheet, save=kind == "save")
    try:
        rules.prepare(session, request)
    except Refusal:
        if not rules.difficulties:
            raise
        rules.prepare(session, CheckRequest(name, sheet, difficulty=rules.difficulties[0], save=request.save))
        return _ask_difficulty(session, sheet, request)
    return CheckAsk(name=name, save=request.save, key=key).run(session)


def _ask_difficulty(session: Session, sheet: Character, request: CheckRequest) -> Reply:
    """The name goes in each option's value, since a control's id has no room for a long one."""
    difficulties = session.game(sheet=sheet).checks.difficulties[:MENU_OPTIONS]
    options = [(f"Difficulty {each}", f"{each}:{request.name}") for each in difficulties]
    menu = _at_difficulty.menu("How hard is it?", options, session.key(sheet), "save" if request.save else "skill")
    return Reply(Report(f"{sheet.name}: {request.name}", ["The gamemaster says how hard it is."]), True, [menu])


@action("sheet-difficulty")
def _at_difficulty(session: Session, press: Press) -> Reply:
    difficulty, _, name = press.values[0].partition(":")
    return CheckAsk(name=name, save=press.args[1] == "save", difficulty=difficulty, key=press.args[0]).run(session)


@action("sheet-shortcut")
def _shortcut(session: Session, press: Press) -> Reply:
    sheet = session.characters.playable(session.characters.by_key(press.args[0]))
    if press.values[0] not in sheet.rolls:
        raise Refusal(f"{sheet.name} no longer has that shortcut. Open the sheet again.")
    return RollAsk(dice=press.values[0], character=sheet.name).run(session)
