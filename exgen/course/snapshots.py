"""A whole course in one zip file, and the recent ones kept in the user's data folder, out of `git clean`'s reach."""

import json
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from exgen.course.clock import now
from exgen.course.increments import extent, write_increment
from exgen.course.settings import FILE, bank_folders, read_settings
from exgen.course.store import Store
from exgen.errors import ExgenError
from exgen.home import data_folder

DATABASE = ".exgen/course.db"
INCREMENT = ".exgen/increment.db"  # in its place, in a snapshot named TIME+BASE, which adds to the snapshot BASE
WHOLE = 20_000_000  # bytes of database that are quickly copied
LATEST, DAYS, MILESTONES = 5, 7, 5  # how many are kept: the latest, a day's last, and those before a risky step
ROOM = 1_000_000_000  # bytes for them all, beyond which the oldest go too
PARTIAL = ".partial-"


def course_files(root: Path) -> Iterator[Path]:
    """What the instructor wrote. Sheets, keys and hand-ins are not among them."""
    banks = [bank for bank in bank_folders(root, read_settings(root)) if root in bank.parents]
    yield from (path for name in (FILE, ".gitignore") if (path := root / name).is_file())
    for folder in dict.fromkeys([root / "assignments", root / "problems", root / "templates", *banks]):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and not any(
                name.startswith((".", "__pycache__")) for name in path.relative_to(folder).parts
            ):
                yield path


def write_archive(root: Path, store: Store, file: Path, *, compress: bool = False) -> None:
    with TemporaryDirectory(prefix=PARTIAL, dir=file.parent) as scratch:
        store.copy_to(database := Path(scratch, "course.db"))
        _pack(root, database, DATABASE, file, compress=compress)


def _pack(root: Path, database: Path, name: str, file: Path, *, compress: bool = False, comment: str = "") -> None:
    """The file appears whole or not at all, and is private to its owner."""
    partial = database.with_suffix(".zip")
    partial.touch(0o600)
    with partial.open("wb") as stream:
        method = ZIP_DEFLATED if compress else ZIP_STORED
        with ZipFile(stream, "w", method, compresslevel=3, strict_timestamps=False) as archive:
            archive.comment = comment.encode()
            archive.write(database, name)
            for path in dict.fromkeys(course_files(root)):
                archive.write(path, path.relative_to(root).as_posix())
        os.fsync(stream.fileno())
    partial.replace(file)


def folder_for(root: Path) -> Path:
    return data_folder() / "snapshots" / f"{root.name[:40]}-{sha256(os.fsencode(root)).hexdigest()[:12]}"


def listed(root: Path) -> list[Path]:
    """A course's snapshots, newest first."""
    try:
        return sorted(folder_for(root).glob("*.zip"), reverse=True)
    except OSError:  # a server's account may have no home
        return []


def take(root: Path, store: Store, milestone: str = "") -> Path:
    folder = folder_for(root)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    stem = f"{now():%Y%m%d-%H%M%S.%f}"
    if milestone:
        write_archive(root, store, file := folder / f"{stem}_{milestone}.zip")
    else:
        with TemporaryDirectory(prefix=PARTIAL, dir=folder) as scratch:
            if base := _increment(root, store, database := Path(scratch, "increment.db")):
                _pack(root, database, INCREMENT, file := folder / f"{stem}+{base.name}")
            else:
                store.copy_to(database := Path(scratch, "course.db"))
                _pack(root, database, DATABASE, file := folder / f"{stem}.zip", comment=_extent(database))
    _prune(root)
    return file


def base_of(file: Path) -> Path:
    """The snapshot that this one adds to, or itself."""
    return file.with_name(file.name.rpartition("+")[2])


def _extent(database: Path) -> str:
    try:
        return json.dumps(extent(database))
    except sqlite3.Error as error:
        raise ExgenError(f"{database}: {error}.") from None


def _increment(root: Path, store: Store, file: Path) -> Path | None:
    """For a large course, write what the latest whole snapshot lacks, if that is little. Returns that snapshot."""
    base = next((base_of(each) for each in listed(root) if "_" not in each.name), None)
    if not (base and store.file and store.file.stat().st_size > WHOLE):
        return None
    try:
        with ZipFile(base) as archive:
            grew = write_increment(store.file, json.loads(archive.comment), file)
    except (OSError, BadZipFile, ValueError, sqlite3.Error):  # a whole one then replaces it, or explains what is wrong
        return None
    return base if grew and file.stat().st_size < max(WHOLE, base.stat().st_size / 50) else None


def _prune(root: Path) -> None:
    files = listed(root)
    milestones = [file for file in files if "_" in file.name]
    last_of_day = {file.name[:8]: file for file in reversed(files)}
    keep = {*files[:LATEST], *milestones[:MILESTONES], *list(last_of_day.values())[-DAYS:]}
    with suppress(OSError):  # another process may be pruning too
        room = ROOM
        for file in files:
            room -= file.stat().st_size if file in keep else 0
            if room < 0 and file not in (*files[:2], *milestones[:1]):
                keep.discard(file)
        for file in sorted(set(files) - keep - set(map(base_of, keep)), reverse=True):
            file.unlink()
        for scratch in folder_for(root).glob(f"{PARTIAL}*"):  # left by a process that was killed
            if scratch.stat().st_mtime < time.time() - 3600:
                shutil.rmtree(scratch)
