"""Each game's history, from which the arbiter goes back."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "deeds",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("body", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_deeds"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_deeds_game_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_deeds_game_id", "deeds", ["game_id"])
