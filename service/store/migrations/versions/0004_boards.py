"""When to try again to attach a picture in a topic."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("topics", sa.Column("attach_from", sa.DateTime(), nullable=True))
