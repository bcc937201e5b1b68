"""Leaving no copy on the disk of what has been erased."""

import sqlite3
from contextlib import closing

from parsers.errors import Explained
from service.store.database import Database


def scour(db: Database) -> None:
    """SQLite keeps old rows in its free pages and in its write-ahead log, until they are reused."""
    if db.engine.dialect.name != "sqlite":
        return
    try:
        # The driver's own connection, since neither statement can run in a transaction.
        with closing(db.engine.raw_connection()) as connection:
            cursor = connection.cursor()
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            cause = "database is locked" if any(busy for busy, *_ in cursor.fetchall()) else None
    except sqlite3.Error as error:
        cause = str(error)
    if cause:
        raise Explained(
            f"The texts are erased, but the database's files may still hold copies ({cause}); "
            "run the command again.",
            f"Les textes sont effacés, mais les fichiers de la base peuvent en garder trace "
            f"({cause}) ; relancez la commande.",
        )
