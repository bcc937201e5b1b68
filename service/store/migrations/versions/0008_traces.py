"""What `export` plays a game again from, and whose posts `forget` keeps out."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("forums", sa.Column("forgotten", sa.JSON(), nullable=False, server_default="{}"))
    op.create_table(
        "traces",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("message_id", sa.Integer(), nullable=True),
        sa.Column("body", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_traces"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_traces_game_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["message_id"], ["messages.id"], name="fk_traces_message_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_traces_game_id_kind", "traces", ["game_id", "kind"])
    op.create_index("ix_traces_message_id", "traces", ["message_id"])
