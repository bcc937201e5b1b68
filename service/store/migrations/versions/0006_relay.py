"""Play by hand: members known by name, pasted posts, and the arbiter's confirmation."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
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
    op.add_column("games", sa.Column("confirmed_at", sa.DateTime(), nullable=True))
    op.add_column("posts", sa.Column("alias", sa.Integer(), nullable=True))
