"""An upload as clean text."""

import json
import re
from typing import Any

from rules.errors import Refusal
from rules.text import clean
from rules.uploads.compressed import GZIP
from rules.uploads.encodings import decode
from rules.uploads.limits import MAX_BYTES, check_size

ZIP = b"PK\x03\x04"
TOO_DEEP = "That JSON is nested too deeply, or holds a huge number. Export it again."

_NOT_TEXT = {
    b"%PDF": "That is a PDF. Copy the text out of it, and send that.",
    b"\xd0\xcf\x11\xe0": "That is an old Office file, or one with a password. Save it as .xlsx or CSV, with none.",
    b"{\\rtf": "That is rich text. Save it as plain text.",
    b"\x89PNG": "That is a picture. Send the text itself.",
    b"\xff\xd8\xff": "That is a picture. Send the text itself.",
    GZIP: "That file is compressed. Unpack it, and send what is inside.",
    ZIP: "That is a workbook or an archive, and text is needed here. Send the text file itself.",
}
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19]")
_LINE_ENDS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_FENCED = re.compile(r"```[\w-]*\n(.*)\n```", re.DOTALL)


def read_text(data: bytes, limit: int = MAX_BYTES) -> str:
    check_size(len(data), limit)
    for signature, refusal in _NOT_TEXT.items():
        if data.startswith(signature):
            raise Refusal(refusal)
    text = decode(data)
    if len(_CONTROLS.findall(text)) > 4 + len(text) / 10:
        raise Refusal("That is not a text file. Save it as CSV or plain text.")
    if not (text := tidy(text)).strip():
        raise Refusal("That file is empty. Save or export it again.")
    return text


def tidy(text: str) -> str:
    """Text with line feeds alone, plain spaces, no control characters and no code fence around it."""
    text = _LINE_ENDS.sub("\n", _COLOURS.sub("", text)).replace("\xa0", " ").replace("\u202f", " ")
    text = clean(text)
    return fenced[1] if (fenced := _FENCED.fullmatch(text.strip())) else text


def read_json(text: str) -> Any:
    """For an upload within `MAX_BYTES`. Escapes can spell anything, so strings in the result still need `tidy`."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise broken_json(error.lineno, error.colno) from None
    except (RecursionError, ValueError):
        raise Refusal(TOO_DEEP) from None


def broken_json(line: int, column: int) -> Refusal:
    return Refusal(
        f"That JSON breaks at line {line}, column {column}. "
        "Look there for a stray comma, a comment or a missing quote, or export it again."
    )
