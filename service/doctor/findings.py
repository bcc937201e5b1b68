"""What comes of a check, and how one that fails is kept from stopping the others."""

import platform
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from importlib.metadata import version
from traceback import extract_tb

from parsers.errors import Explained, Wording, _
from parsers.pages.outline import outline, outline_of_address
from service.forums.errors import Unavailable, is_forum_wide


class Status(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILURE = "failure"
    NOT_CHECKED = "not checked"


@dataclass(frozen=True)
class Finding:
    """`forum` is None for the installation as a whole."""

    forum: str | None
    check: str
    status: Status
    english: str
    french: str


@dataclass(frozen=True)
class Check:
    """One named check, which hands each finding to `tell` as soon as it is made."""

    tell: Callable[[Finding], None]
    forum: str | None = None
    name: str = ""

    def named(self, name: str) -> "Check":
        return Check(self.tell, self.forum, name)

    def say(self, status: Status, wording: Wording) -> None:
        self.tell(Finding(self.forum, self.name, status, wording.english, wording.french))

    def ok(self, wording: Wording) -> None:
        self.say(Status.OK, wording)

    def warn(self, wording: Wording) -> None:
        self.say(Status.WARNING, wording)

    def fail(self, wording: Wording) -> None:
        self.say(Status.FAILURE, wording)

    def skip(self, wording: Wording) -> None:
        self.say(Status.NOT_CHECKED, wording)

    def fail_with(self, error: Exception) -> None:
        if isinstance(error, Explained):
            self.fail(error)
            return
        # Its own message might quote a secret.
        frame = extract_tb(error.__traceback__)[-1]
        bug = f"{type(error).__name__}, {frame.name}:{frame.lineno}"
        self.fail(_("Internal error ({bug}); please report it.", bug=bug))

    @contextmanager
    def trying(self, name: str, hint: Explained | None = None) -> Iterator["Check"]:
        """An error is this check's failure, unless it means that the forum must be left alone.

        `hint` is a cause that a client cannot tell from a page that is down or unreadable.
        """
        check = self.named(name)
        try:
            yield check
        except Exception as error:
            if is_forum_wide(error):
                raise
            if hint and isinstance(error, Unavailable):
                check.fail(_("{error} {hint}", error=error, hint=hint))
            else:
                check.fail_with(error)


# A file to attach to a bug: what `doctor` found, and the outline of each kind of page it read.

_MOST_PAGES = 30


class Report:
    def __init__(self) -> None:
        self._findings: list[Finding] = []
        self._pages: dict[str, tuple[str, int, bytes]] = {}

    def add_finding(self, finding: Finding) -> None:
        # The others are about this machine's files.
        if finding.forum is not None and finding.check not in ("password_file", "templates"):
            self._findings.append(finding)

    def add_page(self, method: str, url: str, status: int, html: bytes) -> None:
        address = f"{method} {outline_of_address(url)}"
        if len(self._pages) < _MOST_PAGES:
            self._pages.setdefault(re.sub(r"\d+", "", address), (address, status, html))

    def text(self) -> str:
        heading = f"Héraut {version('heraut-darmes')}, Python {platform.python_version()}"
        findings = (f"{found.status}: {found.check}: {found.english}" for found in self._findings)
        pages = (
            f"\n=== {address} ({status})\n{outline(html)}"
            for address, status, html in self._pages.values()
        )
        return "\n".join([heading, "", *findings, *pages, ""])
