"""`/character shortcut`: dice or a check, saved by name for `/roll`."""

from contextlib import suppress

from rules.dice.notation import parse_several
from rules.errors import Refusal
from rules.names import checked_name, fold
from rules.plugin.model.sheet import SavedCheck
from rules.referee.checks.rolls import Stats, as_check, saved_as
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Offer, Options, words
from rules.report import Report
from rules.text import code, quote

MAX_SAVED = 50


def save_roll(session: Session, name: str, dice: str | None, check: SavedCheck, character: str | None) -> Reply:
    """With neither dice nor a skill, it forgets the name."""
    sheet = session.log.character = session.characters.actor(character)
    name, old = checked_name(name), saved_as(sheet, name)
    if check != SavedCheck() and (dice or not check.skill):
        raise Refusal(f"Give either {code('dice:')} alone, or {code('skill:')} with any difficulty and modifier.")
    if old:
        del sheet.rolls[old]
    if dice:
        parse_several(dice, Stats(session, sheet))
    elif check.skill:
        game, request = as_check(session, sheet, check).read(session)
        game.checks.prepare(session, request)
    elif old:
        return Reply(Report(f"{sheet.name}: forgot {old}"), private=True)
    else:
        raise Refusal(f"{sheet.name} has no roll called {quote(name)}. To save one, add dice or a skill.")
    if _reads_as_dice(name):
        raise Refusal(f"{quote(name)} reads as dice itself. Choose a name made of words.")
    if len(sheet.rolls) >= MAX_SAVED:
        raise Refusal(f"A sheet holds {MAX_SAVED} rolls. Forget one by giving its name alone.")
    sheet.rolls[name] = dice or check
    lines = [code(sheet.rolls[name]), f"Roll it with {code(f'/roll dice:{name}')}."]
    return Reply(Report(f"{sheet.name}: saved {name}", lines), private=True)


def saved_rolls(session: Session, text: str, options: Options) -> list[Offer]:
    """What was typed comes first, so that a phone's keyboard sends it as it is."""
    offers: list[Offer] = [text] if text else []
    with suppress(Refusal):
        rolls = session.characters.actor(options.get("character")).rolls
        offers += [(f"{name}: {roll}", name) for name, roll in rolls.items() if fold(text) in fold(name)]
    return offers or ["1d6", "2d6", "1d10", "1d20", "d%"]


def saved_names(session: Session, text: str, options: Options) -> list[str]:
    return words(session.characters.actor(options.get("character")).rolls, text)


def _reads_as_dice(text: str) -> bool:
    try:
        return any(expression.dice for expression in parse_several(text))
    except Refusal:
        return False
