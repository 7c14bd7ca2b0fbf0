"""Files that would cost far more to read than their size suggests."""

import gzip
import io
import json

import pytest

from rules.errors import Refusal
from rules.referee.transfer.campaign_files import read_archive
from rules.referee.transfer.sheet_files import read_party
from rules.uploads.json_stream import JsonStream

SHEET = {"name": "Mira", "game": "fasa", "stats": {"STR": 10}}
MANY = {f"k{number}": 1 for number in range(1001)}
ENTRY = {"at": 1, "actor": 1, "visibility": "public", "report": {"title": "A roll"}}


def archive(**changes):
    document = {"format": 1, "campaign": {"name": "X", "game": "fasa"}, "channel": 1, "records": [], "log": []}
    return gzip.compress(json.dumps(document | changes).encode(), 1)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"records": [{}] * 300_000}, "Record 1"),
        ({"records": [{"kind": "active", "key": "1", "body": {"owner": 1, "character": "a"}}] * 10_001}, "10,000"),
        ({"extra": [[]] * 300_000}, "too large"),
        ({"campaign": {"name": "x" * 5_000_000}}, "too large"),
        ({"campaign": {"name": "X", "game": "fasa", "parts": {"later": MANY}}}, "1,001 entries"),
        ({"log": [ENTRY | {"report": {"title": "", "lines": [1] * 10_001}}]}, "10,000 lines"),
        (MANY, "not a campaign"),
    ],
    ids=["empty records", "many records", "many lists", "long text", "part", "lines", "keys"],
)
def test_a_campaign_past_a_limit_is_refused(changes, cause):
    with pytest.raises(Refusal, match=cause):
        read_archive(archive(**changes))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"used": MANY}, "1,001 entries in “used”"),
        ({"gear": [{"name": "rope", "numbers": MANY}]}, "“numbers”"),
        ({"parts": {"later": {"deep": [list(range(1001))]}}}, "“deep”"),
        ({"parts": {"later": {"wide": [["x" * 10] * 100] * 100}}}, "100,000 at most"),
    ],
)
def test_every_list_and_map_on_a_sheet_has_a_limit(changes, cause):
    with pytest.raises(Refusal, match=cause):
        read_party(json.dumps(SHEET | changes).encode(), None, None)
    with pytest.raises(Refusal, match=cause):
        read_archive(archive(records=[{"kind": "character", "key": "a", "body": SHEET | changes}]))


def test_a_stream_reads_values_across_its_chunks_and_places_a_fault():
    values = [{"n": number / 8, "text": "é" * (number % 90)} for number in range(4000)] + [10**12 + 0.5] * 9000
    text = json.dumps(values, indent=1)
    assert list(JsonStream(io.StringIO(text)).items()) == values
    broken = text[:-2] + ", oops]"
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(broken)
    with pytest.raises(Refusal, match=f"line {expected.value.lineno}, column {expected.value.colno}"):
        list(JsonStream(io.StringIO(broken)).items())
