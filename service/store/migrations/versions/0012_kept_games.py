"""The games that a forum's organisers have made."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "kept_games",
        sa.Column("forum", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("document", sa.JSON(), nullable=False),
        sa.Column("removed", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.PrimaryKeyConstraint("forum", "name", name="pk_kept_games"),
        sa.ForeignKeyConstraint(["forum"], ["forums.name"], name="fk_kept_games_forum"),
    )
