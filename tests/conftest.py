import gc
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from service.store.database import Database
from tests.store import copies, places
from tests.worker.world import World

# With every test module loaded, the collector's usual pace takes a tenth of the run.
gc.set_threshold(50_000)


def pytest_configure(config):
    config.addinivalue_line("markers", "long: left to `make test-long`")
    config.addinivalue_line("markers", "sqlite: only without HERAUT_TEST_DATABASE")
    config.addinivalue_line("markers", "postgres: only with HERAUT_TEST_DATABASE")


def pytest_collection_modifyitems(config, items):
    other = "sqlite" if places.SERVER else "postgres"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]


@event.listens_for(Engine, "connect")
def skip_the_disk(connection, _):
    """No test cuts the power."""
    if isinstance(connection, sqlite3.Connection):
        connection.execute("PRAGMA synchronous = OFF")


@pytest.fixture(scope="session")
def shared_database(tmp_path_factory):
    """Each engine compiles its SQL afresh, so that one for all is much quicker than one each."""
    folder = tmp_path_factory.mktemp("herald")
    with places.empty(folder) as place, closing(Database(place, folder)) as database:
        yield database


@pytest.fixture
def db(shared_database):
    """Emptied, with none of the last test's templates beside it."""
    shutil.rmtree(shared_database.folder / "templates", ignore_errors=True)
    copies.restore(shared_database, {})
    return shared_database


@pytest.fixture
def place(tmp_path):
    """For a database of the test's own."""
    with places.empty(tmp_path) as place:
        yield place


@pytest.fixture
def world(db):
    return World(db)


@pytest.fixture(scope="session")
def opened_duel(tmp_path_factory):
    with closing(Database(tmp_path_factory.mktemp("duel") / "heraut.db")) as db:
        world = World(db)
        world.duel()
        yield world


@pytest.fixture
def duel(opened_duel, db):
    """A world just after `duel()`."""
    return opened_duel.copy_to(db)
