"""A practice forum in simulated time, and a client whose line to it can be watched or cut."""

import secrets
from datetime import UTC, datetime

import httpx
import pytest

from service.clock import SimulatedClock
from service.forums.engines import connect
from service.forums.interface import Account
from service.practice.forum.app import create_app
from service.practice.forum.board import Board
from tests.forums.line import PASSWORD, URL, Line


@pytest.fixture
def clock():
    return SimulatedClock(datetime(2027, 3, 2, 20, 5, tzinfo=UTC))


@pytest.fixture
def board(clock):
    return Board(clock)


@pytest.fixture
def herald(board):
    return board.add_member("Héraut", PASSWORD)


@pytest.fixture
def player(board):
    return board.add_member("Aliénor")


@pytest.fixture
def section(board):
    return board.add_section("La lice")


@pytest.fixture
def topic(board, section, herald):
    return board.open_topic(section, herald, "Tournoi", "Oyez").topic


@pytest.fixture
def line(board):
    return Line(httpx.WSGITransport(create_app(board)))


@pytest.fixture
def saved():
    """The session, as the worker would store it."""
    return {}


@pytest.fixture
def new_client(clock, line, saved, herald):
    def save(session):
        saved.clear()
        saved.update(session)

    def new_client(username="Héraut", password=PASSWORD):
        return connect("phpbb3", Account(URL, username, password, dict(saved), save), clock, line)

    return new_client


@pytest.fixture
def forum(new_client, line):
    """Logged in, with no request on record."""
    client = new_client()
    client.me()
    line.requests.clear()
    return client


@pytest.fixture
def reference():
    return f"réf-{secrets.token_hex(4)}"
