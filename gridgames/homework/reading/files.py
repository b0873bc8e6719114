"""What was handed in, with its zips opened."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

LONGEST_NAME = 255
_DEEPEST = 2  # a class's zip may hold each student's zip
_ENTRIES_EACH = 20  # folders and hidden files do not count as files, but they cost memory
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
_DAMAGE = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error)


class File(NamedTuple):
    name: str
    data: bytes = b""
    problem: str | None = None  # why it could not be read


class TooMuch(Exception):
    """The message names the limit."""


@dataclass
class Allowance:
    """Counts files and their unpacked bytes, and raises TooMuch before either limit is passed."""

    most_files: int
    most_bytes: int
    files: int = 0
    size: int = 0

    def count_file(self) -> None:
        self.files += 1
        if self.files > self.most_files:
            raise self.too_many()

    def read(self, stream: IO[bytes]) -> bytes:
        data = stream.read(self.most_bytes - self.size + 1)
        self.size += len(data)
        if self.size > self.most_bytes:
            raise TooMuch(f"it comes to more than {self.most_bytes // 2**20} MB, unpacked")
        return data

    def too_many(self) -> TooMuch:
        return TooMuch(f"it holds more than {self.most_files:,} files")


def files_in(name: str, stream: IO[bytes], allowance: Allowance, depth: int = 0) -> Iterator[File]:
    """The file itself, or what is in it if it is a zip."""
    data = allowance.read(stream)
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        allowance.count_file()
        yield File(name, data)
        return
    if depth == 0:
        allowance.size -= len(data)  # what it unpacks to is counted instead
    # ZipFile lists every entry as it opens, so they are counted before that.
    if data.count(b"PK\x01\x02") > allowance.most_files * _ENTRIES_EACH:
        raise allowance.too_many()
    try:
        archive = ZipFile(BytesIO(data))
    except _DAMAGE:
        yield _refused(name, "This zip is damaged.", allowance)
        return
    entries = [it for it in archive.infolist() if not is_clutter(it.filename)]
    if _OFFICE_PARTS.intersection(archive.namelist()):
        allowance.count_file()
        yield File(name, data[:4])
    elif depth == _DEEPEST:
        yield _refused(name, "This zip is inside two others. Unpack it first.", allowance)
    elif not entries:
        yield _refused(name, "This zip is empty.", allowance)
    else:
        for entry in sorted(entries, key=lambda it: it.filename):
            path = f"{name}/{entry.filename[-LONGEST_NAME:]}"
            yield from _unpacked(path, archive, entry, allowance, depth + 1)


def is_clutter(path: str) -> bool:
    """A folder, or what an operating system or an editor leaves behind."""
    parts = [part for part in path.split("/") if part not in (".", "..")]
    is_hidden = any(part.startswith((".", "__MACOSX", "__pycache__")) for part in parts)
    return is_hidden or not parts or parts[-1] in ("", "Thumbs.db", "desktop.ini")


def _unpacked(
    name: str, archive: ZipFile, entry: ZipInfo, allowance: Allowance, depth: int
) -> Iterator[File]:
    if entry.flag_bits & 1:
        yield _refused(name, "This file is locked with a password.", allowance)
    elif entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        # zipfile unpacks the other kinds with no bound on memory, however little is asked for.
        yield _refused(name, "This file is packed in an unusual way. Unpack it first.", allowance)
    else:
        try:
            with archive.open(entry) as stream:
                yield from files_in(name, stream, allowance, depth)
        except _DAMAGE:
            allowance.size += min(entry.file_size, allowance.most_bytes - allowance.size)
            yield _refused(name, "This file is damaged inside its zip.", allowance)


def _refused(name: str, problem: str, allowance: Allowance) -> File:
    allowance.count_file()
    return File(name, problem=problem)
