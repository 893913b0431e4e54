"""The course's database: SQLite or PostgreSQL through the same code."""

import secrets
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, Connection, Engine, MetaData, Table, create_engine, event, inspect, make_url, select, tuple_
from sqlalchemy.dialects import sqlite
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DatabaseError, DBAPIError, IntegrityError, OperationalError

from exgen.course import schema
from exgen.errors import ExgenError

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

MIGRATIONS = Path(__file__).with_name("migrations")
PATIENCE = 30.0  # seconds to wait for another writer

Write = Callable[[Connection], object]


class StoreError(ExgenError):
    """The database cannot be used just now. The transaction that met this changed nothing."""


class Unusable(StoreError):
    """The database is damaged, or of a newer exgen."""


class Conflict(Exception):
    """Another writer came first: read again, and decide again."""


@dataclass(slots=True)
class _Waiting:
    write: Write
    done: bool = False
    error: BaseException | None = None


class Store:
    def __init__(self, where: Path | str) -> None:
        """Connect to a SQLite file, or to PostgreSQL by URL."""
        self.file = where if isinstance(where, Path) else None
        self.url = URL.create("sqlite", database=str(where)) if isinstance(where, Path) else _postgres_url(where)
        self.name = str(self.file or self.url.set(query={}).render_as_string())
        self.engine = _engine(self.url)
        self.written = False
        # SQLite has one writer at a time, and a queue here is fairer than its polling.
        self._writer = threading.Lock() if self.file else nullcontext()
        self._leader = threading.Lock()
        self._queue: list[_Waiting] = []

    def insert(self, table: Table) -> "sqlite.Insert | postgresql.Insert":
        """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
        if self.file:
            return sqlite.insert(table)
        from sqlalchemy.dialects import postgresql

        return postgresql.insert(table)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection on which each statement sees all that was committed before it."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise self._explain(error) from error

    @contextmanager
    def writing(self, *, alone: bool = False) -> Iterator[Connection]:
        """One transaction, durable on leaving. One that reads first, or changes many rows, asks to be `alone`."""
        with self._writer, self.reading() as connection:
            try:
                lock = f"SELECT pg_advisory_xact_lock{'' if alone else '_shared'}(hashtext('exgen'))"
                connection.exec_driver_sql("BEGIN IMMEDIATE" if self.file else f"BEGIN; {lock}")
                yield connection
                connection.commit()
            except BaseException:
                if not connection.invalidated:
                    connection.connection.rollback()
                raise
        self.written = True

    def commit(self, write: Write) -> None:
        """Make `write` durable. Threads that arrive together share a transaction, and so one flush to disk."""
        mine = _Waiting(write)
        self._queue.append(mine)
        with self._leader:
            if not mine.done:
                batch = self._queue[:]
                del self._queue[: len(batch)]
                self._commit_together(batch)
        if mine.error:
            raise mine.error

    def _commit_together(self, batch: list[_Waiting]) -> None:
        try:
            with self.writing() as connection:
                for waiting in batch:
                    waiting.write(connection)
        except BaseException as error:
            if len(batch) > 1 and isinstance(error, Exception) and not isinstance(error, StoreError):
                half = len(batch) // 2  # the fault is one write's own, so the others still go in
                self._commit_together(batch[:half])
                self._commit_together(batch[half:])
                return
            for waiting in batch:
                waiting.error = error
        for waiting in batch:
            waiting.done = True

    def prepare(self, before_migrating: Callable[[], object] = lambda: None) -> None:
        """Create the tables, or bring them up to date."""
        with self.reading() as connection:
            revision = self._revision(connection)
        if revision == schema.REVISION:
            return
        if revision:
            before_migrating()
        with self.writing(alone=True) as connection:
            if self._revision(connection):  # asked again, since another process may have come first
                _migrate(connection)
            else:
                self._create(connection)
        self.written = False

    def _revision(self, connection: Connection) -> str | None:
        if not inspect(connection).has_table(schema.alembic_version.name):
            return None
        revision: str | None = connection.scalar(select(schema.alembic_version.c.version_num))
        if revision and revision > schema.REVISION:
            raise Unusable(f"{self.name} was written by a newer exgen, and is unchanged. Upgrade exgen to open it.")
        return revision

    def _create(self, connection: Connection) -> None:
        if clash := sorted(set(inspect(connection).get_table_names()) & set(schema.metadata.tables)):
            raise StoreError(f"{self.name} already has a table named {clash[0]}. Give each course its own database.")
        schema.metadata.create_all(connection, checkfirst=False)
        connection.execute(schema.alembic_version.insert(), {"version_num": schema.REVISION})
        connection.execute(schema.course.insert(), {"id": 1, "secret": secrets.token_hex(32)})

    def copy_to(self, file: Path) -> None:
        """Write everything as of one moment to a new SQLite file, while others go on working."""
        with self.reading() as source:
            if self.file:
                with closing(sqlite3.connect(file)) as target:
                    try:
                        source.connection.backup(target)
                    except sqlite3.Error as error:
                        raise self._explain(DatabaseError(None, None, error)) from None
                return
            source.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            with closing(Store(file)) as copy, copy.writing() as connection:
                _copy_schema_and_rows(source, connection)
            source.commit()

    def close(self) -> None:
        self.engine.dispose()

    def _explain(self, error: DBAPIError) -> BaseException:
        code = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None) or ""
        cause = str(error.orig).strip().partition("\n")[0]
        if code == "40P01" or (isinstance(error, IntegrityError) and "events" in cause):
            return Conflict(cause)
        if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "55P03")):
            return StoreError(f"{self.name} is locked by another program. Close it or let it finish, then try again.")
        if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return Unusable(f"{self.name} is damaged ({cause}). `exgen restore` brings back the latest snapshot.")
        if isinstance(error, OperationalError) or type(error) is DatabaseError or code in ("42501", "25006"):
            advice = (
                "the disk has room and the folder is writable" if self.file else "the database is up and open to you"
            )
            return StoreError(f"{self.name}: {cause}. Check that {advice}, then try again.")
        return error


def copy_rows(source: Connection, target: Connection, table: Table) -> None:
    """A page at a time by primary key, since a large course's instances do not fit in memory."""
    key = list(table.primary_key)
    if not key:
        if rows := [row._asdict() for row in source.execute(select(table))]:
            target.execute(table.insert(), rows)
        return
    first = page = select(table).order_by(*key).limit(2000)
    while rows := [row._asdict() for row in source.execute(page)]:
        target.execute(table.insert(), rows)
        page = first.where(tuple_(*key) > tuple(rows[-1][column.name] for column in key))


