import base64
import io
import json
import zipfile

import pytest
from PIL import Image

from rules.errors import Refusal
from rules.referee.core import pictures
from rules.referee.core.store import Entry, Record
from rules.referee.journal.entries import Note
from rules.referee.transfer.campaign_files import read_archive
from rules.referee.transfer.campaign_writer import Export
from rules.referee.transfer.packed_log import PackedLog
from rules.report import Report
from tests.support.journal import new_entry

CAMPAIGN = Record('{"name":"Keeno","game":"fasa"}')


def picture(size=(8, 8), kind="PNG"):
    file = io.BytesIO()
    Image.new("L", size).save(file, kind)
    return file.getvalue()


async def stored(play):
    return await play.bot.store.run(play.home, lambda turn: turn.picture(pictures.name_of(picture())))


@pytest.fixture
async def portrayed(fasa):
    """Mira's record names a picture."""

    def work(turn):
        ((address, record),) = turn.records("character").items()
        body = json.dumps(json.loads(record.body) | {"notes": turn.put_picture(picture())})
        turn.journal(new_entry(turn), {address: record._replace(body=body)})

    await fasa.bot.store.run(fasa.home, work)
    return fasa


@pytest.mark.parametrize("form", [Export.plain, Export.compressed])
def test_a_log_of_many_chunks_arrives_whole_and_in_order(form):
    bodies = [Note(Report(f"Roll {number}", ["时间 " * 300])).dump() for number in range(700)]
    log = PackedLog()
    for body in reversed(bodies):
        log.append(Entry(0, 0, "", 0, 9, "", "public", body))
    archive = read_archive(form(Export(CAMPAIGN, 1, {}, [], log)))
    assert len(archive.log) == len(bodies)
    assert [entry.body for entry in archive.log] == bodies


async def test_a_picture_is_exported_erased_and_imported(portrayed):
    (export,) = (await portrayed.ok("@gm /campaign export")).files.items()
    mine = (await portrayed.ok("@ann /privacy\n@ann press Export")).files["my-pictures.zip"]
    with zipfile.ZipFile(io.BytesIO(mine)) as archive:
        assert [archive.read(name) for name in archive.namelist() if name.endswith(".png")] == [picture()]
    await portrayed.ok("@ann press Erase\n@ann press Erase for good")
    assert await stored(portrayed) is None
    await portrayed.ok("@gm #vault /campaign import", file=export)
    assert await stored(portrayed) == picture()


@pytest.mark.parametrize(
    ("encoded", "cause"),
    [
        ([7], "Picture 1 is not"),
        (["not base 64 é"], "Picture 1 is not"),
        ([base64.b64encode(picture(kind="GIF")).decode()], "Picture 1 is not"),
        ([base64.b64encode(picture((4097, 1))).decode()], "Picture 1 is not"),
        ([base64.b64encode(picture()).decode()] * 1001, "holds 1,000 pictures"),
    ],
)
def test_bad_pictures_are_refused(encoded, cause):
    document = json.loads(Export(CAMPAIGN, 1, {}, [], PackedLog()).plain()) | {"pictures": encoded}
    with pytest.raises(Refusal, match=cause):
        read_archive(json.dumps(document).encode())


def test_the_largest_picture_can_be_imported():
    largest = picture().ljust(pictures.MAX_PICTURE_BYTES)
    assert read_archive(Export(CAMPAIGN, 1, {}, [largest] * 3, PackedLog()).compressed()).pictures == [largest] * 3
