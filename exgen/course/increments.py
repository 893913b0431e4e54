"""What a SQLite database has gained since a copy of it was made, which is far less to write than a large course."""

import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from exgen.course import schema

# Nearly all of a course is in these. Their rows never change, so those added since a copy have higher row ids.
GROWING = [table.name for table in (schema.events, schema.instances, schema.problem_copies)]
_WATCHED = [*GROWING, schema.course.name, schema.alembic_version.name]

Extent = dict[str, list[int | str]]  # for each table, its last row's id and a digest of that row


def extent(database: Path) -> Extent:
    with closing(sqlite3.connect(database)) as connection:
        ends = {name: connection.execute(f'SELECT max(rowid) FROM "{name}"').fetchone()[0] or 0 for name in _WATCHED}
        return {name: [end, _digest(connection, "main", name, end)] for name, end in ends.items()}


def _digest(connection: sqlite3.Connection, database: str, table: str, row: int | str) -> str:
    restores = connection.execute(f"PRAGMA {database}.user_version").fetchone()  # a restore numbers the rows anew
    found = connection.execute(f'SELECT * FROM {database}."{table}" WHERE rowid = ?', [row]).fetchone()
    return sha256(repr((restores, found)).encode()).hexdigest()[:16]


def write_increment(live: Path, since: Extent, file: Path) -> bool:
    """Write the new rows, and the other tables whole. False if `live` did not grow from that copy."""
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("ATTACH ? AS live", [str(live)])
        connection.execute("BEGIN")
        if any(_digest(connection, "live", name, end) != digest for name, (end, digest) in since.items()):
            return False
        for name in schema.metadata.tables:
            new = f"WHERE rowid > {int(since[name][0])}" if name in GROWING else ""
            connection.execute(f'CREATE TABLE main."{name}" AS SELECT * FROM live."{name}" {new}')
        connection.execute("COMMIT")
    return True


def add_increment(copy: Path, file: Path) -> None:
    with closing(sqlite3.connect(copy)) as connection, connection:
        connection.execute("ATTACH ? AS later", [str(file)])
        for [name] in connection.execute("SELECT name FROM later.sqlite_master WHERE type = 'table'").fetchall():
            if name not in GROWING:
                connection.execute(f'DELETE FROM main."{name}"')
            connection.execute(f'INSERT INTO main."{name}" SELECT * FROM later."{name}"')
