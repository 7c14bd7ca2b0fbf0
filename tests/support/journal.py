"""Short ways to use a store directly."""

from pathlib import Path

from rules.referee.core.store import Address, Entry, StoreKey

HOME = StoreKey("guilds", 1)
MIRA = Address("character", "1", "mira")
RELEASED_STORE = Path(__file__).parents[1] / "fixtures/0.1.0/store.sqlite3"


def new_entry(turn, **fields):
    usual = {"at": 0, "campaign": "1", "channel": 7, "actor": 9, "character": "", "visibility": "public", "body": "{}"}
    return Entry(id=turn.next_id(), **usual | fields)


async def put(store, changed, store_key=HOME, **fields):
    def work(turn):
        entry = new_entry(turn, **fields)
        turn.journal(entry, changed)
        return entry

    return await store.run(store_key, work)


async def get(store, address, store_key=HOME):
    return await store.run(store_key, lambda turn: turn.get(address))
