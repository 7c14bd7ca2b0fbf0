"""`/rules`: short explanations and the games' data, searched by name and then by their words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from rules.data import NamedRow
from rules.errors import Refusal
from rules.games.registry import GAMES, game_called
from rules.names import Catalog, fold
from rules.plugin.combat.armoury import Gear
from rules.plugin.contract.game import Game, Topic
from rules.plugin.contract.stats import Stock
from rules.plugin.model.sheet import Item
from rules.plugin.parsing.modifiers import NamedModifier
from rules.referee.core.actions import Press, action
from rules.referee.core.pages import page_of
from rules.referee.core.replies import MENU_OPTIONS, Reply
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Options
from rules.report import Report
from rules.text import bold, code, quote, shorten, signed

_PAGE = 15
_UNSAID = {"name", "aliases", "about", "ruling", "usual", "text", "low", "high"}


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

    @property
    def gist(self) -> str:
        return self.about or " · ".join(f"{name} {value}" for name, value in self.facts)


def look_up(session: Session, topic: str | None, game: str | None) -> Reply:
    if not topic:
        return _list(session, session.game(game, session.characters.active()).id, "Topics", 0)
    catalog = _catalog(session, game)
    found = _search(catalog, topic)
    if not found:
        near = catalog.nearest(topic)
        hint = f"Did you mean {near[0].name}?" if near else f"See what there is with {code('/rules')} alone."
        raise Refusal(f"The rules have nothing on {quote(topic)}. {hint}")
    reply = _show(session, found[0])
    if others := found[1 : MENU_OPTIONS + 1]:
        reply.controls.append(_read.menu("Also found", [_option(each, titled=True) for each in others], "also"))
    return reply


def topics(session: Session, text: str, options: Options) -> list[str]:
    catalog = _catalog(session, options.get("game"))
    return list(dict.fromkeys(each.name for each in (_search(catalog, text) or catalog.nearest(text))))


@action("rule")
def _read(session: Session, press: Press) -> Reply:
    game, shelf, name = press.values[0].split("|", 2)
    for article in _catalog(session, game):
        if (article.shelf, article.name[:60]) == (shelf, name):
            return _show(session, article).in_place()
    raise Refusal(f"That is no longer in the rules. Search again with {code('/rules')}.")


@action("rules")
def _turn(session: Session, press: Press) -> Reply:
    return _list(session, press.args[1], press.args[2], press.number()).in_place()


def _show(session: Session, article: Article) -> Reply:
    if article.name == article.shelf:
        return _list(session, article.game, article.shelf, 0)
    report = Report(article.name, [article.about], footer=f"{GAMES[article.game].name} · {article.shelf}")
    report.say(*(f"{bold(name.capitalize())} {value}" for name, value in article.facts))
    if article.aliases and article.shelf != "Topics":
        report.show("Also called", ", ".join(article.aliases))
    if article.ruling:
        report.show("Ruling (ours, not the book's)", article.ruling)
    return Reply(report, True, [_turn.button(f"Browse {article.shelf.lower()}", 0, article.game, article.shelf)])


def _list(session: Session, game: str, shelf: str, page: int) -> Reply:
    catalog = _catalog(session, game)
    articles = [each for each in catalog if each.shelf == shelf and each.name != shelf]
    shown = page_of(articles, page, _PAGE)
    report = Report(f"{GAMES[game].name}: {shelf.lower()}", footer=shown.footer())
    for each in shown.items:
        gist = "" if shelf == "Topics" else shorten(each.gist, 110)
        report.say(" ".join(filter(None, (bold(each.name), "(ruling)" * bool(each.ruling), gist))))
    reply = Reply(report, True, shown.buttons(_turn, game, shelf))
    if shown.items:
        reply.controls.append(_read.menu("Read one", [_option(each) for each in shown.items], "one"))
    lists = [_option(each) for each in catalog if each.name == each.shelf != shelf]
    reply.controls.append(_read.menu("Another list", lists[:MENU_OPTIONS], "list"))
    return reply


def _option(article: Article, *, titled: bool = False) -> tuple[str, str]:
    label = f"{article.name} ({article.game} {article.shelf.lower()})" if titled else article.name
    return label, f"{article.game}|{article.shelf}|{article.name[:60]}"


def _search(catalog: Catalog[Article], text: str) -> list[Article]:
    words = fold(text).split()
    exact = [each for each in catalog if fold(text) in map(fold, (each.name, *each.aliases))]
    within = [each for each in catalog if all(word in _words(each) for word in words)]
    return list(dict.fromkeys([*exact, *catalog.matches(text), *within]))


@cache
def _words(article: Article) -> str:
    return f"{article.name} {article.about} {article.ruling}".casefold()


def _catalog(session: Session, game: str | None) -> Catalog[Article]:
    """Outside a campaign, with no game named, every game's."""
    named = game or (session.campaign.game if session.campaign else None)
    return _articles((game_called(named).id,) if named else tuple(GAMES), gm=session.gm or not session.campaign)


@cache
def _articles(games: tuple[str, ...], *, gm: bool) -> Catalog[Article]:
    found = {(each.game, each.shelf, each.name): each for game in games for each in _written(GAMES[game])}
    return Catalog("topic", (each for each in found.values() if gm or not each.gm))


def _written(game: Game) -> Iterator[Article]:
    sheet = game.sheet
    shelves: dict[str, Iterable[NamedRow]] = {
        "Topics": game.topics,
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
    about, values = row.about, row.model_dump(exclude_defaults=True, exclude=_UNSAID)
    if isinstance(row, Gear):
        numbers = game.sheet.describe(Item(name=row.name, kind=row.kind))
        about, values = " · ".join(dict.fromkeys(filter(None, (numbers, about)))), {}
    elif isinstance(row, NamedModifier):
        value = (signed(row.value) + (f" per {row.takes}" if row.takes else "")) if row.value else ""
        about, values = " · ".join(filter(None, (value, row.kind if value else "", about))), {}
    facts = tuple((name.replace("_", " "), _said(value)) for name, value in values.items())
    ruling = row.ruling if isinstance(row, Topic) else ""
    return Article(row.name, game.id, shelf, about, row.aliases, ruling, facts, isinstance(row, Stock))


def _said(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{name} {_said(inner)}".replace("_", " ") for name, inner in value.items())
    return ", ".join(map(_said, value)) if isinstance(value, list | tuple) else str(value)
