"""The files behind what is named on the command line: files, folders and an LMS's zip of submissions."""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from exgen.course import answer_file, tables

MAX_MEMBERS = 50_000
MAX_UNPACKED = 500_000_000
MAX_INNER_ZIP = 20_000_000
MAX_DEPTH = 2  # the LMS's zip, and a student's own inside it

JUNK = re.compile(r"(^|/)(__MACOSX/|\.[^./]|~\$|(Thumbs\.db|desktop\.ini)$)", re.IGNORECASE)
# Who handed a file in, as Canvas (by its own id) and Blackboard (by login) name the files in their zips.
CANVAS = re.compile(r"(?:^|/)[^_/\d]*_(?:LATE_)?(\d+)_(?:\d+_|text\.)")
BLACKBOARD = re.compile(r"_([^_/]+)_attempt_\d{4}(?:-\d\d){5}")
DAMAGED = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


@dataclass(frozen=True, slots=True)
class Upload:
    name: str  # its path, through any zip
    data: bytes = b""  # cut short just past the limit on its size
    fault: str = ""  # why it could not be opened
    named: bool = False  # staff named this very file, so it may speak for many students

    @property
    def sender(self) -> dict[str, str]:
        """What the LMS's name for the file says of the student who handed it in."""
        if found := BLACKBOARD.search(self.name):
            return {"login": found[1]}
        return {"lms_id": found[1]} if (found := CANVAS.search(self.name)) else {}


def uploads(paths: Iterable[Path]) -> Iterator[Upload]:
    """Every file, in order of name. One that cannot be opened comes with its fault, and stops nothing."""
    for path in paths:
        inside = (file for file in path.rglob("*") if not JUNK.search(file.relative_to(path).as_posix()))
        for file in sorted(inside, key=lambda file: _as_numbered(file.as_posix())) if path.is_dir() else [path]:
            name = file.as_posix()
            if file != path and (file.is_symlink() or not file.is_file()):
                if file.is_symlink():  # out of a student's archive, it could point at a key
                    yield Upload(name, fault="It is a link, not a file.")
                continue
            try:
                with file.open("rb") as stream:
                    yield from _opened(stream, name, 0, [MAX_UNPACKED], named=file == path)
            except OSError as error:
                yield Upload(name, fault=f"It cannot be opened: {error.strerror}.")


def _as_numbered(name: str) -> tuple[list[str], str]:
    """Puts a student's files in the order of their making.

    >>> sorted(["a (10).txt", "a (2).txt", "a.txt"], key=_as_numbered)
    ['a.txt', 'a (2).txt', 'a (10).txt']
    """
    stem = re.sub(r"(\.[a-zA-Z]+)+$", "", name)
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), stem).split("/"), name


def _opened(stream: IO[bytes], name: str, depth: int, budget: list[int], named: bool = False) -> Iterator[Upload]:
    data = stream.read((tables.MAX_BYTES if named else answer_file.MAX_BYTES) + 1)
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        budget[0] -= len(data)
        yield Upload(name, data, named=named)
        return
    if depth:
        stream = io.BytesIO(data + stream.read(MAX_INNER_ZIP))
        budget[0] -= len(stream.getbuffer())
    try:
        archive = zipfile.ZipFile(stream)
    except DAMAGED:
        yield Upload(name, data, "It is a zip that is damaged, incomplete or too large.")
        return
    with archive:
        members = {member.filename.replace("\\", "/"): member for member in archive.infolist() if not member.is_dir()}
        if {"[Content_Types].xml", "mimetype", "Index/Document.iwa", "xl/workbook.xml"} & members.keys():
            yield Upload(name, data, named=named)  # a document or a workbook
        elif depth >= MAX_DEPTH:
            yield Upload(name, data, "It is a zip inside a zip inside a zip.")
        elif len(members) > (MAX_MEMBERS if depth == 0 else 100):
            yield Upload(name, data, f"It is a zip of too many files ({len(members):,}).")
        else:
            yield from _members(archive, members, name, depth, budget)


def _members(
    archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo], name: str, depth: int, budget: list[int]
) -> Iterator[Upload]:
    # Blackboard adds a receipt beside each attempt's files, and Brightspace an index of everything.
    receipts = {
        f"{path[: found.end()]}.txt"
        for path in members
        if (found := BLACKBOARD.search(path)) and path[found.end() :] != ".txt"
    }
    for path in sorted(members, key=_as_numbered):
        if JUNK.search(path) or path in receipts or (depth == 0 and path == "index.html"):
            continue
        inner = f"{name}/{PurePosixPath(path)}"
        if budget[0] < 0:
            yield Upload(
                inner, fault=f"Its zip unpacks to over {MAX_UNPACKED // 10**6} MB. Unpack it and grade the folder."
            )
            continue
        try:
            with archive.open(members[path]) as stream:
                yield from _opened(stream, inner, depth + 1, budget)
        except DAMAGED:
            yield Upload(inner, fault="It is damaged in its zip, or needs a password.")
