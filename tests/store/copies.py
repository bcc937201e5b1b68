"""All the rows of a database, to put back later or in another, of either kind."""

from sqlalchemy import text

from service.store.tables import Table

_RECOUNT = "SELECT setval(pg_get_serial_sequence(:table, 'id'), :next, false)"


def take(db):
    with db.reading() as tx:
        return {
            table: [dict(row) for row in tx.execute(table.select()).mappings()]
            for table in Table.metadata.sorted_tables
        }


def restore(db, rows):
    """Ids go on from the highest, as if these rows were all that it ever had."""
    with db.engine.begin() as connection:
        for table in reversed(Table.metadata.sorted_tables):
            connection.execute(table.delete())
        if db.file:
            connection.execute(text("DELETE FROM sqlite_sequence"))
        for table in Table.metadata.sorted_tables:
            if own := rows.get(table, []):
                connection.execute(table.insert(), own)
            if not db.file and "id" in table.c:
                last = max((row["id"] for row in own), default=0)
                connection.execute(text(_RECOUNT), {"table": table.name, "next": last + 1})
