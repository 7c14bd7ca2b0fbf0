"""Which of the server's own tables and saved NPCs a campaign uses."""

from rules.names import fold
from rules.plugin.model.sheet import Sheet
from rules.referee.core.ledger import SERVER
from rules.referee.core.session import Session
from rules.referee.core.store import Entry, Search
from rules.referee.encounters.combatants.saved import USED, SavedNpc, saved_labels
from rules.referee.journal.entries import Note
from rules.referee.tables.library import Library
from rules.referee.tables.records import OwnTable, TableRows
from rules.referee.tables.rolling import TableAsk
from rules.referee.transfer.belongings import LONGEST_TABLE, MAX_NPCS_LENGTH, MAX_TABLES_LENGTH, Belongings, KeptTable
from rules.text import list_items
from rules.uploads.json_stream import MAX_VALUE_PIECES

_ROW_PIECES = 7
"""What a row counts for in a file, besides its cells."""


class Uses:
    """Those made in it, those that its log shows in use, and the tables that these link to.

    It takes only what the gamemaster who asks may read.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._rolled: set[str] = set()
        self._fielded: set[str] = set()
        self.left_out: list[str] = []

    def note(self, entry: Entry) -> None:
        if f'"verb":"{TableAsk.verb}"' in entry.body or f'"{USED}":' in entry.body:
            memo = Note.of(entry).memo
            again = memo.get("again", {})
            if again.get("verb") == TableAsk.verb:
                names = again["fields"]["name"]
                self._rolled.update(map(fold, (names, *list_items(names))))
            self._fielded.add(memo.get(USED, ""))

    def belongings(self) -> Belongings:
        return Belongings(self._tables(), self._npcs())

    def _tables(self) -> list[KeptTable]:
        session = self._session
        library = Library(session)
        readable = {fold(each.name): each for each in session.ledger.all(OwnTable, SERVER)}
        wanted = [
            name for name, own in readable.items() if own.campaign == session.campaign_key or name in self._rolled
        ]
        tables = []
        room = MAX_TABLES_LENGTH
        while wanted:
            own = readable.pop(wanted.pop(0), None)
            label = library.labels.exact(own.name) if own else None
            rows = session.ledger.read(TableRows, SERVER, label.key) if label and library.sees(label) else None
            if not (own and rows):
                continue
            wanted += map(fold, own.links)
            kept = KeptTable(**dict(rows), **own.model_dump(include={"name", "hidden", "once", "drawn"}))
            is_readable = len(kept.rows) * (len(kept.columns) + _ROW_PIECES) < MAX_VALUE_PIECES
            if size := self._fitting(kept, min(room, LONGEST_TABLE) if is_readable else 0):
                room -= size
                tables.append(kept)
        return tables

    def _npcs(self) -> list[Sheet]:
        session = self._session
        sheets = []
        room = MAX_NPCS_LENGTH
        for label in saved_labels(session):
            saved_here = Search(session.campaign_key, character=label.key, limit=1)
            if label.key not in self._fielded and not session.transaction.entries(saved_here):
                continue
            npc = session.ledger.read(SavedNpc, SERVER, label.key)
            if npc and (size := self._fitting(npc.sheet, room)):
                room -= size
                sheets.append(npc.sheet)
        return sheets

    def _fitting(self, model: KeptTable | Sheet, room: int) -> int:
        """Its size, or 0 if it has to be left out."""
        self._session.breathe()
        size = len(model.model_dump_json(exclude_defaults=True))
        if size > room:
            self.left_out.append(model.name)
            return 0
        return size
