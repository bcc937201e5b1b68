"""How talking to a forum fails. Each kind asks something different of the worker."""

from collections.abc import Iterator
from contextlib import contextmanager

from parsers.errors import Explained


class ForumError(Explained):
    pass


class Unavailable(ForumError):
    """The forum is down, busy, closed or unreadable, and nothing was written. Try later."""

    def __init__(self, english: str, french: str, retry_after: float | None = None) -> None:
        super().__init__(english, french)
        self.retry_after = retry_after


class NotServed(Unavailable):
    """A page was answered with the status 503, which a forum may give for a part that is off."""


class Uncertain(Unavailable):
    """A write may or may not have gone in. Look for it before sending it again."""


class LoginRefused(ForumError):
    """A refused password or a CAPTCHA. Trying again would lock the account: a person must act."""


class OutOfReach(ForumError):
    """One topic, section or file is gone or cannot be had; the rest of the forum works."""


class Deferred(ForumError):
    """The form came back with a complaint, most often the flood interval. Nothing was written."""


class SentBack(Deferred):
    """With a complaint that may be about the text, which a preview would tell."""


class Rationed(Deferred):
    """The account has written all that it may for now, and must wait for hours."""


class TooLong(Deferred):
    """Nothing was written; a text of `limit` characters would do."""

    def __init__(self, english: str, french: str, limit: int) -> None:
        super().__init__(english, french)
        self.limit = limit


class Rejected(ForumError):
    """This write cannot succeed as things stand: a locked topic, a member who takes no PMs."""


def is_forum_wide(error: Exception) -> bool:
    """Whether the forum must be left alone, as against one of its pages having failed."""
    asks_for_a_pause = isinstance(error, Unavailable) and error.retry_after is not None
    return asks_for_a_pause or isinstance(error, LoginRefused)


@contextmanager
def no_message_at_stake() -> Iterator[None]:
    """Around a form that may safely be sent twice: if it fails, there is nothing to look for."""
    try:
        yield
    except Uncertain as error:
        raise Unavailable(error.english, error.french, error.retry_after) from None
