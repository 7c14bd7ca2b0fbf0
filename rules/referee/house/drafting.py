"""Makes a house rule from what was typed, or from the cells of a row."""

import re
from collections.abc import Mapping

from rules.errors import Refusal
from rules.names import UNAMENDED, Catalog, Named, amended, checked_name, fold
from rules.plugin.contract.game import Game
from rules.plugin.model.sheet import Value
from rules.plugin.parsing.pairs import MINUS, read_keyed, read_value
from rules.referee.house.kinds import TABLE, model_of
from rules.referee.house.ranges import read_steps
from rules.referee.house.records import MAX_ABOUT, MAX_NUMBERS, Kind, Rule
from rules.text import clean, quote

_LEADING_NUMBER = re.compile(r"([+-]?) ?([0-9][0-9.]*%?)(?:[\s,]+(.*))?", re.DOTALL)
_LONE_WORD = re.compile(r"[^\s:=,]+")
_TABLE_NAMED = re.compile(r"(?:range )?table (.+)")


def read_numbers(game: Game, kind: Kind, text: str) -> dict[str, Value]:
    """The `numbers` option. A modifier's may be a bare number, and a skill's a bare word such as `DEX`."""
    text = text.strip()
    if kind == "range":
        return read_steps(game.combat.scale, text)
    if kind in ("modifier", "condition") and (bare := _LEADING_NUMBER.fullmatch(text.translate(MINUS))):
        text = f"modifier {bare[1]}{bare[2]}, {bare[3] or ''}"
    fields = [name for name in model_of(game, kind).model_fields if name != "like"]
    if kind == "skill" and fields and _LONE_WORD.fullmatch(text):
        return {fields[0]: text}
    return read_keyed(text)


def draft(game: Game, kind: Kind, name: str, numbers: Mapping[str, Value], about: str = "") -> Rule:
    """A rule with its name and numbers as they are stored. Compiling it shows whether it makes sense."""
    name = _book_spelling(game, kind, checked_name(name, f"{kind}'s name"))
    if kind != "range" and (re.search("[,;]", name) or not any(map(str.isalpha, name))):
        raise Refusal(f"{quote(name)} could not be typed in a list. Give it a letter, and no comma or semicolon.")
    about = " ".join(clean(about).split())
    if len(about) > MAX_ABOUT:
        raise Refusal(f"What is said of {name} has {len(about):,} characters. Shorten it to {MAX_ABOUT}.")
    fields = dict(numbers) if kind == "range" else by_field(game, kind, numbers)
    if len(fields) > MAX_NUMBERS:
        raise Refusal(f"{name} has {len(fields)} numbers. Give {MAX_NUMBERS} at most.")
    return Rule(kind=kind, name=name, numbers=fields, about=about)


def by_field(game: Game, kind: Kind, numbers: Mapping[str, Value]) -> dict[str, Value]:
    model = model_of(game, kind)
    fields: dict[str, Value] = {}
    for name, value in numbers.items():
        table = _TABLE_NAMED.fullmatch(f"{name} {value}") if kind == "weapon" else None
        for field, each in ({TABLE: table[1]} if table else model.by_field({name: value})).items():
            if fields.setdefault(field, read_value(each)) != read_value(each):
                raise Refusal(f"The {field.replace('_', ' ')} is given twice, with different values. Keep one.")
    return fields


def standing_alone(game: Game, rule: Rule, others: Mapping[str, Rule]) -> Rule:
    """One that is like a new house rule takes a copy of that one's numbers, so that neither needs the other."""
    like = str(rule.numbers.get("like", ""))
    if rule.kind in ("range", "modifier") or not (model := others.get(f"{rule.kind} {fold(like)}")):
        return rule
    listed = _listed(game, rule.kind, like)
    if listed and listed.name == model.name:
        return rule
    inherited = ({"like": like} if listed else {}) | model.numbers
    return rule.model_copy(update={"numbers": inherited | rule.without("like")})


def overridden(game: Game, rule: Rule) -> bool:
    """Whether it takes the place of a row of the book's."""
    listed = _listed(game, rule.kind, rule.name)
    return listed is not None and listed.name == rule.name


def _book_spelling(game: Game, kind: Kind, name: str) -> str:
    """A modifier or a skill is the same under any of its names. A Shotgun is not the Rifle that stands in for it."""
    listed = _listed(game, kind, name)
    return listed.name if listed and (kind in ("modifier", "skill") or fold(listed.name) == fold(name)) else name


def catalog_of(game: Game, kind: Kind) -> Catalog[Named]:
    """Where the book lists this kind. It is empty for a kind that the book lacks."""
    catalogs: dict[str, Catalog[Named]] = {armoury.kind: armoury.rows for armoury in game.sheet.armouries}
    catalogs |= {"modifier": game.checks.modifiers, "skill": game.sheet.stats, "condition": game.afflictions}
    return catalogs.get(kind, Catalog(kind))


def _listed(game: Game, kind: Kind, name: str) -> Named | None:
    with amended(UNAMENDED):
        return catalog_of(game, kind).exact(name)
