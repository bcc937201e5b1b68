"""The tables as release 0.1.0 stored them."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "forums",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("session", sa.JSON(), nullable=False),
        sa.Column("herald", sa.Integer(), nullable=True),
        sa.Column("organisers", sa.JSON(), nullable=False),
        sa.Column("refused", sa.Text(), nullable=True),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("retry_at", sa.DateTime(), nullable=True),
        sa.Column("next_write_at", sa.DateTime(), nullable=True),
        sa.Column("read_at", sa.DateTime(), nullable=True),
        sa.Column("inbox_read_at", sa.DateTime(), nullable=True),
        sa.Column("skew", sa.Double(), nullable=False),
        sa.Column("next_pm_at", sa.DateTime(), nullable=True),
        sa.Column("alerted_at", sa.DateTime(), nullable=True),
        sa.Column("forgotten", sa.JSON(), nullable=False, server_default="{}"),
        sa.PrimaryKeyConstraint("name", name="pk_forums"),
    )
    op.create_table(
        "drafts",
        sa.Column("forum", sa.Text(), nullable=False),
        sa.Column("organiser", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("fields", sa.JSON(), nullable=False),
        sa.Column("previewed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["forum"], ["forums.name"], name="fk_drafts_forum"),
        sa.PrimaryKeyConstraint("forum", "organiser", name="pk_drafts"),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("forum", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("speech", sa.Text(), nullable=False),
        sa.Column("opened_at", sa.DateTime(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("record_version", sa.Integer(), nullable=False),
        sa.Column("record", sa.JSON(), nullable=False),
        sa.Column("summary", sa.JSON(), nullable=False),
        sa.Column("last_event_at", sa.DateTime(), nullable=False),
        sa.Column("phase_since", sa.DateTime(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=True),
        sa.Column("nudge_at", sa.DateTime(), nullable=True),
        sa.Column("finished_at", sa.DateTime(), nullable=True),
        sa.Column("blocked_since", sa.DateTime(), nullable=True),
        sa.Column("tableau_post", sa.Integer(), nullable=True),
        sa.Column("tableau_digest", sa.Text(), nullable=True),
        sa.Column("tableau_stale", sa.Boolean(), nullable=False),
        sa.Column("fete", sa.Integer(), nullable=True),
        sa.Column("unreported", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("mail_lost", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("confirmed_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["forum"], ["forums.name"], name="fk_games_forum"),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "rolls",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("faces", sa.Integer(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_rolls_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", "number", name="pk_rolls"),
    )
    op.create_index("ix_rolls_game_id", "rolls", ["game_id"], unique=False)
    op.create_table(
        "topics",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("backstage", sa.Boolean(), nullable=False),
        sa.Column("section", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=True),
        sa.Column("last_post", sa.Integer(), nullable=True),
        sa.Column("replies", sa.Integer(), nullable=True),
        sa.Column("reread_at", sa.DateTime(), nullable=True),
        sa.Column("attach_from", sa.DateTime(), nullable=True),
        sa.Column("may_merge", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_topics_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_topics"),
    )
    op.create_index("ix_topics_game_id", "topics", ["game_id"], unique=False)
    op.create_table(
        "troubles",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("forum", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("english", sa.Text(), nullable=False),
        sa.Column("french", sa.Text(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("stops_clocks", sa.Boolean(), nullable=False),
        sa.Column("told", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["forum"], ["forums.name"], name="fk_troubles_forum"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_troubles_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_troubles"),
        sa.UniqueConstraint("forum", "key", "game_id", name="uq_troubles_forum_key_game_id"),
    )
    op.create_index("ix_troubles_game_id", "troubles", ["game_id"], unique=False)
    op.create_table(
        "letters",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("forum", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.Column("topic_id", sa.Integer(), nullable=True),
        sa.Column("member", sa.Integer(), nullable=True),
        sa.Column("reference", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("is_tableau", sa.Boolean(), nullable=False),
        sa.Column("announces", sa.JSON(), nullable=False),
        sa.Column("fate", sa.Text(), nullable=False),
        sa.Column("written_at", sa.DateTime(), nullable=False),
        sa.Column("seen_from", sa.DateTime(), nullable=True),
        sa.Column("sent_at", sa.DateTime(), nullable=True),
        sa.Column("untold", sa.Boolean(), nullable=False),
        sa.Column("look_at", sa.DateTime(), nullable=True),
        sa.Column("failed_looks", sa.Integer(), nullable=False),
        sa.Column("post", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["forum"], ["forums.name"], name="fk_letters_forum"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_letters_game_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["topic_id"], ["topics.id"], name="fk_letters_topic_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_letters"),
        sa.UniqueConstraint("reference", name="uq_letters_reference"),
    )
    op.create_index("ix_letters_fate", "letters", ["fate"], unique=False)
    op.create_index("ix_letters_game_id", "letters", ["game_id"], unique=False)
    op.create_index("ix_letters_untold", "letters", ["untold"], unique=False)
    op.create_table(
        "messages",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("forum", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("topic_id", sa.Integer(), nullable=True),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.Column("author_id", sa.Integer(), nullable=True),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("time", sa.DateTime(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=True),
        sa.Column("images", sa.JSON(), nullable=False, server_default="[]"),
        sa.Column("part", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("latest", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["forum"], ["forums.name"], name="fk_messages_forum"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_messages_game_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["topic_id"], ["topics.id"], name="fk_messages_topic_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_messages"),
    )
    op.create_index("ix_messages_forum_outcome", "messages", ["forum", "outcome"], unique=False)
    op.create_index(
        "ix_messages_forum_source_number", "messages", ["forum", "source", "number"], unique=False
    )
    op.create_index("ix_messages_game_id", "messages", ["game_id"], unique=False)
    op.create_table(
        "posts",
        sa.Column("topic_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=True),
        sa.Column("posted_at", sa.DateTime(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("reference", sa.Text(), nullable=True),
        sa.Column("queued", sa.Boolean(), nullable=False),
        sa.Column("hidden_at", sa.DateTime(), nullable=True),
        sa.Column("additions", sa.JSON(), nullable=False, server_default="[]"),
        sa.Column("alias", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["topic_id"], ["topics.id"], name="fk_posts_topic_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("topic_id", "number", name="pk_posts"),
    )
    op.create_index("ix_posts_reference", "posts", ["reference"], unique=False)
    op.create_index("ix_posts_topic_id_rank", "posts", ["topic_id", "rank"], unique=False)
    op.create_table(
        "notices",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("forum", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.Column("topic_id", sa.Integer(), nullable=True),
        sa.Column("member", sa.Integer(), nullable=True),
        sa.Column("priority", sa.Integer(), nullable=False),
        sa.Column("wait", sa.Text(), nullable=True),
        sa.Column("slot", sa.Text(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("body", sa.JSON(), nullable=False),
        sa.Column("letter_id", sa.Integer(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("not_before", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["forum"], ["forums.name"], name="fk_notices_forum"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_notices_game_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["letter_id"], ["letters.id"], name="fk_notices_letter_id", ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["topic_id"], ["topics.id"], name="fk_notices_topic_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_notices"),
    )
    op.create_index("ix_notices_game_id", "notices", ["game_id"], unique=False)
    op.create_index("ix_notices_letter_id_forum", "notices", ["letter_id", "forum"], unique=False)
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
    op.create_index("ix_games_fete", "games", ["fete"])
    op.create_table(
        "members",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("forum", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["forum"], ["forums.name"], name="fk_members_forum"),
        sa.PrimaryKeyConstraint("id", name="pk_members"),
        sa.UniqueConstraint("forum", "number", name="uq_members_forum_number"),
    )
    op.create_table(
        "rations",
        sa.Column("forum", sa.Text(), nullable=False),
        sa.Column("member", sa.Integer(), nullable=False),
        sa.Column("hour_since", sa.DateTime(), nullable=False),
        sa.Column("posts", sa.Integer(), nullable=False),
        sa.Column("pms", sa.Integer(), nullable=False),
        sa.Column("fruitless", sa.Integer(), nullable=False),
        sa.Column("last_at", sa.DateTime(), nullable=False),
        sa.Column("answered", sa.Boolean(), nullable=False),
        sa.Column("warned_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["forum"], ["forums.name"], name="fk_rations_forum"),
        sa.PrimaryKeyConstraint("forum", "member", name="pk_rations"),
    )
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
