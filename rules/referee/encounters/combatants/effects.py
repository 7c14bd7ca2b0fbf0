"""Timed effects: `/encounter effect`, and their running out."""

from rules.errors import Refusal
from rules.names import Catalog, checked_name, fold
from rules.plugin.model.fight import Fighter
from rules.plugin.parsing.modifier_dice import with_dice_rolled
from rules.plugin.parsing.modifiers import read_modifiers
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.combat.positions import covers_among
from rules.referee.encounters.lookup import named, need_fight
from rules.referee.encounters.records import Effect, Encounter
from rules.report import Report
from rules.text import code, listing, plural, veil

MAX_EFFECTS = 10


def set_effect(session: Session, name: str, target: str, rounds: int | None, modifier: str | None) -> Reply:
    """One with the same name is replaced, and `rounds` of 0 ends it. Dice in its modifier are rolled now."""
    fight, name = need_fight(session), checked_name(name, "effect's name")
    fighters = named(session, fight, target)
    typed, modifier = modifier, with_dice_rolled(modifier)
    read = read_modifiers(modifier, session.game().checks.modifiers)
    covers = covers_among(session, fighters[0].sheet, read)
    private = all(fighter.hidden for fighter in fighters)
    whom = listing(fighter.sheet.name for fighter in fighters if private or not fighter.hidden)
    session.log.character = min(fighters, key=lambda fighter: fighter.hidden).sheet
    if rounds == 0:
        ended = [_end(fight, fighter, name) for fighter in fighters]
        return Reply(Report(f"{ended[0]} ends", [f"It no longer affects {whom}."]), private)
    until = None if rounds is None else max(fight.round, 1) + rounds
    for fighter in fighters:
        effect = Effect(name=name, character=fighter.character, modifier=modifier or "", until=until)
        _begin(fight, fighter, effect)
    lasting = f"for {plural(rounds, 'round')}, until this point in round {until}" if rounds else "until it is ended"
    report = Report(f"Effect: {name}", [f"On {whom} {lasting}."])
    if read:
        where = "On shots at them" if len(covers) == len(read) else "On each roll"
        report.say(f"{where}: {', '.join(map(str, read)).removeprefix('modifier ')}")
    if modifier != typed:
        report.say("Its dice are rolled once, and that number holds while it lasts.")
    return Reply(report, private)


def expire(fight: Encounter, report: Report) -> None:
    """End those whose point in the order has been reached."""
    now = (fight.round, fight.turn.rank)
    for fighter in fight.fighters if fight.effects else ():
        for effect in effects_on(fight, fighter):
            if effect.until is not None and (effect.until, effect.rank) <= now:
                fight.effects.remove(effect)
                line = f"{effect.name} ends for {fighter.sheet.name}."
                report.say(veil(line, "") if fighter.hidden else line)


def effects_on(fight: Encounter, fighter: Fighter) -> list[Effect]:
    return [effect for effect in fight.effects if effect.character == fighter.character]


def effect_note(effect: Effect) -> str:
    return effect.name if effect.until is None else f"{effect.name} (to round {effect.until})"


def _begin(fight: Encounter, fighter: Fighter, effect: Effect) -> None:
    others = [each for each in effects_on(fight, fighter) if fold(each.name) != fold(effect.name)]
    if len(others) >= MAX_EFFECTS:
        raise Refusal(f"{fighter.sheet.name} has {MAX_EFFECTS} effects. End one with {code('rounds:0')}.")
    effect.rank = fight.turn.rank
    fight.effects = [*(each for each in fight.effects if each.character != fighter.character), *others, effect]


def _end(fight: Encounter, fighter: Fighter, name: str) -> str:
    held = Catalog(f"effect on {fighter.sheet.name}", effects_on(fight, fighter))
    effect = held.find(name, "" if len(held) else f"See the effects with {code('/encounter show')}.")
    fight.effects.remove(effect)
    return effect.name
