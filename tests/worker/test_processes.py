"""Real workers, signals and sockets. A forum keeps an answer back at the moment that matters."""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from datetime import timedelta
from threading import Event

import pytest
from sqlalchemy import select, update

from service.clock import LateClock
from service.practice.forum.app import create_app
from service.practice.forum.board import Board
from service.serving import LOOPBACK, listen, serving
from service.store.database import Database
from service.store.tables import Fate, ForumRow, LetterRow
from tests.store import places
from tests.worker.world import PASSWORD

pytestmark = [pytest.mark.long, pytest.mark.skipif(os.name == "nt", reason="no signals")]

HERAUT = [sys.executable, "-c", "from service.cli.main import main; main()"]
SERVE = ("serve", "--no-console", "--every", "1")
# Only a test that fails waits this long.
PATIENCE = 90


def until(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.05)


class Site:
    """A practice forum that can keep one answer back, once it has acted on the request."""

    def __init__(self, stack):
        self.board = Board(LateClock(timedelta()), flood_interval=0)
        self.herald = self.board.add_member("Héraut", PASSWORD)
        self.members, self.requests = [], 0
        self.stalled, self.resume, self._stalls_on = Event(), Event(), None
        self._app, listener = create_app(self.board), listen(LOOPBACK, 0)
        self.url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        stack.enter_context(serving(self._answer, listener))
        stack.callback(self.resume.set)

    def stall(self, method, query=""):
        self._stalls_on = method, query

    def ask_for_help(self):
        self.members.append(self.board.add_member(f"Curieux {len(self.members)}"))
        self.board.send_pm(self.members[-1], self.herald, "Un pli", "aide")

    def answers(self):
        return [len(self.board.pms_to(member)) for member in self.members]

    def _answer(self, environ, start_response):
        self.requests += 1
        answer = self._app(environ, start_response)
        method, query = self._stalls_on or (None, "")
        if environ["REQUEST_METHOD"] == method and query in environ["QUERY_STRING"]:
            self._stalls_on = None
            self.stalled.set()
            self.resume.wait(2 * PATIENCE)
        return answer


class Stage:
    def __init__(self, stack, place, folder):
        self._stack, self.place, self._folder = stack, place, folder
        self.db = stack.enter_context(closing(Database(place, folder)))
        self._config = f"database = '{places.address(place)}'\n"

    def site(self, name, *, askers=0, flood_interval=0):
        site = Site(self._stack)
        with self.db.writing() as tx:  # or their PMs would be the account's old mail
            tx.add(ForumRow(name=name, old_pms=[]))
        for _ in range(askers):
            site.ask_for_help()
        self._config += (
            f"[forums.{name}]\nengine = 'phpbb3'\nurl = '{site.url}'\nusername = 'Héraut'\n"
            f"password_env = 'PASSWORD'\nflood_interval = {flood_interval}\n"
        )
        (self._folder / "heraut.toml").write_text(self._config, encoding="utf-8")
        return site

    def start(self, *arguments):
        command = [*HERAUT, *arguments, "--config", self._folder / "heraut.toml"]
        env = os.environ | {"PASSWORD": PASSWORD, "LC_ALL": "C.UTF-8"}
        process = subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def fates(self):
        with self.db.reading() as tx:
            return tx.scalars(select(LetterRow.fate).order_by(LetterRow.id)).all()

    def skip_the_minute_of_doubt(self):
        def is_skipped():
            doubted = update(LetterRow).where(LetterRow.look_at.is_not(None))
            with self.db.writing() as tx:
                return tx.execute(doubted.values(look_at=LetterRow.written_at)).rowcount

        until(is_skipped)


def ending(process):
    return process.wait(PATIENCE), process.stderr.read()


@pytest.fixture
def stage(place, tmp_path):
    with ExitStack() as stack:
        yield Stage(stack, place, tmp_path)


def test_a_worker_killed_in_a_write_is_relieved_with_nothing_lost_or_doubled(stage):
    site = stage.site("comte", askers=2)
    site.stall("POST", "compose")
    first = stage.start(*SERVE)
    assert site.stalled.wait(PATIENCE)
    first.send_signal(signal.SIGSTOP)  # or, on a busy machine, it would tire of waiting
    requests, second = site.requests, stage.start(*SERVE)
    assert ending(stage.start("tick")) == (0, "")
    assert (site.requests, sum(site.answers())) == (requests, 1)

    first.send_signal(signal.SIGKILL)
    stage.skip_the_minute_of_doubt()
    until(lambda: stage.fates() == [Fate.SENT] * 2)
    second.terminate()
    assert (ending(second), site.answers()) == ((0, ""), [1, 1])


@pytest.mark.postgres
def test_a_worker_that_has_lost_its_lock_does_not_send_the_form_that_it_holds(stage):
    site = stage.site("comte", askers=1)
    site.stall("GET", "compose&u=")
    first = stage.start("tick")
    assert site.stalled.wait(PATIENCE)
    places.cut_connections(stage.place)
    stage.start(*SERVE)
    stage.skip_the_minute_of_doubt()
    until(lambda: stage.fates() == [Fate.SENT])

    site.resume.set()
    code, complaint = ending(first)
    assert (code, "lock" in complaint, site.answers()) == (1, True, [1])


@pytest.mark.parametrize("command", [("tick", "--budget", "3600"), (*SERVE, "--budget", "3600")])
def test_no_forum_waits_for_another_and_sigterm_waits_only_for_a_write(stage, command):
    dead = stage.site("morte")
    slow = stage.site("lente", askers=2, flood_interval=3000)
    writing = stage.site("vive", askers=2)
    dead.stall("GET")
    writing.stall("POST", "compose")
    worker = stage.start(*command)
    assert dead.stalled.wait(PATIENCE)
    assert writing.stalled.wait(PATIENCE)
    until(lambda: Fate.SENT in stage.fates())

    worker.terminate()
    until(lambda: (hold := stage.db.backend.try_hold("lente")) and not hold.release())
    writing.resume.set()
    assert ending(worker) == (0, "")
    assert stage.fates() == [Fate.SENT] * 2
    assert (slow.answers(), writing.answers()) == ([1, 0], [1, 0])
