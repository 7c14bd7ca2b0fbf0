import asyncio
import json
import subprocess
import sys
from dataclasses import replace

import pytest

from bot.store.files import FileStore
from rules.errors import Refusal
from rules.referee.core.store import Address, AlreadyApplied, Change, Label, Record, Search, StoreKey
from rules.text import mention
from tests.support.journal import HOME, MIRA, get, new_entry, put

ANN, BOB = 111111111111111111, 222222222222222222


async def test_a_missing_file_reads_as_empty_and_is_not_created(store, tmp_path):
    def look(turn):
        return turn.get(MIRA), len(turn.labels("character", "1")), turn.records(), turn.count("x"), turn.entry(1)

    assert await store.run(HOME, look) == (None, 0, {}, 0, None)
    assert list(tmp_path.iterdir()) == []


async def test_what_is_written_survives_a_restart_in_the_servers_own_file(store, tmp_path):
    record = Record('{"a": "时间"}', "Mira", ANN, hidden=True)
    entry = await put(store, {MIRA: record}, actor=ANN, interaction=2**62, undoable=True)
    await store.close()

    again = FileStore(tmp_path)
    found = await again.run(HOME, lambda turn: (turn.get(MIRA), turn.entry(entry.id), turn.changes(entry.id)))
    assert await get(again, MIRA, StoreKey("dms", HOME.id)) is None
    await again.close()
    assert found == (record, entry, [Change(MIRA, [None, {"a": "时间"}])])
    assert [path.name for path in (tmp_path / "guilds").iterdir()] == [f"{HOME.id}.sqlite3"]


@pytest.mark.parametrize("count", [3, 63, 64, 65])
async def test_records_of_any_number_and_size_are_found_after_reopening(store, tmp_path, count):
    records = {MIRA._replace(key=str(n)): Record(json.dumps("é\n" * 250 * (n % 4)), "Zoë", ANN) for n in range(count)}
    await put(store, records)
    await store.close()
    again = FileStore(tmp_path)
    await put(again, later := {MIRA: Record(json.dumps("x" * 300_000))})
    assert {address: await get(again, address) for address in records | later} == records | later
    assert await get(again, MIRA._replace(key="nobody")) is None
    await again.close()


async def test_work_that_raises_writes_nothing(store):
    await put(store, {MIRA: Record("1")})

    def refuse(turn):
        turn.journal(new_entry(turn), {MIRA: Record("2")})
        raise Refusal("No.")

    with pytest.raises(Refusal):
        await store.run(HOME, refuse)
    assert await get(store, MIRA) == Record("1")


async def test_a_turn_cancelled_while_it_reads_leaves_the_store_usable(store):
    await put(store, {MIRA: Record("1")})

    def cancel_then_write(turn):
        asyncio.current_task().cancel()
        turn.entries(Search())
        turn.journal(new_entry(turn), {MIRA: Record("2")})

    with pytest.raises(asyncio.CancelledError):
        await asyncio.create_task(store.run(HOME, cancel_then_write))
    assert await get(store, MIRA) == Record("1")


async def test_an_interaction_applies_once(store):
    await put(store, {MIRA: Record("1")}, interaction=5)
    with pytest.raises(AlreadyApplied):
        await put(store, {MIRA: Record("2")}, interaction=5)
    assert await get(store, MIRA) == Record("1")


async def test_changes_follow_each_entry_of_one_turn(store):
    def twice(turn):
        turn.journal(new_entry(turn, undoable=True), {MIRA: Record("1")})
        turn.journal(new_entry(turn, undoable=True), {MIRA: None})
        turn.journal(new_entry(turn), {MIRA: Record("3")})

    await store.run(HOME, twice)
    changes = await store.run(HOME, lambda turn: [turn.changes(n) for n in (1, 2, 3)])
    assert changes == [[Change(MIRA, [None, 1])], [Change(MIRA, [1, None])], []]


async def test_labels_are_kept_until_one_of_them_changes(store):
    def labels(turn):
        return turn.labels("character", "1")

    other = MIRA._replace(key="0")
    await put(store, {MIRA: Record("1", "Mira", ANN), other: Record("1", "Adric")})
    first = await store.run(HOME, labels)
    await put(store, {MIRA: Record("2", "Mira", ANN)})
    assert await store.run(HOME, labels) is first
    await put(store, {MIRA: Record("2", "Myra", ANN)})
    assert list(await store.run(HOME, labels)) == [Label(MIRA.key, "Myra", ANN, False), Label("0", "Adric", 0, False)]
    await put(store, {MIRA: None})
    assert [label.name for label in await store.run(HOME, labels)] == ["Adric"]


async def test_records_of_a_campaign_include_its_encounters_and_no_other_campaign(store):
    scopes = ["1/77", "1", "10", "10/77", "", "1-2"]
    await put(store, {Address("npc", scope, "k"): Record("{}", owner=n) for n, scope in enumerate(scopes)})

    async def found(**filters):
        return [address.scope for address in await store.run(HOME, lambda turn: turn.records(**filters))]

    assert await found(campaign="1") == ["1/77", "1"]
    assert await found(kind="npc", owner=0) == ["1/77"]
    assert await found(kind="deck") == []
    assert await found() == scopes
    assert await store.run(HOME, lambda turn: turn.count("npc")) == 6


