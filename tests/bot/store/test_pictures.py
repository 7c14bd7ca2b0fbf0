import json
from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.referee.core import pictures
from rules.referee.core.store import Record
from tests.support.journal import HOME, MIRA, new_entry, put

FACE = bytes(range(256)) * 400
TWIN = MIRA._replace(key="twin")


async def portray(store, address=MIRA, **fields):
    def work(turn):
        entry = new_entry(turn, **fields)
        turn.journal(entry, {address: Record(json.dumps({"parts": {"face": turn.put_picture(FACE)}}))})
        return entry

    return await store.run(HOME, work)


async def stored(store):
    return await store.run(HOME, lambda turn: turn.picture(pictures.name_of(FACE)))


async def test_a_picture_is_stored_once_and_stays_while_any_record_names_it(store):
    await portray(store)
    await portray(store, TWIN)
    with_it = (await store.run(HOME, lambda turn: turn.space())).used
    await put(store, {MIRA: None})
    assert await stored(store) == FACE
    await put(store, {TWIN: Record("{}")})
    assert await stored(store) is None
    assert with_it - (await store.run(HOME, lambda turn: turn.space())).used == pytest.approx(len(FACE), rel=0.1)


@pytest.mark.parametrize(
    "forget",
    [
        lambda turn, entry: turn.amend(replace(entry, undoable=False)),
        lambda turn, entry: turn.abandon([entry.id]),
        lambda turn, entry: turn.trim(),
        lambda turn, entry: turn.erase(111111111111111111, []),
    ],
    ids=["barred", "abandoned", "trimmed", "erased"],
)
async def test_a_picture_stays_while_an_undo_or_a_redo_can_reach_it(store, forget):
    entry = await portray(store, undoable=True)
    await store.run(HOME, lambda turn: turn.amend(replace(entry, undoable=False, undone=True)))
    await put(store, {MIRA: None})
    assert await stored(store) == FACE
    await store.run(HOME, lambda turn: forget(turn, entry))
    assert await stored(store) is None


async def test_a_picture_that_no_record_takes_up_is_not_kept(store):
    def work(turn):
        turn.journal(new_entry(turn), {})
        return turn.picture(turn.put_picture(FACE))

    assert await store.run(HOME, work) == FACE
    assert await stored(store) is None


async def test_a_picture_must_fit_its_limit_and_the_quota(store):
    with pytest.raises(Refusal, match=r"over 1\.5 MB"):
        await store.run(HOME, lambda turn: turn.put_picture(bytes(pictures.MAX_PICTURE_BYTES + 1)))
    store.quota = len(FACE)
    with pytest.raises(Refusal, match="no room"):
        await portray(store)
    assert await stored(store) is None