def _copy_schema_and_rows(source: Connection, target: Connection) -> None:
    """The tables as they are found, which before a migration is not as `schema` has them."""
    found = MetaData()

    @event.listens_for(found, "column_reflect")
    def make_portable(_inspector: object, _table: object, column: dict[str, Any]) -> None:
        column.update(type=column["type"].as_generic(), default=None)

    found.reflect(source)
    found.create_all(target)
    for table in found.sorted_tables:
        copy_rows(source, target, table)


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, schema.REVISION)


def _postgres_url(text: str) -> URL:
    try:
        url = make_url(text)
        if url.get_backend_name() in ("postgresql", "postgres"):
            return url.set(drivername="postgresql+psycopg")
    except (ArgumentError, ValueError):
        pass
    raise ExgenError("The database must be a URL such as postgresql://user@host/name. Leave it out to use SQLite.")


def _engine(url: URL) -> Engine:
    # Transactions are begun by hand, so that a read costs one statement and a write takes its lock at once.
    options: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "hide_parameters": True, "pool_use_lifo": True}
    if url.drivername != "sqlite":
        try:
            waiting = {} if "connect_timeout" in url.query else {"connect_timeout": 10}
            return create_engine(url, pool_size=10, max_overflow=5, connect_args=waiting, **options)
        except ImportError:
            raise ExgenError("PostgreSQL needs psycopg. Install exgen with its `postgres` extra.") from None
    engine = create_engine(url, pool_size=16, max_overflow=-1, connect_args={"timeout": PATIENCE}, **options)

    @event.listens_for(engine, "connect")
    def make_durable(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA fullfsync=ON")  # macOS otherwise stops at the drive's cache
        connection.execute("PRAGMA journal_mode=WAL").close()

    @event.listens_for(engine, "handle_error")
    def keep_the_connection(context: ExceptionContext) -> None:
        context.is_disconnect = False  # after Ctrl-C it must roll back; merely dropped, it could keep its lock

    return engine
