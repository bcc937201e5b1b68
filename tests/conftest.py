import gc
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from service.store.database import Database
from tests.worker.world import World

# With every test module loaded, the collector's usual pace takes a tenth of the run.
gc.set_threshold(50_000)


@event.listens_for(Engine, "connect")
def skip_the_disk(connection, _):
    """No test cuts the power."""
    connection.execute("PRAGMA synchronous = OFF")


@pytest.fixture(scope="session")
def shared_database(tmp_path_factory):
    """Each engine compiles its SQL afresh, so that one for all is much quicker than one each."""
    file = tmp_path_factory.mktemp("herald") / "heraut.db"
    with closing(Database(file)) as database, closing(sqlite3.connect(":memory:")) as blank:
        with closing(sqlite3.connect(file)) as migrated:
            migrated.backup(blank)
        yield database, blank


@pytest.fixture
def db(shared_database):
    """Emptied, with none of the last test's templates beside it."""
    database, blank = shared_database
    database.close()
    shutil.rmtree(database.file.parent / "templates", ignore_errors=True)
    with closing(sqlite3.connect(database.file)) as connection:
        blank.backup(connection)
    return database


@pytest.fixture
def world(db):
    return World(db)
