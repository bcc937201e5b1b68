from contextlib import closing

import pytest

from service.store.database import Database
from tests.console.visit import Visit, dance, open_floor
from tests.worker.world import World


@pytest.fixture(scope="session")
def played_once(tmp_path_factory):
    with closing(Database(tmp_path_factory.mktemp("ball") / "heraut.db")) as db:
        yield dance(open_floor(World(db)))


@pytest.fixture
def ball(played_once, db):
    """Four rps wait for their marks, and nothing else is awaited."""
    return played_once.copy_to(db)


@pytest.fixture
def prevot(ball):
    return Visit(ball, "Prévôt")
