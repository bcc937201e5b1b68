"""What comes of a check, and how one that fails is kept from stopping the others."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from traceback import extract_tb

from parsers.errors import Explained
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

    def say(self, status: Status, english: str, french: str) -> None:
        self.tell(Finding(self.forum, self.name, status, english, french))

    def ok(self, english: str, french: str) -> None:
        self.say(Status.OK, english, french)

    def warn(self, english: str, french: str) -> None:
        self.say(Status.WARNING, english, french)

    def fail(self, english: str, french: str) -> None:
        self.say(Status.FAILURE, english, french)

    def skip(self, english: str, french: str) -> None:
        self.say(Status.NOT_CHECKED, english, french)

    def fail_with(self, error: Exception) -> None:
        if isinstance(error, Explained):
            self.fail(error.english, error.french)
            return
        # Its own message might quote a secret.
        frame = extract_tb(error.__traceback__)[-1]
        bug = f"{type(error).__name__}, {frame.name}:{frame.lineno}"
        self.fail(
            f"Internal error ({bug}); please report it.",
            f"Erreur interne ({bug}) ; merci de la signaler.",
        )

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
                check.fail(f"{error.english} {hint.english}", f"{error.french} {hint.french}")
            else:
                check.fail_with(error)
