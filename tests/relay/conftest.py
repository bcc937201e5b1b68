from contextlib import closing

import pytest

from service.store.database import Database
from tests.console.visit import Visit
from tests.relay.hand import Relay


@pytest.fixture
def relay(db):
    relay = Relay(db)
    yield relay
    assert relay.wire.requests == []


@pytest.fixture(scope="session")
def dueled_once(tmp_path_factory):
    with closing(Database(tmp_path_factory.mktemp("relay") / "heraut.db")) as db:
        yield Relay(db).duel()


@pytest.fixture
def duel(dueled_once, relay):
    """Aliénor and Gauvain owe their orders, and every letter is out."""
    with (
        closing(dueled_once.db.engine.raw_connection()) as source,
        closing(relay.db.engine.raw_connection()) as target,
    ):
        source.driver_connection.backup(target.driver_connection)
    relay.wait(minutes=10)
    relay.ref, relay.visit = dueled_once.ref, Visit(relay, "Prévôt")
    return relay
