"""What it takes to recover from accidents, and to live with a board's theme and limits."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    for table, columns in _columns().items():
        for column in columns:
            op.add_column(table, column)
    # An account in use has had its inbox emptied: whatever is there now is new.
    op.execute("UPDATE forums SET old_pms = '[]' WHERE read_at IS NOT NULL OR herald IS NOT NULL")
    op.create_table(
        "strays",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("topic_id", sa.Integer(), nullable=False),
        sa.Column("post", sa.Integer(), nullable=False),
        sa.Column("reference", sa.Text(), nullable=False),
        sa.Column("time", sa.DateTime(), nullable=False),
        sa.Column("latest", sa.DateTime(), nullable=False),
        sa.Column("rolled", sa.Integer(), nullable=False),
        sa.Column("is_last", sa.Boolean(), nullable=False),
        sa.Column("settled", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.PrimaryKeyConstraint("id", name="pk_strays"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_strays_game_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["topic_id"], ["topics.id"], name="fk_strays_topic_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_strays_game_id", "strays", ["game_id"])
    op.create_index("ix_strays_reference", "strays", ["reference"])
    op.create_table(
        "forms",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("showing", sa.Text(), nullable=False),
        sa.Column("time", sa.DateTime(), nullable=False),
        sa.Column("location", sa.Text()),
        sa.PrimaryKeyConstraint("digest", name="pk_forms"),
    )
    op.create_index("ix_forms_showing", "forms", ["showing"])
    op.create_table(
        "pictures",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("attachment", sa.Integer(), nullable=False),
        sa.Column("author_id", sa.Integer()),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("media_type", sa.Text()),
        sa.Column("content", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("game_id", "attachment", name="pk_pictures"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_pictures_game_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_pictures_game_id", "pictures", ["game_id"])


def _columns() -> dict[str, list[sa.Column[Any]]]:
    return {
        "forums": [
            sa.Column("lag", sa.Double(), nullable=False, server_default="0"),
            sa.Column("lag_letter", sa.Integer(), nullable=False, server_default="0"),
            sa.Column("jump", sa.Double()),
            sa.Column("jump_at", sa.DateTime()),
            sa.Column("ticked_at", sa.DateTime()),
            sa.Column("old_pms", sa.JSON()),
            sa.Column("old_unread", sa.Integer(), nullable=False, server_default="0"),
            sa.Column("read_pms", sa.JSON(), nullable=False, server_default="{}"),
            sa.Column("learnt", sa.JSON(), nullable=False, server_default="{}"),
            sa.Column("newest_topic", sa.Integer(), nullable=False, server_default="0"),
        ],
        "games": [
            sa.Column("hold", sa.Text()),
            sa.Column("held_at", sa.DateTime()),
            sa.Column("tableau_at", sa.DateTime()),
            sa.Column("stale_since", sa.DateTime()),
            sa.Column("tableau_due", sa.DateTime()),
            sa.Column("vetted", sa.JSON(), nullable=False, server_default="[]"),
        ],
        "topics": [
            sa.Column("since", sa.DateTime()),
            sa.Column("ranks_seen", sa.JSON(), nullable=False, server_default="[]"),
            sa.Column("withdrawn", sa.JSON(), nullable=False, server_default="[]"),
        ],
        "messages": [sa.Column("undated", sa.Boolean(), nullable=False, server_default=sa.false())],
        "posts": [sa.Column("author_id", sa.Integer())],
        "letters": [
            sa.Column("missed_at_once", sa.Boolean(), nullable=False, server_default=sa.false())
        ],
        "notices": [sa.Column("queued_at", sa.DateTime()), sa.Column("asked_at", sa.DateTime())],
    }
