"""Images of posts, the journal, console logins, and the forums' word lists."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("messages", sa.Column("images", sa.JSON(), nullable=False, server_default="[]"))
    op.create_table(
        "entries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("time", sa.DateTime(), nullable=False),
        sa.Column("message_id", sa.Integer(), nullable=True),
        sa.Column("ended", sa.JSON(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("notices", sa.JSON(), nullable=False),
        sa.Column("rolls", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_entries_game_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["message_id"], ["messages.id"], name="fk_entries_message_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_entries"),
    )
    op.create_index("ix_entries_game_id", "entries", ["game_id"])
    op.execute(
        "INSERT INTO entries (game_id, time, message_id, ended, version, notices, rolls) "
        "SELECT game_id, time, id, '[]', 1, '[]', '[]' FROM messages "
        "WHERE game_id IS NOT NULL AND outcome IS NOT NULL ORDER BY time, id"
    )
    op.create_table(
        "passes",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("is_link", sa.Boolean(), nullable=False),
        sa.Column("forum", sa.Text(), nullable=False),
        sa.Column("member", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["forum"], ["forums.name"], name="fk_passes_forum"),
        sa.PrimaryKeyConstraint("digest", name="pk_passes"),
    )
    op.create_table(
        "word_lists",
        sa.Column("forum", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("words", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["forum"], ["forums.name"], name="fk_word_lists_forum"),
        sa.PrimaryKeyConstraint("forum", "kind", name="pk_word_lists"),
    )
