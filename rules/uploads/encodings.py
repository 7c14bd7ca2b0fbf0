"""Turns bytes into text, in whichever encoding a spreadsheet or an editor saved them."""

import codecs
import re
import unicodedata
from collections.abc import Callable
from io import StringIO, TextIOWrapper
from typing import BinaryIO, TextIO

from rules.errors import Refusal
from rules.uploads.limits import MAX_BYTES

UNCLEAR = "The text encoding of that file is unclear. Save it as UTF-8 (in a spreadsheet, CSV UTF-8)."

_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE = 20_000
_PUNCTUATION = "\xa0\xad‘’“”„–—…•·«»×÷½¼¾°£€¥§©®™±²µ†№"
_GARBLED = re.compile(r"[ÂÃ][\xa0-\xbf]|â€|[^\W\x00-\x7f][±§®©µ÷][^\W\x00-\x7f]")
_WORD = re.compile(f"(?:[A-Za-z]|[^\\x00-\\x7f{_PUNCTUATION}])+")


def decode(data: bytes) -> str:
    """The text, or a refusal if its encoding is unclear."""
    text = _detected(data)
    if text is None:
        raise Refusal(UNCLEAR)
    return text


def decode_leniently(data: bytes) -> str:
    """The text, with a replacement character for whatever cannot be read."""
    return _detected(data) or data.decode(_unicode_form(data), "replace")


def open_text(file: BinaryIO) -> TextIO:
    """The text, to read a piece at a time. A file too large to decode whole must be Unicode."""
    start = file.read(MAX_BYTES + 1)
    if len(start) <= MAX_BYTES:
        return StringIO(decode(start))
    file.seek(0)
    return TextIOWrapper(file, _unicode_form(start))


def _detected(data: bytes) -> str | None:
    text = _decoded(data, _unicode_form(data))
    if text is None and not _marked(data) and (legacy := _legacy(data)):
        return _decoded(data, legacy)
    return text


def _marked(data: bytes) -> str | None:
    """The encoding that a byte-order mark names."""
    return next((name for mark, name in _MARKED if data.startswith(mark)), None)


def _unicode_form(data: bytes) -> str:
    return _marked(data) or _unmarked_unicode(data)


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _unmarked_unicode(data: bytes) -> str:
    """UTF-16 shows itself by a zero in every other byte."""
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > max(len(data) / 10, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _latin(word: str) -> bool:
    word = word.lstrip("¿¡")
    return _lettered(word, "LATIN") and not re.search(r"[^\x00-\x7f]{4}|^[^\x00-\x7f]{3}$", word)


def _cyrillic(word: str) -> bool:
    return _lettered(word, "CYRILLIC") and not re.search("[ЂЃЉЊЌЋЏђѓљњќћџЈјЅѕ]", word)


def _lettered(word: str, script: str) -> bool:
    cased = word[1:] == word[1:].lower() or word.isupper()
    return cased and all(unicodedata.name(letter, "").startswith(script) for letter in word)


_ALPHABETS: dict[str, Callable[[str], bool]] = {
    "cp1252": _latin,
    "cp1251": _cyrillic,
    "cp1250": _latin,
    "mac_roman": _latin,
}
_DOUBLE_BYTE = ["cp932", "gb18030", "cp949", "big5"]


def _legacy(data: bytes) -> str | None:
    """The first code page in which the words look like words. Statistics need more text than a small table has."""
    for encoding, plausible in _ALPHABETS.items():
        text = _decoded(data, encoding)
        if text is not None and not _GARBLED.search(text):
            words = [word for word in _WORD.findall(text) if not word.isascii()][:_SAMPLE]
            if sum(map(plausible, words)) >= 0.9 * len(words):
                return encoding
    return _double_byte(data)


def _double_byte(data: bytes) -> str | None:
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    matches = list(from_bytes(data, cp_isolation=_DOUBLE_BYTE, preemptive_behaviour=False, enable_fallback=False))
    japanese = [match for match in matches if match.encoding == "cp932" and re.search("[ぁ-ヶ]{2}", str(match))]
    clear = [match for match in matches[:1] if match.coherence > max([0.2, *(m.coherence for m in matches[1:])])]
    return next((match.encoding for match in japanese + clear), None)
