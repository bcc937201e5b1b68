"""Dice tables, pages, seasons and sheets; and who left each game before his end."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_GAMES = sa.table("games", sa.column("id", sa.Integer), sa.column("record", sa.JSON))
_NOTICES = sa.table("notices", sa.column("game_id", sa.Integer), sa.column("body", sa.JSON))
_LEAVINGS = ("topic#forfeits", "topic#absent_twice", "topic#leaves", "topic#captain_leaves")


def upgrade() -> None:
    for column in (
        _flag("is_table"),
        sa.Column("watch", sa.JSON()),
        sa.Column("table_of", sa.Integer()),
        sa.Column("rules", sa.Text()),
        _flag("unranked"),
    ):
        op.add_column("games", column)
    _create(
        "pages",
        ("forum", "key"),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("section", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("reference", sa.Text(), nullable=False),
        sa.Column("topic", sa.Integer()),
        sa.Column("post", sa.Integer()),
        sa.Column("due_at", sa.DateTime()),
        sa.Column("attempts", sa.Integer(), nullable=False),
        _flag("queued"),
    )
    _create(
        "seasons",
        ("id",),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("scale", sa.JSON(), nullable=False),
        sa.Column("closed_at", sa.DateTime()),
    )
    _create(
        "sheets",
        ("forum", "member"),
        sa.Column("member", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("fixed", sa.JSON(), nullable=False),
        sa.Column("erased_at", sa.DateTime()),
    )
    _note_who_quit(op.get_bind())


def _flag(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _create(table: str, key: tuple[str, ...], *columns: sa.Column[Any]) -> None:
    op.create_table(
        table,
        sa.Column("forum", sa.Text(), nullable=False),
        *columns,
        sa.PrimaryKeyConstraint(*key, name=f"pk_{table}"),
        sa.ForeignKeyConstraint(["forum"], ["forums.name"], name=f"fk_{table}_forum"),
    )


def _note_who_quit(connection: sa.Connection) -> None:
    """States did not keep it, but it was announced."""
    cried: dict[int, set[str]] = {}
    for game, body in connection.execute(sa.select(_NOTICES)):
        if body["template"] in _LEAVINGS:
            data = body["data"]
            cried.setdefault(game, set()).update(data.get("names") or [data.get("name")])
    for game, names in cried.items():
        own = _GAMES.c.id == game
        record = connection.execute(sa.select(_GAMES.c.record).where(own)).scalar_one()
        record["state"]["quit"] = [
            seat["member"]
            for seat in record["state"]["seats"]
            if names & {seat["name"], seat["announced_as"], *seat["former_names"]} - {None}
        ]
        connection.execute(sa.update(_GAMES).where(own).values(record=record))
