"""The tables as they are today. A change here needs a file in `migrations/versions` and the next `REVISION`."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, MetaData, PrimaryKeyConstraint, String, Table, Text

REVISION = "0002"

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

# A count that goes up whenever a score may have changed.
changed_scores = Table(
    "changed_scores",
    metadata,
    Column("assignment", Text, primary_key=True),
    Column("student", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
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

# An LMS that may launch the course by LTI.
lti_platforms = Table(
    "lti_platforms",
    metadata,
    Column("name", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("issuer", "client_id", "auth_url", "token_url", "keys_url")),
    Column("audience", Text, nullable=False),
    Column("private", Boolean, nullable=False),  # may be reached by plain HTTP, or at a private address
    Column("failures", Integer, nullable=False),  # in a row
    Column("due", Double, nullable=False),  # it is left in peace until then
    Column("trouble", Text, nullable=False),
    Index("lti_platforms_by_client", "issuer", "client_id", unique=True),
)

# What the course signs its messages to an LMS with.
lti_keys = Table(
    "lti_keys",
    metadata,
    Column("starts", Double, primary_key=True),
    Column("key", Text, nullable=False),
)

# What works once: an invitation that is yet to be used, or a launch that has been.
lti_tickets = Table(
    "lti_tickets",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("data", Text, nullable=False),
    Column("expires", Double, nullable=False, index=True),
)

# A course in an LMS. Only one that is `bound` gives access.
lti_contexts = Table(
    "lti_contexts",
    metadata,
    Column("code", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("platform", "issuer", "title", "asker")),
    Column("bound", Boolean, nullable=False),
    *(Column(name, Text, nullable=False) for name in ("members_url", "columns_url", "origins")),
    Column("due", Double, nullable=False),  # when its members and columns are next read
    Column("trouble", Text, nullable=False),
    Column("site", Text, nullable=False, server_default=""),  # the LMS's id for its installation
)

lti_members = Table(
    "lti_members",
    metadata,
    Column("context", Text, primary_key=True),
    Column("account", Text, primary_key=True),  # the LMS's id for the person
    Column("student", Text, index=True),  # null while it is in doubt who they are
    Column("active", Boolean, nullable=False),
    *(Column(name, Text, nullable=False) for name in ("person", "doubt", "suggested")),
)

# A column of an LMS's gradebook.
lti_columns = Table(
    "lti_columns",
    metadata,
    Column("url", Text, primary_key=True),
    Column("context", Text, nullable=False),
    Column("assignment", Text, nullable=False),
)

# One cell of such a column. It is unsent while `changed_scores` has a later revision.
lti_scores = Table(
    "lti_scores",
    metadata,
    Column("url", Text, primary_key=True),
    Column("account", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("held", Text, nullable=False),  # what the LMS last took
    Column("unsure", Boolean, nullable=False),  # it may have taken something else since
    Column("stamp", Double, nullable=False),  # of the last try
    Column("tried", Integer, nullable=False),  # the revision then
    Column("failures", Integer, nullable=False),
    Column("due", Double, nullable=False),
    Column("trouble", Text, nullable=False),
)

# These describe the world outside, which a restore does not turn back.
LTI_TABLES = (lti_platforms, lti_keys, lti_tickets, lti_contexts, lti_members, lti_columns, lti_scores)
