"""Every table within one command's reach: the games' and the server's."""

from dataclasses import replace
from functools import cache, cached_property

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import fold
from rules.referee.ledger import SERVER
from rules.referee.records import Campaign
from rules.referee.session import Session
from rules.referee.suggestions import Options
from rules.referee.tables.naming import Listed, Names
from rules.referee.tables.records import OwnTable, TableRows
from rules.tables.shelf import load_tables
from rules.tables.table import Table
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


def is_keeper(session: Session) -> bool:
    """A manager, or a gamemaster. In a campaign's channels, that means its own."""
    if session.gm or session.seat.manager or session.campaign_key:
        return session.gm or session.seat.manager
    return any(each.channels and session.seat.user in each.gms for each in session.ledger.all(Campaign, SERVER))


def need_keeper(session: Session) -> None:
    session.need_home()
    if not is_keeper(session):
        raise Refusal(
            "Only a gamemaster, or someone with Manage Server, can manage tables. "
            f"Ask one, or become one with {code('/campaign start')}."
        )


class Library:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.labels = session.ledger.labels(OwnTable, SERVER)
        self.once: dict[str, OwnTable] = {}
        """The tables opened so far that are drawn without replacement, by name."""
        self.taken: dict[str, set[int]] = {}
        self._opened: dict[str, Table] = {}

    @cached_property
    def names(self) -> Names[Source]:
        """What the person asking may know of."""
        games = (each for each in built_in().values() if isinstance(each.item, Table) and each.item.listed)
        return Names("table", self._session, [*self._own(), *games])

    @cached_property
    def own_names(self) -> Names[Source]:
        return Names("table of this server's", self._session, self._own())

    def find(self, text: str) -> Listed[Source]:
        return built_in().get(fold(text)) or self.names.find(text, _HINT)

    def find_own(self, text: str) -> OwnTable:
        need_keeper(self._session)
        if (found := self.names.exact(text)) and found.game:
            raise Refusal(f"{found.name} is built in. To change it, export it and import it under a name of your own.")
        return self.record(str(self.own_names.find(text, _HINT).item))

    def record(self, key: str) -> OwnTable:
        own = self._session.ledger.get(OwnTable, SERVER, key)
        if own is None or (own.hidden and not is_keeper(self._session)):
            raise Refusal(f"That table is no longer here. {_HINT}")
        return own

    def open(self, source: Source) -> Table:
        if isinstance(source, Table):
            return source
        if source not in self._opened:
            ledger = self._session.ledger
            own, rows = ledger.get(OwnTable, SERVER, source), ledger.read(TableRows, SERVER, source)
            assert own
            assert rows
            self._opened[source] = rows.table(own)
            if own.once:
                self.once[own.name], self.taken[own.name] = own, set(own.drawn)
        return self._opened[source]

    def linked(self, origin: Table, name: str) -> Table | None:
        return None if (source := self.target(origin, name)) is None else self.open(source)

    def target(self, origin: Table, name: str) -> Source | None:
        """A link needs the whole name. It may lead to a hidden table, since a gamemaster made it."""
        if not origin.own:
            return built_in()[fold(f"{origin.name.partition('/')[0]}/{name}")].item
        if label := self.labels.exact(name):
            return label.key
        game = campaign.game if (campaign := self._session.campaign) else ""
        found = built_in().get(fold(name)) or built_in().get(fold(f"{game}/{name}"))
        return found.item if found else None

    def _own(self) -> list[Listed[Source]]:
        keeper = any(label.hidden for label in self.labels) and is_keeper(self._session)
        known = (label for label in self.labels if keeper or not label.hidden)
        return [Listed(label.name, label.key, about="hidden" if label.hidden else "") for label in known]


def any_table(session: Session, text: str, options: Options) -> list[tuple[str, str]]:
    return Library(session).names.suggest(text)


def own_table(session: Session, text: str, options: Options) -> list[tuple[str, str]]:
    return Library(session).own_names.suggest(text)
