"""All that `/rules` can show of a game: its topics, its glossary and the rows of its data."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules.data import NamedRow, load_rows
from rules.plugin.combat.armoury import Gear
from rules.plugin.contract.game import Game, Topic
from rules.plugin.contract.stats import Stock
from rules.plugin.model.glossary import Term, glossary
from rules.plugin.model.sheet import Item
from rules.plugin.parsing.modifiers import NamedModifier
from rules.referee.help.subjects import everyday_words
from rules.text import signed

TOPICS, USING, GLOSSARY = "Topics", "Using the bot", "Glossary"

_UNSAID = {"name", "aliases", "about", "ruling", "usual", "text", "low", "high"}
_TAKEN_BY = {
    "Weapons": "/character equip item",
    "Armour": "/character equip item",
    "Gear": "/character equip item",
    "Derived figures": "/stat name",
    "Actions": "/encounter act action",
    "Conditions": "/condition add name",
    "Care": "/rest care",
    "Stock characters": "/encounter add name",
}


@dataclass(frozen=True)
class Article:
    name: str
    game: str
    shelf: str
    """The list that it is in. A list's own article has its own name here."""
    about: str = ""
    aliases: tuple[str, ...] = ()
    ruling: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    gm: bool = False
    """Whether it holds NPC figures."""
    commands: tuple[str, ...] = ()
    words: str = ""
    """Everyday words that find it."""
    topic: str = ""
    """The topic that says more."""

    @property
    def is_list(self) -> bool:
        return self.name == self.shelf

    @property
    def gist(self) -> str:
        return self.about or " · ".join(f"{name} {value}" for name, value in self.facts)


def articles_of(game: Game) -> Iterator[Article]:
    sheet = game.sheet
    own = {topic.name for topic in game.topics}
    shelves: dict[str, Iterable[NamedRow]] = {
        TOPICS: game.topics,
        USING: [topic for topic in load_rows(__package__, "data/topics.toml", "topic", Topic) if topic.name not in own],
        GLOSSARY: glossary(game.package),
        "Weapons": [item for item in sheet.gear if item.kind == "weapon"],
        "Armour": [item for item in sheet.gear if item.kind == "armour"],
        "Gear": [item for item in sheet.gear if item.kind == "gear"],
        "Modifiers": game.checks.modifiers,
        "Attributes and skills": sheet.stats,
        "Derived figures": [NamedRow(name=each.name, aliases=each.aliases, about=each.about) for each in sheet.derived],
        "Actions": game.turns.actions,
        "Conditions": [
            NamedRow(name=each.name, aliases=each.aliases, about=f"{each.about} Its numbers: {each.example or 'none'}.")
            for each in game.afflictions
        ],
        "Care": game.recovery.care,
        "Stock characters": sheet.stock,
    }
    for catalog in game.references:
        shelves[f"{catalog.what.capitalize()} list"[:24]] = catalog
    for shelf, rows in shelves.items():
        articles = [_article(game, shelf, row) for row in rows]
        yield from articles
        if articles:
            yield Article(shelf, game.id, shelf, gm=articles[0].gm)


def _article(game: Game, shelf: str, row: NamedRow) -> Article:
    """A row's fields are its facts, but for those that its game marks `exclude`."""
    plain = Article(row.name, game.id, shelf, row.about, row.aliases)
    if isinstance(row, Topic):
        words = ", ".join((row.words, *everyday_words(game.id, row.name)))
        return replace(plain, ruling=row.ruling, commands=row.commands, words=words)
    if isinstance(row, Term):
        about = f"{row.full}. {row.about}" if row.full else row.about
        return replace(plain, about=about, aliases=tuple(filter(None, (row.full, *row.aliases))), topic=row.topic)
    about, values = row.about, row.model_dump(exclude_defaults=True, exclude=_UNSAID)
    if isinstance(row, Gear):
        numbers = game.sheet.describe(Item(name=row.name, kind=row.kind))
        about, values = " · ".join(dict.fromkeys(filter(None, (numbers, about)))), {}
    elif isinstance(row, NamedModifier):
        value = (signed(row.value) + (f" per {row.takes}" if row.takes else "")) if row.value else ""
        about, values = " · ".join(filter(None, (value, row.kind if value else "", about))), {}
    facts = tuple((name.replace("_", " "), _said(value)) for name, value in values.items())
    return replace(plain, about=about, facts=facts, gm=isinstance(row, Stock), commands=_commands(shelf, row))


def _commands(shelf: str, row: NamedRow) -> tuple[str, ...]:
    """The command that takes a row of this list by its name."""
    start = _TAKEN_BY.get(shelf)
    return (f"{start}:{row.name}",) if start else ()


def _said(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{name} {_said(inner)}".replace("_", " ") for name, inner in value.items())
    return ", ".join(map(_said, value)) if isinstance(value, list | tuple) else str(value)
