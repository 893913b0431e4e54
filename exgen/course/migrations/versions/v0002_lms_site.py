"""Which installation an LMS course is in. A course that is already known says so at its next launch."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("lti_contexts", Column("site", Text, nullable=False, server_default=""))
