"""A real `heraut start` in a home of its own, and a practice forum in real time."""

import os
import subprocess
import sys
from contextlib import ExitStack
from datetime import timedelta

import httpx
import pytest
from bs4 import BeautifulSoup

from service.clock import LateClock
from service.practice.forum.app import serve
from service.practice.forum.board import Board
from tests.worker.world import PASSWORD

# The command of a built folder may stand in its place.
HERAUT = os.environ.get("HERAUT_PROGRAM", "").split() or [sys.executable, "-m", "service.cli"]


class Laptop:
    def __init__(self, home, stack):
        self.home, self._stack = home, stack
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "HERAUT_"))}
        self.environment = inherited | {"HOME": str(home), "LC_ALL": "C.UTF-8"}
        home.mkdir()

    @property
    def config(self):
        (file,) = self.home.rglob("heraut.toml")
        return file

    def start(self, *flags):
        """The process, and the link that it prints."""
        process = subprocess.Popen(
            [*HERAUT, "start", *map(str, flags or ["--no-browser"])],
            cwd=self.home,
            env=self.environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process, process.stdout.readline().strip()

    def enter(self, link=None):
        link = link or self.start()[1]
        root = link.partition("entree/")[0]
        client = httpx.Client(base_url=root, follow_redirects=True, timeout=90, trust_env=False)
        self._stack.enter_context(client).get(link)
        return client


def words(response, css="main"):
    return " ".join(
        " ".join(t.text for t in BeautifulSoup(response.text, "lxml").select(css)).split()
    )


def set_up(owner, board, name="Héraut"):
    account = {"lien": board.url, "nom": name, "mot-de-passe": PASSWORD}
    owner.post("/reglages/compte", data=account).raise_for_status()
    choices = {"section": "2", "vous": "Prévôt", "fuseau": "Europe/Paris", "intervalle": "0"}
    return owner.post("/reglages/choix", data=choices)


@pytest.fixture
def laptop(tmp_path):
    with ExitStack() as stack:
        yield Laptop(tmp_path / "Hélène d’Arc", stack)


@pytest.fixture
def board():
    board = Board(LateClock(timedelta()), flood_interval=0)
    board.add_member("Héraut", PASSWORD)
    board.ids = {name: board.add_member(name) for name in ("Prévôt", "Aliénor", "Gauvain")}
    board.sections[board.add_section("Les annonces")].allows_topics = False
    board.open_topic(board.add_section("La lice"), board.ids["Prévôt"], "Bienvenue", "Oyez")
    with serve(board) as board.url:
        yield board
