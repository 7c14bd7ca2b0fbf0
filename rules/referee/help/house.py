"""A campaign's house rules, listed for `/rules` with its game's articles."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules.games.registry import GAMES
from rules.pacing import paced
from rules.referee.help.articles import Article
from rules.referee.help.library import Library, library_of
from rules.referee.house.compiled import Compiled
from rules.referee.house.drafting import overridden
from rules.referee.house.wording import HOUSE_RULES, figures

_KEPT = 16


@lru_cache(_KEPT)
def library_with(house: Compiled, game: str) -> Library:
    """They come first, so that a name finds the rule that is in force. They must be in force when it is called."""
    own = list(_articles(house, game))
    return Library([*own, Article(HOUSE_RULES, game, HOUSE_RULES), *library_of(game).articles])


def _articles(house: Compiled, game: str) -> Iterator[Article]:
    texts: dict[str, list[str]] = {}
    aliases: dict[str, Sequence[str]] = {}
    for rule, row in paced(house.sound()):
        if rule.kind != "range":
            aliases.setdefault(rule.name, row.aliases)
        place = ", in place of the book's" if overridden(GAMES[game], rule) else ""
        lines = texts.setdefault(rule.name, [])
        lines += filter(None, (f"House rule ({rule.noun}{place}): {figures(GAMES[game], rule, row)}", rule.about))
    for name, lines in texts.items():
        yield Article(name, game, HOUSE_RULES, "\n".join(lines), tuple(aliases.get(name, ())))
