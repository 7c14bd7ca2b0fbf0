"""Keeps sheets and fights whole as house rules come, change and go."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from rules.errors import Refusal
from rules.names import fold
from rules.plugin.contract.conditions import HOUSE_MADE
from rules.plugin.contract.game import Game
from rules.plugin.model.sheet import Item, SavedCheck, Value
from rules.plugin.parsing.modifiers import read_modifiers
from rules.referee.core.records import Character
from rules.referee.core.session import Session
from rules.referee.encounters.records import Encounter
from rules.referee.house.compiled import Compiled
from rules.referee.house.drafting import overridden
from rules.referee.house.kinds import TABLE, armoury_of
from rules.referee.house.records import Rule
from rules.referee.things.records import Stash
from rules.text import signed


def copy_to_new_gear(session: Session) -> None:
    """Give whatever house gear this command has handed out a copy of its rule."""
    if session.house.rows and session.campaign and not session.log.restoring:
        game, ledger = session.game(), session.ledger
        sheets = [sheet for sheet in ledger.loaded(Character).values() if sheet.game == game.id]
        gear = [item for holder in sheets for item in holder.gear]
        gear += [item for stash in ledger.loaded(Stash).values() for item in stash.gear]
        copy_rules(game, session.house, (item for item in gear if not item.house))


def copy_to_all_gear(session: Session) -> None:
    """Bring the copies up to date throughout the campaign."""
    gear = [item for sheet in campaign_sheets(session) for item in sheet.gear]
    gear += [item for stash in session.ledger.all(Stash, session.campaign_key) for item in stash.gear]
    copy_rules(session.game(), session.house, gear)


def copy_rules(game: Game, house: Compiled, gear: Iterable[Item]) -> None:
    """An item keeps its rule's numbers, for when the rule is removed or the item goes elsewhere."""
    for item in gear:
        if item.kind != "gear" and (numbers := _rule_for(game, house, item)):
            item.house = numbers


def campaign_sheets(session: Session) -> Iterator[Character]:
    """Those of the campaign and of its encounters that play its game."""
    game = session.game().id
    for address in session.transaction.records(Character.kind, session.campaign_key):
        if (sheet := session.ledger.get(Character, address.scope, address.key)) and sheet.game == game:
            yield sheet


def let_go(session: Session, rule: Rule, row: Any) -> None:
    """Rewrite whatever uses a rule that is about to go, so that it works without. The rule is still in force."""
    game = session.game()
    is_new = not overridden(game, rule)
    for sheet in campaign_sheets(session):
        if rule.kind == "condition":
            for condition in sheet.running(rule.name):
                if HOUSE_MADE in condition.numbers:
                    sheet.end(condition)
        elif rule.kind == "skill" and is_new and row.name in sheet.stats:
            game.house.keep_skill(sheet, row)
        elif rule.kind == "modifier" and is_new:
            for saved in sheet.rolls.values():
                if isinstance(saved, SavedCheck) and saved.modifier:
                    saved.modifier = _in_figures(game, saved.modifier, rule.name)
    if rule.kind == "modifier" and is_new:
        for address in session.transaction.records(Encounter.kind, session.campaign_key):
            fight = session.ledger.get(Encounter, address.scope, address.key)
            for effect in fight.effects if fight else ():
                effect.modifier = _in_figures(game, effect.modifier, rule.name)


def _rule_for(game: Game, house: Compiled, item: Item) -> dict[str, Value]:
    """The numbers of the new house rule that an item takes its figures from, if it does."""
    with suppress(Refusal):
        armoury = armoury_of(game, "weapon" if item.kind == "weapon" else "armour")
        like = str(armoury.numbers.by_field(item.numbers).get("like", ""))
        row = armoury.rows.get(like) if like else armoury.rows.exact(item.name)
        rule = house.rules.get(f"{item.kind} {fold(row.name)}") if row else None
        if rule and not overridden(game, rule):
            return rule.without(TABLE)
    return {}


def _in_figures(game: Game, typed: str, name: str) -> str:
    """Modifiers as they were typed, with this one as a labelled number."""

    def spelt(piece: re.Match[str]) -> str:
        with suppress(Refusal):
            for modifier in read_modifiers(piece[0], game.checks.modifiers):
                if modifier.row and modifier.name == name:
                    return f"{name} {signed(modifier.value)}"
        return piece[0]

    return re.sub(r"[^,;\s][^,;]*", spelt, typed)
