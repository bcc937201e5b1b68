"""What runs behind the door: the herald and its console once they are set up, and the demo."""

import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import RLock
from wsgiref.types import WSGIApplication

from flask import Flask, Response, request

from parsers.errors import Explained
from service import logs
from service.clock import SystemClock
from service.config import ConsoleConfig, ForumConfig, read_config
from service.console.app import create_app, serve
from service.doctor.examination import Request, examine
from service.doctor.findings import Finding
from service.language import complain
from service.running import schedule
from service.running.live_demo import LiveDemo, live_demo
from service.running.upkeep import Interruption
from service.serving import LOOPBACK, listen
from service.worker.admin import actions
from service.worker.herald import Herald, configured


def listener_for(file: Path) -> socket.socket:
    """The console's usual port, unless it is taken, or is that of a public console."""
    with suppress(Explained):
        console = read_config(file).console
        return listen(LOOPBACK, 0 if console.url else console.port)
    return listen(LOOPBACK, 0)


def _eager(console: Flask, pacer: schedule.Pacer) -> Flask:
    """What its owner has just done reaches the forum while he is still looking."""

    @console.after_request
    def hasten(response: Response) -> Response:
        if request.method == "POST" and response.status_code == 303:
            pacer.hasten()
        return response

    return console


class Desk:
    """`trouble` is why a configuration that exists cannot be run. Changes are made under `lock`."""

    def __init__(self, file: Path, port: int, stop: Interruption) -> None:
        self.file, self.stop, self.lock = file, stop, RLock()
        self.herald: Herald | None = None
        self.console: WSGIApplication | None = None
        self.trouble: Explained | None = None
        self.findings: list[Finding] = []
        self.demo: LiveDemo | None = None
        self._port, self._work, self._stage = port, ExitStack(), ExitStack()

    @property
    def forum(self) -> str | None:
        """Of several, the settings are those of the first."""
        return next(iter(self.herald.config.forums)) if self.herald else None

    @property
    def saved(self) -> ForumConfig | None:
        return self.herald.config.forums[self.forum] if self.herald and self.forum else None

    def open(self, *, checks: bool = False) -> None:
        """Again, after a change of settings. Checks come first, lest a tick keep them waiting."""
        self._stop_work()
        if not self.file.exists():
            return
        try:
            herald = self.herald = self._work.enter_context(configured(self.file))
            self._work.enter_context(logs.kept(herald.config.log_file, verbose=False))
            if herald.config.console.url:
                self._work.enter_context(serve(herald))
            else:
                herald.config.console = ConsoleConfig(port=self._port)
            if checks:
                self.examine()
            self._pin_the_owner(herald)
            pacer = self._work.enter_context(schedule.at_work(herald))
            self.console = _eager(create_app(herald), pacer)
        except Explained as error:
            self._stop_work()
            self.trouble = error
            complain(error)

    def examine(self, *, post: bool = False, tune: bool = False) -> None:
        """He may have mended the account in a browser, so even a refused login is tried again."""
        if self.herald and self.forum:
            context = self.herald.context(self.forum)
            with context.db.writing() as tx:
                context.row(tx).refused = None
        found: list[Finding] = []
        examine(self.file, Request(self.forum, post=post, tune=tune), SystemClock(), found.append)
        self.findings = found

    def start_demo(self) -> None:
        self.stop_demo()
        self.demo = self._stage.enter_context(live_demo())

    def stop_demo(self) -> None:
        self.demo = None
        self._stage.close()

    def close(self) -> None:
        self._stop_work()
        self.stop_demo()

    def _pin_the_owner(self, herald: Herald) -> None:
        """Failing that, the next tick does, and says why it cannot."""
        name, forum = next(iter(herald.config.forums.items()))
        for owner in forum.organisers[:1]:
            with suppress(Explained):
                actions.staff_member(herald, name, owner)

    def _stop_work(self) -> None:
        self.herald = self.console = self.trouble = None
        self._work.close()
