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


def keeps_for(session: Session) -> str | None:
    """The campaign as whose gamemaster they manage tables here; empty for a mere manager, and None if they may not."""
    if session.gm:
        return session.campaign_key
    if not session.campaign_key:
        for each in session.ledger.all(Campaign, SERVER):
            if each.channels and session.seat.user in each.gms:
                return session.ledger.key(each)
    return "" if session.seat.manager else None


def need_keeper(session: Session) -> str:
    session.need_home()
    if (campaign := keeps_for(session)) is None:
        raise Refusal(
            "Only a gamemaster, or someone with Manage Server, can manage tables. "
            f"Ask one, or become one with {code('/campaign start')}."
        )
    return campaign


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

    @cached_property
    def unseen(self) -> set[str]:
        """The keys of the tables that are hidden from the person asking."""
        ledger, seat = self._session.ledger, self._session.seat
        hidden = {label.key for label in self.labels if label.hidden}
        if not hidden or keeps_for(self._session) is None:
            return hidden
        if seat.manager:
            return set()
        others = {ledger.key(each) for each in ledger.all(Campaign, SERVER) if seat.user not in each.gms}
        theirs = self._session.transaction.records(OwnTable.kind).items() if others else ()
        return hidden & {
            at.key for at, record in theirs if OwnTable.model_validate_json(record.body).campaign in others
        }

    def find(self, text: str) -> Listed[Source]:
        return built_in().get(fold(text)) or self.names.find(text, _HINT)

    def find_own(self, text: str) -> OwnTable:
        need_keeper(self._session)
        if (found := self.names.exact(text)) and found.game:
            raise Refusal(f"{found.name} is built in. To change it, export it and import it under a name of your own.")
        return self.record(str(self.own_names.find(text, _HINT).item))

    def record(self, key: str) -> OwnTable:
        own = self._session.ledger.get(OwnTable, SERVER, key)
        if own is None or key in self.unseen:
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
        known = (label for label in self.labels if label.key not in self.unseen)
        return [Listed(label.name, label.key, about="hidden" if label.hidden else "") for label in known]


def any_table(session: Session, text: str, options: Options) -> list[tuple[str, str]]:
    return Library(session).names.suggest(text)


def own_table(session: Session, text: str, options: Options) -> list[tuple[str, str]]:
    return Library(session).own_names.suggest(text)
