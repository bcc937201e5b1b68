import pytest

from service.store.database import Database
from tests.worker.world import World


@pytest.fixture
def db(tmp_path):
    database = Database(tmp_path / "heraut.db")
    yield database
    database.close()


@pytest.fixture
def world(db):
    return World(db)
