"""Which fête a game belongs to."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("fete", sa.Integer(), nullable=True))
    op.add_column(
        "games", sa.Column("unreported", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_index("ix_games_fete", "games", ["fete"])
