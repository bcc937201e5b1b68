"""What other engines need: dates to the minute, merged replies, two floods, lost mail.

And when the admin was last alerted.
"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("forums", sa.Column("next_pm_at", sa.DateTime(), nullable=True))
    op.add_column("forums", sa.Column("alerted_at", sa.DateTime(), nullable=True))
    op.add_column("games", _flag("mail_lost"))
    op.add_column("topics", _flag("may_merge"))
    op.add_column("posts", sa.Column("additions", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("messages", sa.Column("part", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("messages", sa.Column("latest", sa.DateTime(), nullable=True))
    op.add_column("letters", sa.Column("post", sa.Integer(), nullable=True))


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
