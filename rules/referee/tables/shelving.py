"""Puts tables among a server's own, if their names are free and their links make no circle."""

from dataclasses import dataclass
from functools import cached_property

from rules.errors import Refusal
from rules.names import fold
from rules.referee.core.ledger import SERVER
from rules.referee.core.session import Session
from rules.referee.tables.library import Library, built_in
from rules.referee.tables.records import OwnTable, TableRows
from rules.referee.tables.rights import need_keeper, need_to_keep
from rules.tables.engine import cycle
from rules.text import code, quote


@dataclass(frozen=True)
class Choices:
    """How to keep a table. None leaves a setting as the file or the old table has it."""

    hidden: bool | None = None
    once: bool | None = None
    replace: bool = False

    def apply(self, own: OwnTable) -> None:
        if self.hidden is not None:
            own.hidden = self.hidden
        if self.once is not None:
            own.once = self.once
        if not own.once:
            own.drawn = []


class Shelf:
    """One command's additions. One that is refused changes nothing, so the others can go on."""

    def __init__(self, session: Session, choices: Choices) -> None:
        need_keeper(session)
        self.library = Library(session)
        self._session = session
        self._choices = choices
        self._added: dict[str, OwnTable] = {}

    def add(self, name: str, rows: TableRows, links: list[str], *, once: bool) -> OwnTable:
        session = self._session
        self._check_names(name, links)
        label = self.library.labels.exact(name)
        if label and not self._choices.replace and session.ledger.read(TableRows, SERVER, label.key) != rows:
            raise Refusal(
                f"There is a table called {quote(label.name)}. Choose another name, or add {code('replace:true')}."
            )
        own = need_to_keep(session, self.library.record(label.key)) if label else None
        self._link(name, links)
        if own is None:
            campaign = session.campaign_key if session.gm else ""
            own = session.ledger.put(OwnTable(name=name, campaign=campaign, author=session.caller.user), SERVER)
        own.name = name
        own.links = list(links)
        own.drawn = []
        own.once = own.once or once
        if own.campaign:
            own.author = session.caller.user
        self._choices.apply(own)
        session.ledger.put(rows, SERVER, session.ledger.key(own))
        self._added[fold(name)] = own
        return own

    def has(self, name: str) -> bool:
        return fold(name) in self._added or self.library.has(name)

    def _check_names(self, name: str, links: list[str]) -> None:
        if fold(name) in built_in():
            raise Refusal(f"{quote(name)} is the name of a built-in table. Give yours another with {code('name:')}.")
        for each in (name, *links):
            if (label := self.library.labels.exact(each)) and not self.library.sees(label):
                raise Refusal(f"Another gamemaster is using the name {quote(each)}. Choose another.")

    @cached_property
    def _links(self) -> dict[str, set[str]]:
        """What each table links to, by folded names."""
        found = {}
        for own in self._session.ledger.all(OwnTable, SERVER):
            self._session.breathe()
            found[fold(own.name)] = set(map(fold, own.links))
        return found

    def _link(self, name: str, links: list[str]) -> None:
        """Record a table's links, unless they lead back to it."""
        if not links and not self.library.labels.exact(name):
            return
        start = fold(name)
        targets = set(map(fold, links))
        reached_from = dict.fromkeys(targets, start)
        seen = set(targets)
        waiting = list(targets)
        while waiting and start not in seen:
            self._session.breathe()
            further = self._links.get(at := waiting.pop(), set()) - seen
            reached_from |= dict.fromkeys(further, at)
            seen |= further
            waiting += further
        if start in seen:
            loop = [reached_from[start]]
            while loop[-1] != start:
                loop.append(reached_from[loop[-1]])
            raise cycle([name, *map(self._called, reversed(loop[:-1])), name])
        self._links[start] = targets

    def _called(self, folded: str) -> str:
        if own := self._added.get(folded):
            return own.name
        label = self.library.labels.exact(folded)
        return label.name if label and self.library.sees(label) else "a hidden table"
