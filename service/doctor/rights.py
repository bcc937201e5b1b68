"""What a survey says of the account's rights and limits, and what to change."""

from collections.abc import Collection
from dataclasses import dataclass

from parsers.errors import Wording, _, joined
from service.doctor.findings import Check, Status
from service.forums.interface import Inbox, Limits, Survey
from service.worker import forum_context
from service.worker.forum_context import ForumContext

# Enough for one round of a small tournament.
_LEAST_ROOM = 10


@dataclass(frozen=True)
class Right:
    """`name` is the check's and the survey's field. `need` completes "so that"."""

    name: str
    act: Wording
    need: Wording
    if_lacking: Status = Status.FAILURE


IN_A_SECTION = (
    Right(
        "opens_topics",
        _("open topics"),
        _("games can be opened there"),
    ),
    Right("replies", _("reply"), _("it can post results")),
    Right(
        "edits",
        _("edit its posts"),
        _("it keeps one tableau up to date, with no time limit, instead of posting it anew"),
        Status.WARNING,
    ),
)
ATTACHING = Right(
    "attaches",
    _("attach PNG files"),
    _("boards are shown as pictures"),
    Status.WARNING,
)
SENDING_PMS = Right(
    "sends_pms",
    _("send PMs"),
    _("it can answer players and arbiters"),
)


def check_right(checks: Check, right: Right, survey: Survey, section: int | None = None) -> None:
    check, held = checks.named(right.name), getattr(survey, right.name)
    act = right.act
    if section:
        act = _("{act} in section {section}", act=act, section=section)
    if held is None:
        check.skip(_("No page tells whether the account may {act}; `--post` tries it.", act=act))
    elif held:
        check.ok(_("The account may {act}.", act=act))
    else:
        check.say(
            right.if_lacking,
            _(
                "The account may not {act}; ask an administrator for that right, so that {need}.",
                act=act,
                need=right.need,
            ),
        )


def check_new_member(check: Check, needs_approval: bool | None) -> None:
    if needs_approval is None:
        check.skip(
            _("No page tells whether the account's posts wait for approval; `--post` tries it.")
        )
    elif needs_approval:
        check.fail(
            _(
                "The account is held to a new member's limits, such as posts that wait for "
                "approval; ask an administrator to take it out of the newly registered or "
                "moderated members."
            )
        )
    else:
        check.ok(_("No page shows a new member's limits on the account."))


def check_old_mail(check: Check, inbox: Inbox, old: Collection[int] | None) -> None:
    """With no `old`, the herald has yet to begin, and all of it is."""
    if count := len([pm for pm in inbox.ids if old is None or pm in old]):
        check.warn(
            _(
                "PMs from before the herald's first tick: {count}. It will neither read, answer "
                "nor delete them; they take room until you move them out of the inbox.",
                count=count,
            )
        )


def check_inbox_room(check: Check, inbox: Inbox, survey: Survey) -> bool:
    """Whether one more PM can come in without pushing another out."""
    size = survey.inbox_size
    used = len(inbox.ids) if survey.inbox_used is None else survey.inbox_used
    if inbox.held or inbox.overflowed or (size is not None and used >= size):
        check.fail(
            _(
                "The inbox is full ({used}), so new PMs are held back or lost; delete the "
                "account's old mail in a browser, in every folder, then run `heraut tick`.",
                used=used,
            )
        )
        return False
    if size is None:
        check.skip(_("PMs in the inbox: {used}; no page gives a limit.", used=used))
    elif size - used < _LEAST_ROOM:
        check.warn(
            _(
                "The inbox has room for only {size} more ({used} of {other_size}); delete the "
                "account's old mail, or ask an administrator for a larger one.",
                size=size - used,
                used=used,
                other_size=size,
            )
        )
    else:
        check.ok(_("The inbox has room: {used} of {size}.", used=used, size=size))
    return True


# What the board lets a post hold, and how the herald will live with it.

# A tableau is seldom longer.
_ROOMY = 8000


def check_limits(check: Check, context: ForumContext, section: int) -> None:
    limits = context.forum.measure_limits(section)
    if limits is None:
        check.skip(_("This engine does not tell its limits on a post."))
        return
    with context.db.writing() as tx:
        forum_context.keep_longest(context.row(tx), limits.longest)
    if met := _met(limits):
        wording = joined(met, _("; "))
        check.warn(
            _(
                "The forum limits posts, and the herald will fit in: {wording}.",
                wording=wording,
            )
        )
    else:
        check.ok(_("Links, large letters and long posts are all allowed."))


def _met(limits: Limits) -> list[Wording]:
    least, most = limits.shortest, limits.longest
    cases = (
        (not limits.links, _("addresses in place of links")),
        (not limits.sizes, _("one size of letters")),
        (least, _("padding up to {least} characters", least=least)),
        (
            most and most < _ROOMY,
            _("several posts past {most} characters", most=most),
        ),
    )
    return [wording for applies, wording in cases if applies]
