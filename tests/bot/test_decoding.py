import io

import pytest

from bot.decoding import lines_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_script_reads_the_same_however_it_was_saved(encoding, ending):
    lines = ["@ann /sheet Zoë", "", "/roll “2d6”"]
    assert list(lines_of(io.BytesIO(ending.join(lines).encode(encoding)))) == lines


def test_a_line_is_given_before_the_next_is_read():
    stream = io.BytesIO(b"one\ntwo\n")
    assert (next(lines_of(stream)), stream.read()) == ("one", b"two\n")
