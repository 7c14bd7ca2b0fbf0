"""Runs a book's own procedure, turning its options into what the function asks for."""

from collections.abc import Mapping
from typing import Any

from rules.errors import Refusal
from rules.plugin.contract.game import Game
from rules.plugin.contract.procedures import Parameter, Procedure
from rules.plugin.model.explanations import PROCEDURE
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifier_dice import with_dice_rolled
from rules.plugin.parsing.modifiers import Modifier, read_modifiers
from rules.referee.checks.skills import fallen_remark
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.display.headlines import lead_check
from rules.referee.encounters.hiding import guard_roller
from rules.text import code

SHEETS, MODIFIERS = tuple[Sheet, ...], tuple[Modifier, ...]


def run_procedure(session: Session, game: Game, procedure: Procedure, typed: Mapping[str, Any]) -> Reply:
    """`typed` holds the options that were given."""
    if procedure.gm and session.campaign_key:
        session.need_gm(f"use {code(f'/{game.id} {procedure.name}')}")
    if "score" in typed:
        session.may_enter("score")
    actors = {each.name: _actor(session, game, each, typed) for each in procedure.parameters if each.option.actor}
    actor = next(iter(actors.values()), None)
    arguments: dict[str, Any] = dict(actors)
    for parameter in procedure.parameters:
        name, kind = parameter.name, parameter.kind
        if kind == MODIFIERS:
            arguments[name] = read_modifiers(
                with_dice_rolled(typed.get(name)), game.checks.modifiers
            ) + session.check_effects(actor)
        elif name in actors or name not in typed:
            continue
        elif kind is Sheet:
            arguments[name] = of_game(game, session.characters.find(typed[name]))
        elif kind == SHEETS:
            arguments[name] = tuple(of_game(game, sheet) for sheet in session.characters.several(typed[name]))
        else:
            arguments[name] = typed[name]
    if not actors.keys() & typed.keys() and not procedure.private:
        guard_roller(session, actor, named=False)
    fallen = fallen_remark(session, actor)
    report = procedure.run(session, **arguments)
    if session.dice.used and fallen == fallen_remark(session, actor):
        report.say(*fallen)
    lead_check(report, None)
    if session.dice.used and session.campaign and session.campaign.compact and not procedure.private:
        report.method = f"{game.id}/{PROCEDURE}"
    session.log.character = actor
    session.log.step = session.dice.used
    return Reply(report, private=procedure.private)


def of_game(game: Game, sheet: Sheet) -> Sheet:
    if sheet.game != game.id:
        raise Refusal(f"{sheet.name} is a {sheet.game} character. Choose one made for {game.id}.")
    return sheet


def _actor(session: Session, game: Game, parameter: Parameter, typed: Mapping[str, Any]) -> Sheet | None:
    if parameter.name in typed or parameter.default is not None:
        return of_game(game, session.characters.actor(typed.get(parameter.name)))
    active = session.characters.active()
    return active if active and active.game == game.id else None
