"""Every table within one command's reach: the games' and the server's."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import MAX_SUGGESTIONS, Catalog, fold
from rules.referee.core.ledger import SERVER
from rules.referee.core.records import Campaign
from rules.referee.core.session import Session
from rules.referee.core.store import Label
from rules.referee.core.suggestions import Options
from rules.referee.tables.naming import Listed, Names, game_here, offers
from rules.referee.tables.records import OwnTable, TableRows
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


def keeps_for(session: Session) -> str | None:
    """The campaign as whose gamemaster they manage tables here; empty for a mere manager, and None if they may not."""
    if session.gm:
        return session.campaign_key
    if not session.campaign_key:
        for each in session.ledger.all(Campaign, SERVER):
            if each.channels and session.caller.user in each.gms:
                return session.ledger.key(each)
    return "" if session.caller.manager else None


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
        self.games = _games_names(game_here(session))
        self.once: dict[str, OwnTable] = {}
        """The tables opened so far that are drawn without replacement, by name."""
        self.taken: dict[str, set[int]] = {}
        self._opened: dict[str, Table] = {}

    def find(self, text: str) -> Listed[Source]:
        return self._exact(text) or Names("table", self.games.game, self.candidates(text)).find(text, _HINT)

    def find_own(self, text: str) -> OwnTable:
        need_keeper(self._session)
        found = self._exact(text) or Catalog("table of this server's", self.candidates(text, own=True)).find(
            text, _HINT
        )
        if not isinstance(found.item, str):
            raise Refusal(f"{found.name} is built in. To change it, export it and import it under a name of your own.")
        return self.record(found.item)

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
        found = built_in().get(fold(name)) or built_in().get(fold(f"{self.games.game}/{name}"))
        return found.item if found else None

    def _exact(self, text: str) -> Listed[Source] | None:
        own = next(self.known(filter(None, [self.labels.exact(text)])), None)
        return own or built_in().get(fold(text)) or self.games.exact(text)

    def _sees_hidden(self, key: str) -> bool:
        return self._withheld is not None and key not in self._withheld

    @cached_property
    def _withheld(self) -> set[str] | None:
        """The tables that other campaigns hide from a gamemaster. None for a player, who sees no hidden table."""
        session, ledger = self._session, self._session.ledger
        if keeps_for(session) is None:
            return None
        others = {ledger.key(each) for each in ledger.all(Campaign, SERVER) if session.caller.user not in each.gms}
        if session.caller.manager or not others:
            return set()
        records = session.transaction.records(OwnTable.kind).items()
        return {at.key for at, each in records if each.hidden and json.loads(each.body).get("campaign") in others}


def any_table(session: Session, text: str, options: Options) -> list[tuple[str, str]]:
    return offers(Library(session).candidates(text))


def own_table(session: Session, text: str, options: Options) -> list[tuple[str, str]]:
    return offers(Library(session).candidates(text, own=True))
