"""Articles, searched by name first and then by what a question is about."""

import re
from collections.abc import Iterable
from functools import cache, cached_property

from rules.games.registry import GAMES
from rules.names import UNAMENDED, Catalog, amended, fold
from rules.referee.help.articles import GLOSSARY, TOPICS, USING, Article, articles_of
from rules.search.index import Document, Index

_WEIGHTS = {TOPICS: 1, USING: 0.8, GLOSSARY: 0.7}
_DATA_WEIGHT = 0.45
"""A question is more often about a rule than about one weapon or modifier that shares its words."""
_FLOOR = 0.3
_DEFINITION = re.compile(r"(?:what is|what are|whats|what does) (?:an? |the )?(.+?)(?: mean| do| for)?")


class Library:
    """Any articles will do, so a campaign's own can be listed with its game's."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self._by_place = {(each.game, each.shelf, each.name): each for each in articles}
        self.articles = list(self._by_place.values())
        self._names = Catalog("topic", self.articles)
        self._called: dict[str, list[Article]] = {}
        """By folded name, and after those by alias."""
        for name, article in (
            *((each.name, each) for each in self.articles),
            *((alias, each) for each in self.articles for alias in each.aliases),
        ):
            self._called.setdefault(fold(name), []).append(article)

    @cached_property
    def index(self) -> Index[Article]:
        return Index(_document(each) for each in self.articles if not each.is_list)

    def search(self, text: str, *, gm: bool) -> list[Article]:
        """The best answer first. Only a gamemaster is given NPC figures."""
        key = fold(text.rstrip("? "))
        key = asked[1] if (asked := _DEFINITION.fullmatch(key)) else key
        found = [*self._called.get(key, ()), *self._names.matches(text), *self.index.search(text, _FLOOR)]
        shown = [each for each in found if gm or not each.gm]
        shown[1:1] = self._behind(shown[0]) if shown else ()
        # How to use the bot is the same in every game, and is listed once.
        first = dict[tuple[str, str, str], Article]()
        for each in shown:
            first.setdefault(("" if each.shelf == USING else each.game, each.shelf, each.name), each)
        return list(first.values())

    def nearest(self, text: str, *, gm: bool) -> list[Article]:
        return [each for each in self._names.nearest(text) if gm or not each.gm]

    def _behind(self, term: Article) -> list[Article]:
        """The topic that says more about a term of the glossary."""
        topic = self._by_place.get((term.game, TOPICS, term.topic))
        return [topic] if topic else []


@cache
def library_of(*games: str) -> Library:
    with amended(UNAMENDED):  # every campaign shares it
        return Library(article for game in games for article in articles_of(GAMES[game]))


def prepare() -> list[Index[Article]]:
    """Build the index of each game, and of all together. The first call is slow, so keep it off the event loop."""
    return [library_of(*games).index for games in (*zip(GAMES), GAMES)]


def _document(article: Article) -> Document[Article]:
    weight = _WEIGHTS.get(article.shelf, _DATA_WEIGHT)
    return Document(
        article, (article.name, *article.aliases), f"{article.about}\n{article.ruling}", article.words, weight
    )
