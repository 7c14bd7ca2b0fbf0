"""Finds what is named `<game>/<name>`. Inside a campaign, its own game's come first and need no game part."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.names import Catalog, fold
from rules.referee.session import Session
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


class Names(Generic[T]):
    def __init__(self, what: str, session: Session, listed: Iterable[Listed[T]]) -> None:
        self.game = campaign.game if (campaign := session.campaign) else ""
        self.all = Catalog(what, sorted(listed, key=lambda each: (each.game != "", each.game != self.game)))

    def exact(self, text: str) -> Listed[T] | None:
        return self.all.exact(text) or (self.all.exact(f"{self.game}/{text}") if self.game else None)

    def find(self, text: str, hint: str) -> Listed[T]:
        if found := self.exact(text):
            return found
        matches = list(self.all.matches(text))
        near = [each for each in matches if self.game and each.game in ("", self.game)]
        whole = [each for each in near or matches if fold(each.name) == fold(f"{each.game}/{text}")]
        if len(whole) == 1:
            return whole[0]
        return (Catalog(self.all.what, near) if near else self.all).find(text, hint)

    def suggest(self, text: str) -> list[tuple[str, str]]:
        found = list(self.all.matches(text)) or self.all.nearest(text)
        found.sort(key=lambda each: each.game not in ("", self.game))
        return [(shorten(f"{each.name}: {each.about}", 80) if each.about else each.name, each.name) for each in found]
