"""Finds what is named `<game>/<name>`. Inside a campaign, its own game's come first and need no game part."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from rules.names import MAX_SUGGESTIONS, Catalog, fold
from rules.referee.core.session import Session
from rules.text import shorten

T = TypeVar("T")


@dataclass(frozen=True)
class Listed(Generic[T]):
    name: str
    item: T
    game: str = ""
    """Empty for the server's own."""
    about: str = ""
    aliases: tuple[str, ...] = ()

    @classmethod
    def in_game(cls, game: str, name: str, item: T, about: str, aliases: Iterable[str]) -> "Listed[T]":
        return cls(f"{game}/{name}", item, game, about, tuple(f"{game}/{alias}" for alias in aliases))


def game_here(session: Session) -> str:
    return campaign.game if (campaign := session.campaign) else ""


class Names(Generic[T]):
    """Finds names as they are typed in a campaign of `game`, or outside one if that is empty."""

    def __init__(self, what: str, game: str, listed: Iterable[Listed[T]]) -> None:
        self.game = game
        self.all = Catalog(what, sorted(listed, key=self._of_another_game))

    def exact(self, text: str) -> Listed[T] | None:
        return self.all.exact(text) or (self.all.exact(f"{self.game}/{text}") if self.game else None)

    def find(self, text: str, hint: str = "") -> Listed[T]:
        if found := self.exact(text):
            return found
        matches = list(self.all.matches(text))
        near = [each for each in matches if self.game and not self._of_another_game(each)]
        whole = [each for each in near or matches if fold(each.name) == fold(f"{each.game}/{text}")]
        if len(whole) == 1:
            return whole[0]
        return (Catalog(self.all.what, near) if near else self.all).find(text, hint)

    def matches(self, text: str) -> list[Listed[T]]:
        return sorted(self.all.matches(text), key=self._of_another_game)

    def _of_another_game(self, each: Listed[T]) -> bool:
        """Whether it belongs to a game other than this campaign's."""
        return each.game not in ("", self.game)


def offers(found: Iterable[Listed[T]]) -> list[tuple[str, str]]:
    shown = islice(found, MAX_SUGGESTIONS)
    return [(shorten(f"{each.name}: {each.about}", 80) if each.about else each.name, each.name) for each in shown]
