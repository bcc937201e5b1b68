"""The account that each forum's name stands for."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("forums", sa.Column("account", sa.Text()))
