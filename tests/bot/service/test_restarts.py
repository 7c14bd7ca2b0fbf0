import logging
import os
from datetime import UTC, datetime, timedelta

from bot import logs
from bot.service.restarts import wait_after_crashes
from bot.service.retention import Retention
from bot.shards import Shards
from bot.store.folder import copy_path, path_of
from tests.support.journal import HOME, put


def test_a_crash_loop_waits_longer_each_time_and_stays_far_inside_discords_limit(tmp_path):
    now, waits = 0.0, []
    while now < 86_400:
        waits.append(wait_after_crashes(tmp_path / "starts", now))
        now += waits[-1]
    assert waits[:9] == [0, 0, 0, 0, 0, 1, 2, 4, 8]
    assert len(waits) < 400
    assert wait_after_crashes(tmp_path / "starts", now + 3600) == 0


def test_a_spoilt_or_unwritable_record_does_not_stop_a_start(tmp_path):
    (tmp_path / "starts").write_bytes(b"\xff rubbish")
    assert wait_after_crashes(tmp_path / "starts", 0) == wait_after_crashes(tmp_path / "no/folder", 0) == 0


async def test_copies_are_kept_for_30_days(store, tmp_path):
    await put(store, {})
    now = datetime.now(UTC)
    for days in (29, 31):
        copy = copy_path(path_of(tmp_path, HOME), f"aged-{days}")
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.touch()
        os.utime(copy, (0, (now - timedelta(days=days)).timestamp()))
    await Retention(store).sweep(Shards(), now)
    assert [path.name for path in tmp_path.glob("copies/*/*")] == ["1.aged-29.sqlite3"]


def test_the_token_is_blanked_even_in_a_traceback():
    record = logging.makeLogRecord({"msg": "sent a.b.c", "exc_info": (ValueError, ValueError("Bot a.b.c"), None)})
    assert logs.Redacting("a.b.c").format(record).endswith("sent [token]\nValueError: Bot [token]")


async def test_a_server_without_the_bot_user_keeps_its_file_through_a_long_break(store):
    await put(store, {})
    retention, start = Retention(store), datetime(2030, 1, 1, tzinfo=UTC)
    retention.used_without_bot(HOME.id, start)
    for days, kept in ((1, True), (300, True), (366, True), (397, False)):
        retention.reconcile(Shards(), [], start + timedelta(days=days))
        await retention.sweep(Shards(), start + timedelta(days=days))
        assert path_of(store.data_dir, HOME).exists() == kept
