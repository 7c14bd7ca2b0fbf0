"""The pictures that go with an export, and checking those that come with an import."""

import base64
import io
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.errors import Refusal
from rules.referee.core import pictures
from rules.referee.core.space import MEGABYTE
from rules.referee.core.store import Record, Transaction

MAX_PICTURES, MAX_PICTURES_BYTES = 1000, 5 * MEGABYTE
"""In one export. The rest of Discord's 10 MB is for records and the log."""
MAX_SIDE = 4096

_FORMATS = ("PNG", "JPEG", "WEBP")


@dataclass
class Album:
    """Pictures, within the limits of one export."""

    pictures: list[bytes] = field(default_factory=list)
    size: int = 0
    left_out: int = 0

    def add(self, data: bytes) -> None:
        if len(self.pictures) < MAX_PICTURES and self.size + len(data) <= MAX_PICTURES_BYTES:
            self.pictures.append(data)
            self.size += len(data)
        else:
            self.left_out += 1

    @classmethod
    def of(cls, transaction: Transaction, records: Iterable[Record]) -> "Album":
        """The pictures that these records name."""
        album = cls()
        for name in named_by(records):
            if data := transaction.picture(name):
                album.add(data)
        return album

    def zipped(self) -> bytes:
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for data in self.pictures:
                stem = pictures.name_of(data).removeprefix(pictures.PREFIX)
                archive.writestr(f"{stem}.{_format_of(data) or 'bin'}", data)
        return file.getvalue()


def named_by(records: Iterable[Record]) -> list[str]:
    return list(dict.fromkeys(name for record in records for name in sorted(pictures.named_in(record.body))))


def read_zipped(data: bytes) -> list[bytes]:
    """The pictures in a file that `Album.zipped` wrote. Anything else in it is passed over."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if each.file_size <= pictures.MAX_PICTURE_BYTES]
            if len(members) > 3 * MAX_PICTURES or sum(each.file_size for each in members) > 2 * MAX_PICTURES_BYTES:
                raise Refusal("That holds more than one file of pictures does. Send each as the export gave it.")
            unpacked = [archive.open(each).read(each.file_size) for each in members]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal("That file of pictures is damaged. Download it again.") from None
    return list(filter(_format_of, unpacked))


def written_pictures(album: Iterable[bytes]) -> list[str]:
    return [base64.b64encode(data).decode() for data in album]


def read_pictures(encoded: Iterable[object], exported: str = "campaign") -> list[bytes]:
    """Decode an export's pictures. Each is known by its content, so the file gives no names."""
    album = Album()
    for number, text in enumerate(encoded, 1):
        try:
            data = base64.b64decode(text, validate=True) if isinstance(text, str) else b""
        except ValueError:
            data = b""
        if not _format_of(data):
            kinds = f"a PNG, JPEG or WebP of at most {MAX_SIDE:,} pixels a side"
            raise Refusal(f"Picture {number} is not {kinds}. Export the {exported} again.")
        album.add(data)
        if album.left_out:
            limits = f"{MAX_PICTURES:,} pictures, of {MAX_PICTURES_BYTES // MEGABYTE} MB in all"
            raise Refusal(f"A {exported}'s file holds {limits}. Export the {exported} again.")
    return album.pictures


def _format_of(data: bytes) -> str | None:
    """The file ending for a picture of an allowed kind and size. Only its header is read."""
    from PIL import Image  # so that start-up does not wait for it

    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            return str(image.format).lower() if max(image.size) <= MAX_SIDE else None
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
