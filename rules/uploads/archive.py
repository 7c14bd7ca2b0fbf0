"""The files in a zip, which is measured before any is unpacked."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from rules.errors import Refusal
from rules.uploads.text import ZIP, tidy

MAX_FILES = 1000
MAX_CONTENTS = 5 * 2**20

_DOCUMENT_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}


@contextmanager
def opened(data: bytes, damaged: str) -> Iterator[ZipFile]:
    """Any failure inside the block is refused with the words `damaged`."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            parts = archive.infolist()
            if any(part.flag_bits & 1 for part in parts):
                raise Refusal("That zip has a password. Pack it again with none.")
            if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):  # others unpack unbounded
                raise Refusal("That zip is packed in an unusual way. Pack it again with the standard method, Deflate.")
            yield archive
    except Refusal:
        raise
    except Exception as error:  # a damaged file can fail anywhere in the zip, XML or workbook layers
        raise Refusal(damaged) from error


def read_part(archive: ZipFile, part: ZipInfo) -> bytes:
    """No more than the size that it declares is ever unpacked."""
    with archive.open(part) as stream:
        return stream.read(part.file_size + 1)


def is_archive(data: bytes) -> bool:
    """Whether it is a zip of files. A workbook or a document is a zip too, but not one of these."""
    if not data.startswith(ZIP):
        return False
    with opened(data, "That workbook or zip is damaged. Save it again.") as archive:
        return _DOCUMENT_PARTS.isdisjoint(archive.namelist())


def read_archive(data: bytes, suffixes: Collection[str]) -> list[tuple[PurePosixPath, bytes | None]]:
    """Each file by its path, with None for one of another type. What a system or an editor hides is left out."""
    with opened(data, "That zip is damaged. Pack it again.") as archive:
        paths = ((PurePosixPath(tidy(part.filename).replace("\\", "/")), part) for part in archive.infolist())
        files = [(path, part) for path, part in paths if not part.is_dir() and not _is_hidden(path)]
        if len(files) > MAX_FILES:
            raise Refusal(f"That zip holds more than {MAX_FILES:,} files. Pack only those that you need.")
        if sum(part.file_size for path, part in files if path.suffix.lower() in suffixes) > MAX_CONTENTS:
            raise Refusal(f"That zip unpacks to more than {MAX_CONTENTS // 2**20} MB. Pack fewer files.")
        files.sort(key=lambda file: file[0])
        return [(path, read_part(archive, part) if path.suffix.lower() in suffixes else None) for path, part in files]


def write_archive(name: str, data: bytes) -> bytes:
    out = BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return out.getvalue()


def _is_hidden(path: PurePosixPath) -> bool:
    return any(name.startswith((".", "__MACOSX", "~$")) and name != ".." for name in path.parts)
