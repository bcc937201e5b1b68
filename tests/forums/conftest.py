"""A board in simulated time, served as an engine would, and a client on a watched line."""

import secrets
from datetime import UTC, datetime

import pytest

from parsers.pages.model import Theme
from service.clock import SimulatedClock
from service.forums.engines import connect
from service.forums.interface import Account
from service.practice.forum.board import Board
from tests.forums.line import PASSWORD, URL, Line
from tests.forums.site import stand_in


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
def engine():
    return "phpbb3"


@pytest.fixture
def site(engine, board):
    return stand_in(engine, board)


@pytest.fixture
def line(site):
    return Line(site.transport)


@pytest.fixture
def saved():
    """The session, as the worker would store it."""
    return {}


@pytest.fixture
def new_client(engine, clock, line, saved, herald):
    def save(session):
        saved.clear()
        saved.update(session)

    def new_client(username="Héraut", password=PASSWORD, **theme):
        account = Account(URL, username, password, dict(saved), save, Theme(**theme))
        return connect(engine, account, clock, line)

    return new_client


@pytest.fixture
def forum(new_client, line):
    """Logged in, with no request on record."""
    client = new_client()
    client.me()
    line.requests.clear()
    return client


@pytest.fixture
def brisk(board):
    """No flood interval, and short pages."""
    board.flood_interval, board.posts_per_page = 0, 3


@pytest.fixture
def reference():
    return f"réf-{secrets.token_hex(4)}"