@pytest.mark.parametrize(
    ("search", "ids"),
    [
        (Search(), [4, 3, 2, 1]),
        (Search(campaign="1"), [3, 2, 1]),
        (Search(campaign="1", channel=8), [2]),
        (Search(actor=ANN), [4, 1]),
        (Search(campaign="1", character=MIRA.key), [2, 1]),
        (Search(character=MIRA.key, before=2), [1]),
        (Search(undoable=True), [2]),
        (Search(undoable=False, after=1, limit=1), [4]),
    ],
)
async def test_searching_the_journal(store, search, ids):
    await put(store, {}, actor=ANN, character=MIRA.key)
    await put(store, {MIRA: Record("1")}, channel=8, undoable=True)
    await put(store, {})
    await put(store, {}, campaign="2", actor=ANN)
    assert [entry.id for entry in await store.run(HOME, lambda turn: turn.entries(search))] == ids


async def test_amending_an_entry(store):
    entry = await put(store, {}, undoable=True, visibility="secret")
    amended = replace(entry, visibility="public", body="[1]", undoable=False, undone=True)
    await store.run(HOME, lambda turn: turn.amend(amended))
    assert await store.run(HOME, lambda turn: turn.entry(entry.id)) == amended
    assert await store.run(HOME, lambda turn: turn.entry(10**30)) is None


async def test_ids_are_not_reused_after_a_restart_or_an_erasure(store, tmp_path):
    def reserve_more(turn):
        turn.journal(new_entry(turn), {})
        return turn.next_id()

    assert await store.run(HOME, reserve_more) == 2
    await store.close()
    for expected in (3, 4):
        again = FileStore(tmp_path)
        assert (await put(again, {}, actor=ANN)).id == expected
        await again.run(HOME, lambda turn: turn.erase(ANN, []))
        await again.close()


async def test_erasure_leaves_no_trace_in_any_file(store, tmp_path):
    await put(store, {MIRA: Record('"a private diary"', "Mira", ANN)}, actor=ANN, undoable=True)
    await put(store, {MIRA: Record('"a private wound"', "Mira", ANN)}, actor=BOB, body='"a private hit"')
    kept = await put(store, {}, actor=BOB, undoable=True, body=json.dumps([ANN, mention(ANN), int(f"9{BOB}")]))

    def erase(turn):
        turn.journal(new_entry(turn, actor=ANN), {MIRA: None})
        turn.erase(ANN, [MIRA.key])

    await store.run(HOME, erase)
    body = json.dumps([0, mention(0), int(f"9{BOB}")])
    assert await store.run(HOME, lambda turn: turn.entries(Search())) == [replace(kept, undoable=False, body=body)]
    stored = b"".join(path.read_bytes() for path in (tmp_path / "guilds").iterdir())
    for trace in (b"private", b"Mira", str(ANN).encode(), ANN.to_bytes(8, "big")):
        assert trace not in stored


async def test_racing_turns_each_see_the_one_before(store):
    def add_one(turn):
        turn.journal(new_entry(turn), {MIRA: Record(str(int((turn.get(MIRA) or Record("0")).body) + 1))})

    await asyncio.gather(*(store.run(HOME, add_one) for _ in range(30)))
    assert await get(store, MIRA) == Record("30")


async def test_a_server_with_200_waiting_is_busy_and_others_are_not(store):
    turns = [asyncio.create_task(put(store, {})) for _ in range(200)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="busy"):
        await get(store, MIRA)
    assert await get(store, MIRA, StoreKey("guilds", 2)) is None
    assert not turns[-1].done()
    assert [entry.id for entry in await asyncio.gather(*turns)] == list(range(1, 201))


async def test_only_so_many_files_are_open_however_many_servers_ask_at_once(tmp_path):
    store, homes, most = FileStore(tmp_path, max_open=3), [StoreKey("guilds", n) for n in range(12)], 0

    def count(turn):
        nonlocal most
        most = max(most, len(list(tmp_path.glob("guilds/*-wal"))))
        turn.journal(new_entry(turn), {})
        return len(turn.entries(Search()))

    for rounds in (0, 2):
        counts = await asyncio.gather(*(store.run(home, count) for home in homes * 2))
        assert counts == [rounds] * 12 + [rounds + 1] * 12
    await store.close()
    assert most == 3
    assert not list(tmp_path.glob("guilds/*-wal"))


@pytest.mark.parametrize(
    ("urgent_at", "order"),
    [(4, [0, "urgent", 1, 2, 3]), (3, [0, 3, "urgent", 1, 2])],
    ids=["alone at its file", "behind a turn at its file"],
)
async def test_an_urgent_turn_has_its_file_opened_first(store, tmp_path, urgent_at, order):
    homes, taken = [StoreKey("guilds", n) for n in range(5)], []
    for home in homes:
        await store.run(home, lambda turn: turn.journal(new_entry(turn), {}))
    await store.close()
    narrow = FileStore(tmp_path, max_open=1)
    await asyncio.gather(
        *(narrow.run(homes[n], lambda turn, n=n: taken.append(n)) for n in range(4)),
        narrow.run(homes[urgent_at], lambda turn: taken.append("urgent"), urgent=True),
    )
    await narrow.close()
    assert taken == order


def test_an_open_file_does_not_hold_up_the_exit(tmp_path):
    script = """if True:
        import asyncio, pathlib, sys
        from bot.store.files import FileStore
        from tests.support.journal import put
        asyncio.run(put(store := FileStore(pathlib.Path(sys.argv[1])), {}))"""
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True, timeout=300)


async def test_a_change_by_another_program_is_seen(store, tmp_path):
    await put(store, {MIRA: Record("1")})
    other = FileStore(tmp_path)
    await put(other, {MIRA: Record("2")})
    await other.close()
    assert await get(store, MIRA) == Record("2")
    assert (await put(store, {})).id == 3
