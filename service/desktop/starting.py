"""The process: one for each configuration, which a second start only opens."""

import hashlib
import time
import webbrowser
from contextlib import ExitStack, closing
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from parsers.errors import Explained, _
from service.console.relay_intake import LARGEST_PAGE
from service.desktop.desk import Desk, listener_for
from service.desktop.door import Door, Links
from service.desktop.pages import create_app
from service.language import localised, show
from service.running import upkeep
from service.serving import LOOPBACK, serving

_PRIVATE = 0o700
# For the last page to fetch what it needs.
_FAREWELL_SECONDS = 0.5


def start(config: Path | None, *, opens: bool, prints: bool) -> None:
    home = user_data_path("Heraut", appauthor=False)
    file = (config or home / "heraut.toml").resolve()
    folder = home / "running" / hashlib.sha256(bytes(file)).hexdigest()[:16]
    _make(home, folder)
    links, address = Links(folder), folder / "address"

    def invite() -> None:
        link = links.issue(address.read_text("utf-8")) if prints else ""
        if prints:
            show(link)
        if opens and not webbrowser.open(link):
            show(localised(_("No browser would open; copy that address into one.")))

    with ExitStack() as stack:
        with FileLock(folder / "starting.lock"):  # so that a second start reads the right address
            try:
                stack.enter_context(FileLock(folder / "running.lock", timeout=0))
            except Timeout:
                listener = None
            else:
                listener = stack.enter_context(listener_for(file))
                port = listener.getsockname()[1]
                links.void_all()
                address.write_text(f"http://{LOOPBACK}:{port}/", "utf-8")
        if listener is None:
            invite()
            return
        stop = stack.enter_context(upkeep.caught())
        desk = stack.enter_context(closing(Desk(file, port, stop)))
        desk.open()
        door = Door(port, links, create_app(desk), desk)
        stack.enter_context(serving(door, listener, max_request_body_size=2 * LARGEST_PAGE))
        # A text browser, or one that was not running yet, may not give the hand back.
        stop.run(invite, stop=lambda: None)
        stop.wait()
        time.sleep(_FAREWELL_SECONDS)


def _make(home: Path, folder: Path) -> None:
    try:
        home.mkdir(_PRIVATE, parents=True, exist_ok=True)
        folder.mkdir(_PRIVATE, parents=True, exist_ok=True)
    except OSError as error:
        raise Explained(
            _(
                "{file} cannot be written ({strerror}); nothing was changed.",
                file=home,
                strerror=error.strerror,
            )
        ) from None
