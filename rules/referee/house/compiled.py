"""Turns stored house rules into amended catalogs, once for each change to them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import UNAMENDED, Amendments, Catalog, amended, fold
from rules.plugin.contract.game import Game
from rules.referee.core.store import Address, Record, Transaction
from rules.referee.house.conditions import condition_row
from rules.referee.house.kinds import TABLE, armoury_of, gear_row, modifier_row, skill_row
from rules.referee.house.ranges import table_row
from rules.referee.house.records import KEY, House, Rule

_KEPT = 128
"""How many campaigns' rules stay compiled."""
_WORD = re.compile(r"\w+")
_WITH_A_NUMBER = r"(?=[^\n,.]{0,20}[-+]\d)"
_SUGGESTED = 12


@dataclass(eq=False)
class Compiled:
    """Shared between commands, so nothing changes it once it is made."""

    rules: Mapping[str, Rule] = field(default_factory=dict)
    amendments: Amendments = field(default_factory=lambda: UNAMENDED)
    rows: dict[str, Any] = field(default_factory=dict)
    """What each rule became, by its key."""
    faults: dict[str, str] = field(default_factory=dict)
    """Why a rule is left out, by its key."""

    def sound(self) -> Iterator[tuple[Rule, Any]]:
        """Each rule that is in force, with its row."""
        return ((self.rules[key], row) for key, row in self.rows.items())

    @cached_property
    def suggested(self) -> list[str]:
        """The modifiers to offer in an attack's menu: the first few that count as a bare number does."""
        return [row.name for rule, row in self.sound() if rule.kind == "modifier" and not row.kind][:_SUGGESTED]

    def named_in(self, text: str) -> list[str]:
        """The names of the rules that some text mentions, in order. One within a longer one does not count."""
        text = text.lower()
        likely = (rule for word in {"", *_WORD.findall(text)} for rule in self._by_first_word.get(word, ()))
        held = (rule for rule in likely if rule.name.lower() in text)
        found = [(match, rule) for rule in held for match in _mention(rule.name, rule.kind).finditer(text)]
        names, reached = [], 0
        for match, rule in sorted(found, key=lambda each: (each[0].start(), -each[0].end())):
            if match.start() >= reached:
                names.append(rule.name)
                reached = match.end()
        return list(dict.fromkeys(names))

    @cached_property
    def _by_first_word(self) -> dict[str, list[Rule]]:
        """So that a reply is searched for few of them, however many there are."""
        found: dict[str, list[Rule]] = {}
        for rule, _ in self.sound():
            found.setdefault(next(iter(_WORD.findall(rule.name.lower())), ""), []).append(rule)
        return found


@lru_cache(1024)
def _mention(name: str, kind: str) -> re.Pattern[str]:
    """A modifier is often an everyday word, such as fog, so it counts only with its number after it."""
    number = _WITH_A_NUMBER if kind == "modifier" else ""
    return re.compile(rf"(?<!\w){re.escape(name.lower())}{number}(?!\w)")


NO_RULES = Compiled()


def rules_in_force(transaction: Transaction, campaign: str, game: str) -> Compiled:
    record = transaction.get(Address(House.kind, campaign, KEY))
    return NO_RULES if record is None else _from_store(game, record.body)


@lru_cache(_KEPT)
def _from_store(game: str, body: str) -> Compiled:
    return compile_rules(GAMES[game], House.from_record(Record(body)).rules.values())


def compile_rules(game: Game, listed: Iterable[Rule]) -> Compiled:
    """A rule that makes no sense is left out, and its fault is kept."""
    amendments: dict[Catalog[Any], Catalog[Any]] = {}
    rules = {rule.key: rule for rule in listed}
    compiled = Compiled(rules, amendments)
    with amended(UNAMENDED):
        stages = {key: _stage(game, rule) for key, rule in rules.items()}
    with amended(amendments):
        for _, keys in groupby(sorted(rules, key=stages.__getitem__), stages.__getitem__):
            additions: dict[Catalog[Any], list[Any]] = {}
            for key in keys:
                try:
                    compiled.rows[key] = _row(game, rules[key], rules.values())
                except Refusal as reason:
                    compiled.faults[key] = str(reason)
                    continue
                for catalog, row in _places(game, rules[key], compiled.rows[key]):
                    additions.setdefault(catalog, []).append(row)
            amendments.update({catalog: _with(catalog, rows) for catalog, rows in additions.items()})
    return compiled


def _stage(game: Game, rule: Rule) -> int:
    """Each stage sees those before it: a weapon may use a house skill, or be like a weapon that a rule overrides."""
    if rule.kind in ("weapon", "armour"):
        listed = game.sheet.gear.exact(rule.name)
        return 1 if listed and listed.name == rule.name else 2 if rule.kind == "weapon" else 3
    return 0


def _row(game: Game, rule: Rule, everything: Iterable[Rule]) -> Any:
    if rule.kind == "range":
        weapons = (each for each in everything if each.kind == "weapon")
        asking = [each.name for each in weapons if fold(str(each.numbers.get(TABLE, ""))) == fold(rule.name)]
        return table_row(game.combat.scale, rule, asking)
    makers = {"modifier": modifier_row, "skill": skill_row, "condition": condition_row}
    return makers.get(rule.kind, gear_row)(game, rule)


def _places(game: Game, rule: Rule, row: Any) -> list[tuple[Catalog[Any], Any]]:
    """The catalogs that a rule adds to, each with what it adds."""
    match rule.kind:
        case "modifier":
            return [(game.checks.modifiers, row)]
        case "condition":
            return [(game.afflictions, row)]
        case "range":
            return [(armoury_of(game, "weapon").range_tables, row)]
        case "skill":
            return [(catalog, row) for catalog in (game.sheet.stats, *game.house.skill_lists(row))]
    places = [(catalog, row) for catalog in (armoury_of(game, rule.kind).rows, game.sheet.gear)]
    skill = game.house.skill_for(row) if rule.kind == "weapon" else None
    if skill and not game.sheet.stats.exact(skill.name):
        places += _places(game, Rule(kind="skill", name=skill.name), skill)
    return places


def _with(catalog: Catalog[Any], rows: list[Any]) -> Catalog[Any]:
    """A row takes the place of its namesake, and any other goes at the end."""
    new = {fold(row.name): row for row in rows}
    kept = [new.pop(fold(row.name), row) for row in catalog]
    return Catalog(catalog.what, [*kept, *new.values()])
