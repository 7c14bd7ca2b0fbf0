"""`/encounter resolve`: plays out the rest of a round in the book's order, rolling each declared attack."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy

from pydantic import BaseModel

from rules.errors import Refusal
from rules.plugin.model.fight import Fighter
from rules.plugin.model.sheet import Sheet
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.attacks import planned
from rules.referee.encounters.display.prompts import prompt
from rules.referee.encounters.display.render import hush
from rules.referee.encounters.lookup import character_of, is_out, need_fight, unseen
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.advance import advance, begin_turn, open_round
from rules.referee.encounters.turns.order import next_turn, slots
from rules.referee.encounters.turns.plans import Plan, has_plan
from rules.report import Report
from rules.text import as_typed, bold, code, veil

MAX_TURNS = 5000


def resolve(session: Session) -> Reply:
    fight, news = need_fight(session, "resolve a round"), Report("")
    if not fight.fighters:
        raise Refusal(f"Nobody is in this encounter. Use {code('/encounter join')} or {code('/encounter add')}.")
    if not fight.round:
        open_round(session, fight, news)
    report = Report(f"Round {fight.round} resolved", hush(fight, news).lines)
    missed = [fighter.sheet for fighter in _play_out(session, fight, report) if has_plan(fighter)]
    report.say(*(sheet.secret(f"{bold(sheet.name)} does not get to attack.", "") for sheet in missed))
    advance(session, fight, news := Report(""))
    report.say(*hush(fight, news).lines)
    return Reply(report, then=[prompt(session, fight)])


def _play_out(session: Session, fight: Encounter, report: Report) -> list[Fighter]:
    """Take every turn that is left in the round. Returns those whose moment never came."""
    waiting, acted = {fighter.id for fighter in fight.fighters}, set[int]()
    standing = [fighter for fighter in fight.fighters if not is_out(session, fighter)]
    for _ in range(MAX_TURNS):
        for fighter in _due(session, fight, waiting):
            session.transaction.breathe()
            if fighter.id not in acted or _target_stands(session, fighter):
                report.say(*_carry_out(session, fight, fighter, standing))
            acted.add(fighter.id)
            if not session.game().turns.repeats:
                waiting.discard(fighter.id)
        if not (turn := next_turn(session, fight)):
            break
        begin_turn(session, fight, turn, news := Report(""))
        report.say(*hush(fight, news).lines)
    return fight.among(sorted(waiting - acted))


def _due(session: Session, fight: Encounter, waiting: set[int]) -> list[Fighter]:
    """Those who are up, if this is the turn in which what they declared happens."""
    slot = next((each for each in slots(session, fight) if each.key == fight.turn.key), None)
    up = [fighter for fighter in fight.among(fight.turn.up) if fighter.id in waiting]
    happens = session.game().turns.happens_in
    return [each for each in up if slot is None or happens(fight, each, slot, each.part(Plan).weapon)]


def _target_stands(session: Session, fighter: Fighter) -> bool:
    targets = map(session.characters.by_key, fighter.part(Plan).targets)
    return any(target and not session.game().sheet.status(target).out for target in targets)


def _carry_out(session: Session, fight: Encounter, fighter: Fighter, standing: list[Fighter]) -> list[str]:
    """`standing` were up and about when the round began. Nobody meant to strike one of them once down."""
    sheet, name = fighter.sheet, bold(fighter.sheet.name)
    if not fighter.declared:
        return [f"{name} declared nothing."] if character_of(fighter).owner else []
    if not has_plan(fighter):
        return [sheet.secret(f"{name}: {as_typed(fighter.declared)}", "")]
    try:
        targets, aim = planned(session, fighter)
        if all(any(each.sheet is target and is_out(session, each) for each in standing) for target in targets):
            raise Refusal("The target is already down.")
        with _all_or_nothing(fight, [sheet, *targets]):
            made = session.game().combat.attack(session, aim.request(session, sheet, targets))
    except Refusal as reason:
        if len(session.dice.faces) < len(session.dice.entered):
            raise
        return [sheet.secret(f"{name} does not attack. {reason}", "")]
    figures = " · ".join(f"{field} {value}" for field, value in made.fields.items() if field != "Chance")
    lines = [bold(made.title), *made.lines, figures]
    return [veil(line, "") for line in lines] if unseen(session, [sheet, *targets]) else lines


@contextmanager
def _all_or_nothing(fight: Encounter, sheets: Sequence[Sheet]) -> Iterator[None]:
    """One attack that the book refuses must neither stop the round nor leave half its changes behind."""
    fighters = [fighter for sheet in sheets if (fighter := fight.fighter(sheet))]
    models: list[BaseModel] = [*sheets, *fighters]
    before = [deepcopy(vars(model)) for model in models]
    try:
        yield
    except Refusal:
        for model, fields in zip(models, before, strict=True):
            vars(model).update(fields)
        raise
