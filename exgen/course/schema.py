"""The tables as they are today. A change here needs a file in `migrations/versions` and the next `REVISION`."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, MetaData, PrimaryKeyConstraint, String, Table, Text

REVISION = "0001"

metadata = MetaData()

# Alembic's own table, declared so that a new or current database never has to import Alembic.
alembic_version = Table(
    "alembic_version",
    metadata,
    Column("version_num", String(32), nullable=False),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)

course = Table(
    "course",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # always 1
    Column("secret", Text, nullable=False),
)

students = Table(
    "students",
    metadata,
    Column("id", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("name", "given", "family", "number", "login", "email", "lms_id")),
    Column("active", Boolean, nullable=False),
)

# Times are seconds since 1970, which both databases compare alike.
assignments = Table(
    "assignments",
    metadata,
    Column("name", Text, primary_key=True),
    Column("definition", Text, nullable=False),  # the last good reading of its file
    Column("released", Double),
    Column("extended_until", Double),  # the latest due time that any student has been given
)

problem_copies = Table(
    "problem_copies",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("files", Text, nullable=False),
)

# Rows are named by their content and never change.
instances = Table(
    "instances",
    metadata,
    Column("id", Text, primary_key=True),
    *(
        Column(name, Text, nullable=False)
        for name in (
            "assignment",
            "problem",
            "answer",
            "copy",
            "exgen",
            "seed",
            "params",
            "keys",
            "question",
            "solution",
        )
    ),
    Index("instances_by_answer", "assignment", "problem", "answer"),
)

# All that has happened to each student's or exam version's work, numbered from 0 and never changed. A writer takes the
# number after the last that it read, so the key refuses any decision that was made without knowing of another.
events = Table(
    "events",
    metadata,
    Column("assignment", Text, primary_key=True),
    Column("holder", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("data", Text, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("subject", Text, nullable=False, unique=True),  # one answer or one paper
    Column("assignment", Text, nullable=False),
    Column("data", Text, nullable=False),
    Column("settled", Text),  # how; null while it waits
)

# A score may differ from what an LMS holds while `revision` is ahead of `acknowledged`.
changed_scores = Table(
    "changed_scores",
    metadata,
    Column("assignment", Text, primary_key=True),
    Column("student", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("acknowledged", Integer, nullable=False),
)

# What signs a person in to the server. Only a hash of each is kept.
tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("holder", Text, nullable=False),
    Column("parent", Text, index=True),  # the one that it was got with, and ends with
    Column("created", Double, nullable=False),
    Column("expires", Double, index=True),
    Index("tokens_by_holder", "role", "holder"),
)
