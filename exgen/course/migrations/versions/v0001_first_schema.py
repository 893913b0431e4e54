"""The first schema. A new database is made whole from `exgen.course.schema`, so there is nothing to upgrade from."""

revision = "0001"
down_revision = None
