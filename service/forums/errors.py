"""How talking to a forum fails. Each kind asks something different of the worker."""

from collections.abc import Iterator
from contextlib import contextmanager

from parsers.errors import Explained, Wording, _


class ForumError(Explained):
    pass


class Unavailable(ForumError):
    """The forum is down, busy, closed or unreadable, and nothing was written. Try later."""

    def __init__(self, wording: Wording, retry_after: float | None = None) -> None:
        super().__init__(wording)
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

    def __init__(self, wording: Wording, limit: int) -> None:
        super().__init__(wording)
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
        raise Unavailable(error, error.retry_after) from None


# What every engine's client says when a forum will not do as asked.


def topic_out_of_reach(topic: int) -> OutOfReach:
    return _out_of_reach(_("Topic {topic}", topic=topic))


def section_out_of_reach(section: int) -> OutOfReach:
    return _out_of_reach(_("Section {section}", section=section))


def _out_of_reach(wording: Wording) -> OutOfReach:
    return OutOfReach(
        _(
            "{wording} is gone or closed to the herald; check the number, and that the account "
            "may read it without a further password.",
            wording=wording,
        )
    )


def attachment_out_of_reach(attachment: int) -> OutOfReach:
    return OutOfReach(
        _(
            "Attachment {attachment} is gone or closed to the herald; check that its post still "
            "has it, and that the account may download files in that section.",
            attachment=attachment,
        )
    )


def not_a_picture(attachment: int) -> OutOfReach:
    return OutOfReach(
        _(
            "Attachment {attachment} is not a PNG, JPEG, GIF, WebP or AVIF picture; look at it "
            "on the forum.",
            attachment=attachment,
        )
    )


def pages_do_not_join(topic: int) -> Unavailable:
    return Unavailable(
        _(
            "The pages of topic {topic} do not join up; if this lasts, ask a moderator to "
            "resynchronise the topic.",
            topic=topic,
        )
    )


def pms_not_deleted() -> Unavailable:
    return Unavailable(
        _(
            "The forum did not delete the herald's PMs; if this lasts, give the account the "
            "permission to remove private messages from its folders."
        )
    )


def may_not_write(notice: str) -> Rejected:
    return Rejected(
        _(
            'The forum does not let the herald write there ("{notice}"); ask a moderator to '
            "unlock the topic or to give the account that right.",
            notice=notice,
        )
    )


def takes_no_pms(member: int) -> Rejected:
    return Rejected(
        _(
            "Member {member} is gone or takes no PMs; ask them to allow private messages in "
            "their preferences.",
            member=member,
        )
    )


def sent_back(complaint: str) -> SentBack:
    return SentBack(
        _(
            'The forum sent the message back ("{complaint}"); if this lasts, compare its flood '
            "interval and its limits with the herald's.",
            complaint=complaint,
        )
    )


def unacceptable(complaint: str) -> Rejected:
    return Rejected(
        _(
            'The forum refuses this message, however plain ("{complaint}"); ask an '
            "administrator to lift that limit for the herald.",
            complaint=complaint,
        )
    )


def too_long(limit: int) -> TooLong:
    return TooLong(
        _(
            "The forum takes no message of over {limit} characters; the herald will write shorter.",
            limit=limit,
        ),
        limit,
    )


def rationed(notice: str) -> Rationed:
    return Rationed(
        _(
            'The account has posted all that it may for now ("{notice}"); the herald waits, '
            "unless an administrator lifts that limit for its group.",
            notice=notice,
        )
    )


def pms_are_off() -> Unavailable:
    return Unavailable(
        _(
            "Private messages are turned off on this forum, and the herald cannot work without "
            "them; ask an administrator to turn them on."
        )
    )


def password_expired() -> Unavailable:
    return Unavailable(
        _(
            "The forum shows nothing until the account's password is changed; change it in a "
            "browser, then give the herald the new one."
        ),
        retry_after=0,
    )


def login_ran_out() -> Deferred:
    return Deferred(
        _("The herald's login ran out as it was writing; it will log in and write again.")
    )


def unreadable_answer() -> Uncertain:
    return Uncertain(
        _(
            "The forum's answer does not say whether the message went in; the herald will look "
            "for it before sending it again."
        )
    )


def check_length(length: int, limit: int, *, is_subject: bool = False) -> None:
    """Forums cut a text in silence, or complain of it as they do of a flood."""
    wording = _("A subject") if is_subject else _("A message")
    if not 0 < length <= limit:
        raise Rejected(
            _(
                "{wording} must have 1 to {limit} characters, not {length}; correct its text.",
                wording=wording,
                limit=limit,
                length=length,
            )
        )
