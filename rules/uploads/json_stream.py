"""Reads a large JSON document one value at a time, so that no shape of it can fill the memory."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from rules.errors import Refusal
from rules.uploads.encodings import UNCLEAR
from rules.uploads.text import TOO_DEEP, broken_json

MAX_VALUE_LENGTH = 2**21
"""Characters in one value that is read whole."""
MAX_VALUE_PIECES, MAX_PIECES = 200_000, 2_500_000
"""Commas and opening brackets, in one such value and in the document. Parsing costs by these."""

_CHUNK = 2**16
_MARGIN = 64
"""A number that ends this close to the end of the buffer may have been cut short."""
_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


class JsonStream:
    def __init__(self, text: TextIO) -> None:
        self._text = text
        self._buffer = ""
        self._at = 0
        self._ended = False
        self.pieces = 0
        """Commas and opening brackets read so far."""
        # Where the buffer starts in the file.
        self._line = 1
        self._column = 1

    def peek(self) -> str:
        """The next character that is not white space, or nothing at the end."""
        while True:
            space = _SPACE.match(self._buffer, self._at)
            self._at = space.end() if space else self._at
            if self._at < len(self._buffer) or self._ended:
                return self._buffer[self._at : self._at + 1]
            self._read_more()

    def value(self) -> Any:
        """The next value, whole."""
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                if self._ended:
                    raise self._broken(error.pos) from None
            except (RecursionError, ValueError):
                raise Refusal(TOO_DEEP) from None
            else:
                if self._ended or end + _MARGIN < len(self._buffer):
                    self._at = end
                    return value
            self._read_more()

    def keys(self) -> Iterator[str]:
        """The keys of the next object. Read each one's value before asking for another."""
        for _ in self._members("{", "}"):
            if self.peek() != '"':
                raise self._broken(self._at)
            key = self.value()
            self._expect(":")
            yield key

    def items(self) -> Iterator[Any]:
        """The values of the next list."""
        for _ in self._members("[", "]"):
            yield self.value()

    def finish(self) -> None:
        """Refuse anything after the document."""
        if self.peek():
            raise self._broken(self._at)

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self._at += 1
                yield
        self._expect(closing)

    def _expect(self, sign: str) -> None:
        if self.peek() != sign:
            raise self._broken(self._at)
        self._at += 1

    def _read_more(self) -> None:
        """Drop what has been parsed, and at least double what is left."""
        self._line, self._column = self._position(self._at)
        rest = self._buffer[self._at :]
        try:
            more = self._text.read(max(_CHUNK, len(rest)))
        except UnicodeError:
            raise Refusal(UNCLEAR) from None
        self._buffer = rest + more
        self._at = 0
        self._ended = not more
        self.pieces += _pieces(more)
        if len(rest) > MAX_VALUE_LENGTH or _pieces(self._buffer) > MAX_VALUE_PIECES:
            raise Refusal(f"What starts at line {self._line} of that JSON is too large, or broken. Export it again.")
        if self.pieces > MAX_PIECES:
            raise Refusal(f"That JSON holds more than {MAX_PIECES:,} values. Export it again.")

    def _position(self, at: int) -> tuple[int, int]:
        """The line and column in the file of a place in the buffer."""
        if lines := self._buffer.count("\n", 0, at):
            return self._line + lines, at - self._buffer.rindex("\n", 0, at)
        return self._line, self._column + at

    def _broken(self, at: int) -> Refusal:
        return broken_json(*self._position(at))


def _pieces(text: str) -> int:
    return text.count(",") + text.count("[") + text.count("{")
