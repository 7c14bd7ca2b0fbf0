"""Every table within one command's reach: the games' and the server's."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import MAX_SUGGESTIONS, Catalog, fold, listed_names
from rules.referee.core.ledger import SERVER
from rules.referee.core.session import Session
from rules.referee.core.store import Label
from rules.referee.core.suggestions import Options
from rules.referee.tables.naming import Listed, Names, game_here, offers
from rules.referee.tables.records import OwnTable, TableRows
from rules.referee.tables.rights import is_keeper, keeps, may_link, need_keeper, need_to_keep
from rules.tables.table import Table
from rules.tables.table_set import load_tables
from rules.text import code

Source = Table | str
"""A game's table, or the key of one of the server's."""

_HINT = f"See them all with {code('/table list')}."


@cache
def built_in() -> dict[str, Listed[Source]]:
    """By folded name."""
    found: dict[str, Listed[Source]] = {}
    for game in GAMES.values():
        for table in sorted(load_tables(game.package), key=lambda table: table.name):
            named = replace(table, name=f"{game.id}/{table.name}")
            found[fold(named.name)] = Listed.in_game(game.id, table.name, named, table.about, table.aliases)
    return found


@cache
def _games_names(here: str) -> Names[Source]:
    return Names(
        "table", here, (each for each in built_in().values() if isinstance(each.item, Table) and each.item.listed)
    )


class Library:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.labels = session.ledger.labels(OwnTable, SERVER)
        self.games = _games_names(game_here(session))
        self.once: dict[str, OwnTable] = {}
        """The tables opened so far that are drawn without replacement, by name."""
        self.taken: dict[str, set[int]] = {}
        self._opened: dict[str, Table] = {}

    def find(self, text: str) -> Listed[Source]:
        return self._exact(text) or Names("table", self.games.game, self.candidates(text)).find(text, _HINT)

    def several(self, text: str) -> list[Listed[Source]]:
        """One table, or each of a list."""
        names = listed_names(text, lambda whole: any(self.known(self.labels.matches(whole))))
        return [self.find(name) for name in names]

    def find_own(self, text: str) -> OwnTable:
        """A table of the server's that the person asking may change."""
        need_keeper(self._session)
        found = self._exact(text)
        if found is None:
            found = Catalog("table of this server's", self.candidates(text, own=True)).find(text, _HINT)
        if not isinstance(found.item, str):
            raise Refusal(f"{found.name} is built in. To change it, export it and import it under a name of your own.")
        return need_to_keep(self._session, self.record(found.item))

    def candidates(self, text: str, *, own: bool = False) -> list[Listed[Source]]:
        """What the text begins or, failing that, resembles. It takes no longer among many tables than among few."""
        found = list(islice(self.known(self.labels.matches(text)), MAX_SUGGESTIONS))
        if not own and len(found) < MAX_SUGGESTIONS:
            found += self.games.matches(text)
        return found or [*self.known(self.labels.nearest(text)), *([] if own else self.games.all.nearest(text))]

    def known(self, labels: Iterable[Label]) -> Iterator[Listed[Source]]:
        return (
            Listed(each.name, each.key, about="hidden" if each.hidden else "") for each in labels if self.sees(each)
        )

    def sees(self, label: Label) -> bool:
        return not label.hidden or self._sees_hidden(label.key)

    def record(self, key: str) -> OwnTable:
        own = self._session.ledger.get(OwnTable, SERVER, key)
        if own is None or (own.hidden and not self._sees_hidden(key)):
            raise Refusal(f"That table is no longer here. {_HINT}")
        return own

    def open(self, source: Source) -> Table:
        if isinstance(source, Table):
            return source
        if source not in self._opened:
            own = self._stored(source)
            rows = self._session.ledger.read(TableRows, SERVER, source)
            assert rows
            self._opened[source] = rows.table(own)
            if own.once:
                self.once[own.name] = own
                self.taken[own.name] = set(own.drawn)
        return self._opened[source]

    def linked(self, origin: Table, name: str) -> Table | None:
        return None if (source := self.target(origin, name)) is None else self.open(source)

    def target(self, origin: Table, name: str) -> Source | None:
        """A link needs the whole name. One to a hidden table that it may not read leads nowhere."""
        if not origin.own:
            return built_in()[fold(f"{origin.name.partition('/')[0]}/{name}")].item
        if (label := self.labels.exact(name)) and self._may_link(origin, label):
            return label.key
        found = self._built_in(name)
        return found.item if found else None

    def has(self, name: str) -> bool:
        """Whether any table has this whole name."""
        return bool(self.labels.exact(name) or self._built_in(name))

    def _built_in(self, name: str) -> Listed[Source] | None:
        return built_in().get(fold(name)) or built_in().get(fold(f"{self.games.game}/{name}"))

    def _exact(self, text: str) -> Listed[Source] | None:
        own = next(self.known(filter(None, [self.labels.exact(text)])), None)
        return own or built_in().get(fold(text)) or self.games.exact(text)

    def _sees_hidden(self, key: str) -> bool:
        return self._is_keeper and keeps(self._session, self._stored(key))

    @cached_property
    def _is_keeper(self) -> bool:
        return is_keeper(self._session)

    def _stored(self, key: str) -> OwnTable:
        """A table that is known to exist, whoever may see it."""
        own = self._session.ledger.get(OwnTable, SERVER, key)
        assert own
        return own

    def _may_link(self, origin: Table, target: Label) -> bool:
        if not target.hidden:
            return True
        source = self.labels.exact(origin.name)
        return source is not None and may_link(self._session, self._stored(source.key), self._stored(target.key))


def any_table(session: Session, text: str, options: Options) -> list[tuple[str, str]]:
    return offers(Library(session).candidates(text))


def exportable(session: Session, text: str, options: Options) -> list[tuple[str, str]]:
    """Players may export only the books' tables."""
    keeper = is_keeper(session)
    return offers(each for each in Library(session).candidates(text) if keeper or not isinstance(each.item, str))


def own_table(session: Session, text: str, options: Options) -> list[tuple[str, str]]:
    """Those that the person asking may change."""
    library = Library(session)
    found = library.candidates(text, own=True)
    return offers(each for each in found if isinstance(each.item, str) and keeps(session, library.record(each.item)))
