"""Bringing back a backup or a snapshot, also under a running server."""

import secrets
import shutil
import sqlite3
import zlib
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import BadZipFile, ZipFile

from sqlalchemy import Connection, func, select

from exgen.course import schema, snapshots
from exgen.course.clock import now
from exgen.course.folder import database_of, open_store
from exgen.course.increments import add_increment
from exgen.course.settings import FILE, Settings
from exgen.course.store import Store, Unusable, copy_rows
from exgen.errors import ExgenError
from exgen.problems.files import read_text
from exgen.problems.yamlfile import read_yaml
from exgen.saving import save


@dataclass(frozen=True, slots=True)
class Restored:
    students: int
    written: tuple[str, ...]
    kept: tuple[str, ...]  # files that differ from the backup's
    undo: Path | None  # where what was replaced has gone


def restore(root: Path, file: Path, *, overwrite: bool = False, any_course: bool = False) -> Restored:
    """Replace the database, and bring back files that are missing or, with `overwrite`, changed."""
    with TemporaryDirectory(prefix="exgen-restore-") as scratch:
        unpacked = Path(scratch)
        _unpack(file, unpacked)
        with closing(Store(unpacked / snapshots.DATABASE)) as backup:
            try:
                if not (unpacked / snapshots.DATABASE).stat().st_size:  # which SQLite takes for a new database
                    raise Unusable
                backup.prepare()
            except Unusable:
                raise ExgenError(f"The database in {file} is damaged, or was written by a newer exgen.") from None
            theirs = {path.relative_to(unpacked) for path in unpacked.rglob("*") if path.is_file()}
            names = sorted(name for name in theirs if name.parts[0] != ".exgen")
            missing = [name for name in names if not (root / name).exists()]
            differ = [n for n in names if n not in missing and (root / n).read_bytes() != (unpacked / n).read_bytes()]
            settings = root if (root / FILE).exists() else unpacked
            where = database_of(root, read_yaml(read_text(settings / FILE), str(root / FILE), Settings)[0])
            root.mkdir(parents=True, exist_ok=True)
            count, undo = _replace_database(root, where, backup, any_course)
        for name in (written := missing + differ * overwrite):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            if name in differ and undo is None:
                (root / name).replace(root / f"{name}.replaced")
            save(root / name, (unpacked / name).read_bytes())
    kept = () if overwrite else tuple(name.as_posix() for name in differ)
    return Restored(count, tuple(name.as_posix() for name in written), kept, undo)


def _unpack(file: Path, folder: Path) -> None:
    try:
        with ZipFile(file) as archive:
            names, base = set(archive.namelist()), snapshots.base_of(file)
            if snapshots.INCREMENT in names and (base == file or not base.exists()):
                raise ExgenError(f"{file} holds only changes. It needs its own name, and the snapshot that it adds to.")
            if FILE not in names or names.isdisjoint((snapshots.DATABASE, snapshots.INCREMENT)):
                raise BadZipFile
            if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(folder).free:
                raise ExgenError(f"There is not enough room in {folder.parent} to unpack {file}.")
            archive.extractall(folder)
        if snapshots.INCREMENT in names:
            with ZipFile(base) as archive:
                archive.extract(snapshots.DATABASE, folder)
            add_increment(folder / snapshots.DATABASE, folder / snapshots.INCREMENT)
    except (BadZipFile, EOFError, zlib.error, NotImplementedError, RuntimeError, KeyError, sqlite3.Error):
        raise ExgenError(f"{file} is not a whole backup made by `exgen backup`. Nothing was changed.") from None
    except OSError as error:
        error.filename = error.filename or str(folder.parent)
        raise


def _replace_database(root: Path, where: Path | str, backup: Store, any_course: bool) -> tuple[int, Path | None]:
    undo = None
    store = open_store(where)
    try:
        try:
            store.prepare(before_migrating=lambda: snapshots.take(root, store, "before-migration"))
            with store.reading() as live, backup.reading() as source:
                in_use = any(live.scalar(select(table).limit(1)) for table in (schema.students, schema.events))
                another = live.scalar(select(schema.course.c.secret)) != source.scalar(select(schema.course.c.secret))
            if in_use and another and not any_course:
                raise ExgenError(
                    "That is a backup of another course or term, and this one has students or work of its own. "
                    "Restore it in an empty folder, or add --replace-course."
                )
            if in_use and (root / FILE).exists():
                undo = snapshots.take(root, store, "before-restore")
            return _copy_in(backup, store, same_course=not another), undo
        except Unusable:
            if store.file is None:
                raise
            store.close()
            undo = store.file.with_name(f"unusable-{now():%Y%m%d-%H%M%S}.db")
            for suffix in ("-wal", "-shm", ""):
                if (path := Path(f"{store.file}{suffix}")).exists():
                    path.replace(f"{undo}{suffix}")
            store = open_store(where)
            store.prepare()
            return _copy_in(backup, store, same_course=False), undo
    finally:
        store.close()


def _copy_in(backup: Store, store: Store, *, same_course: bool) -> int:
    """One transaction, so that a server sees the old course or the restored one and nothing between."""
    # Turning back the course must not revive a token that was revoked, nor forget what an LMS has been told.
    kept = [schema.alembic_version, *((schema.tokens, *schema.LTI_TABLES) if same_course else ())]
    tables = [table for table in schema.metadata.sorted_tables if table not in kept]
    with backup.reading() as source, store.writing(alone=True) as target:
        if store.file:  # so that no later snapshot adds to an earlier one
            target.exec_driver_sql(f"PRAGMA user_version = {secrets.randbits(31)}")
        else:
            names = ", ".join(map(target.dialect.identifier_preparer.format_table, tables))
            target.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
        scores = [row._asdict() for row in target.execute(select(schema.changed_scores))]
        for table in reversed(tables):
            target.execute(table.delete())
        for table in tables:
            copy_rows(source, target, table)
            if not store.file and (serial := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, serial.name)
                target.execute(select(func.setval(sequence, func.coalesce(func.max(serial), 0) + 1, False)))
        _resend_scores(store, target, scores)
        if not same_course:
            target.execute(schema.lti_scores.update().values(unsure=True))
            # This may be a mere copy, whose scores are older than those that the LMS has from the course in use.
            why = "Nothing is sent from a restored course until `exgen lti send` says that it is the one in use."
            target.execute(schema.lti_platforms.update().values(due=2.0**53, trouble=why))
        return target.execute(select(func.count()).select_from(schema.students)).scalar_one()


def _resend_scores(store: Store, connection: Connection, before: list[dict[str, Any]]) -> None:
    """An LMS may hold any score from before the restore, so all count as changed, beyond every revision yet seen."""
    table = schema.changed_scores
    if before:
        connection.execute(store.insert(table).on_conflict_do_nothing(), before)
    highest = max((row["revision"] for row in before), default=0)
    connection.execute(table.update().values(revision=table.c.revision + highest + 1))
