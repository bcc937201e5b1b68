"""Writing for real: one topic, edited and answered, and one PM to the herald itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from io import BytesIO

from PIL import Image

from parsers.errors import Explained, _
from parsers.pages.model import KnownPost, Post
from service.doctor import account, rights
from service.doctor.findings import Check
from service.forums.dialect import inert
from service.forums.errors import OutOfReach, Rejected, Uncertain
from service.forums.interface import Receipt, Upload, Uploaded
from service.worker.forum_context import ForumContext
from service.worker.references import new_reference
from service.writing.terminal import printable

# A text and a picture to send, and whether the text came out as it was written.

TITLE = "Essai du héraut"
_LAST_WORDS = "Dont acte."
# What forums are known to alter: other charsets, smilies, markup and HTML.
_SAMPLES = ("àéèêëîôùç", "cœur", "l’épée", "«ainsi»", "🐎", ":)", "[i]crochets[/i]", "<b>&amp;")


def trial_text(mark: str) -> str:
    return (
        f"[b]{TITLE}[/b] ({mark})\n"
        "Le héraut vérifie sa plume. Ceci n’appelle aucune réponse.\n"
        + inert(" ".join(_SAMPLES))
        + f"\n{_LAST_WORDS}"
    )


def known_post(author: str, time: datetime) -> KnownPost:
    """By words that no forum alters."""
    return KnownPost(author, time, TITLE, _LAST_WORDS)


def alterations(shown: str, mark: str) -> list[str]:
    """What is missing from the text as read back, which may hold others merged before it."""
    words = " ".join(printable(shown).split())
    own = words.partition(f"({mark})")[2]
    heading = [] if f"{TITLE} ({mark})" in words else [f"[b]{TITLE}[/b]"]
    return heading + [sample for sample in _SAMPLES if sample not in own]


def picture() -> bytes:
    file = BytesIO()
    Image.new("RGB", (64, 64), "#8c1d2b").save(file, "PNG")
    return file.getvalue()


# Writing for real: one topic, edited and answered, and one PM to the herald itself.

_ON_A_TOPIC = ("test_edit", "test_reply")


class Trial:
    def __init__(self, context: ForumContext, checks: Check) -> None:
        self._context = context
        self._forum = context.forum
        self._checks = checks

    def run(self, section: int | None, inbox_has_room: bool) -> None:
        opened = None
        if section is not None:
            with self._checks.trying("limits") as check:
                rights.check_limits(check, self._context, section)
        with self._checks.trying("test_topic") as check:
            opened = self._open(check, section)
        if opened is None:
            for name in (*_ON_A_TOPIC, *["test_attachment"] * self._context.dialect.attaches):
                self._checks.named(name).skip(_("There is no test topic."))
        else:
            # Before the reply, which some engines would merge into the post that is edited.
            with self._checks.trying("test_edit") as check:
                self._edit(check, *opened)
            with self._checks.trying("test_reply") as check:
                self._reply(check, *opened)
        with self._checks.trying("test_pm") as check:
            if inbox_has_room:
                self._send_pm(check)
            else:
                check.skip(_("No PM is sent to an inbox that is full or unreadable."))

    def _open(self, check: Check, section: int | None) -> tuple[int, int] | None:
        """The topic and its first post."""
        if section is None:
            raise Explained(
                _("There is no section to post in; give `--section N`, one that can be read.")
            )
        mark = new_reference()
        with self._turn() as before:
            known = known_post(self._forum.me().name, before)
            receipt = self._forum.open_topic(section, TITLE, trial_text(mark), known)
        if receipt.topic is None or receipt.post is None:
            raise _awaits_approval()
        url = self._context.dialect.topic_url(receipt.topic)
        if self._is_faithful(check, self._read(receipt.topic, receipt.post), mark, before):
            check.ok(
                _(
                    "{url} was opened, with its text and its date right. Left in place, it lets "
                    "the herald learn the theme again if that changes.",
                    url=url,
                )
            )
        return receipt.topic, receipt.post

    def _edit(self, check: Check, topic: int, post: int) -> None:
        mark = new_reference()
        if self._context.dialect.edits_wait:
            self._wait()
        try:
            with _told_plainly():
                self._forum.edit(post, trial_text(mark))
        except Rejected as refusal:
            check.warn(
                _(
                    "{refusal} Until then, the tableau is posted anew when it changes.",
                    refusal=refusal,
                )
            )
            return
        if self._is_faithful(check, self._read(topic, post), mark):
            check.ok(_("The first post was edited."))

    def _reply(self, check: Check, topic: int, opening: int) -> None:
        mark = new_reference()
        text, upload = trial_text(mark), None
        if self._context.dialect.attaches:
            upload = Upload(f"essai-{mark}.png", picture(), text)
        with self._turn() as before:
            receipt = self._forum.reply(topic, text, upload)
        if receipt.post is None:
            raise _awaits_approval()
        post = self._read(topic, receipt.post)
        # A merged reply keeps the date of the post that took it.
        if self._is_faithful(check, post, mark, None if post.id == opening else before):
            check.ok(_("A reply came out as written."))
        if upload:
            with self._checks.trying("test_attachment") as attaching:
                self._check_attachment(attaching, receipt, post)

    def _check_attachment(self, check: Check, receipt: Receipt, post: Post) -> None:
        if receipt.upload is not Uploaded.ATTACHED:
            check.warn(
                _(
                    "The forum did not take a small PNG file, so boards will be linked or left "
                    "out; ask an administrator to allow such attachments."
                )
            )
        elif self._fetches_attachment(post):
            check.ok(_("A picture was attached, and fetched back."))
        else:
            check.warn(
                _(
                    "A picture was attached, but the account cannot see it, nor those of "
                    "players; ask an administrator to let it download files in that section."
                )
            )

    def _fetches_attachment(self, post: Post) -> bool:
        numbers = [image.attachment for image in post.images if image.attachment is not None]
        try:
            return bool(numbers and self._forum.read_attachment(numbers[0]))
        except OutOfReach:
            return False

    def _send_pm(self, check: Check) -> None:
        forum, mark = self._forum, new_reference()
        subject = self._context.dialect.subject(TITLE, f" {mark}")
        with self._turn() as before:
            known, me = forum.list_inbox().ids, forum.me().id
            forum.send_pm(me, subject, trial_text(mark))
        # A player's may come in meanwhile, and lose its unread mark: the next tick must look.
        with self._context.db.writing() as tx:
            self._context.row(tx).inbox_read_at = None
        arrivals = map(forum.read_pm, sorted(set(forum.list_inbox().ids) - set(known)))
        own = next(
            (pm for pm in arrivals if pm and pm.author_id == me and mark in pm.subject), None
        )
        if own is None:
            raise Explained(
                _(
                    "A PM to the herald itself did not reach its inbox; in a browser, check the "
                    "account's sorting rules and that it accepts PMs."
                )
            )
        is_faithful = self._is_faithful(check, own, mark, before)
        forum.delete_pms([own.id])
        if is_faithful:
            check.ok(_("A PM to the herald itself came in as written, and was deleted."))

    def _read(self, topic: int, post: int) -> Post:
        reading = self._forum.read_topic(topic)
        found = next((shown for shown in reading.posts if shown.id == post), None)
        if found is None or post in reading.queued:
            raise _awaits_approval()
        return found

    def _is_faithful(
        self, check: Check, post: Post, mark: str, written_from: datetime | None = None
    ) -> bool:
        """If not, the check fails with the reason."""
        sighting = account.Sighting(
            post.time, post.precision, written_from or post.time, self._forum.now()
        )
        if post.author_id != self._forum.me().id:
            check.fail(
                _(
                    "The herald's own message is not read as its own; change the account's theme "
                    "or set `selectors`."
                )
            )
        elif altered := " ".join(alterations(post.text, mark)):
            check.fail(
                _(
                    "This did not come out as written: {altered}; look at it on the forum, and "
                    "check that BBCode is allowed, the censored words and the database's "
                    "character set.",
                    altered=altered,
                )
            )
        elif sighting.error:
            account.fail_for_error(check, sighting.error, self._context.zone)
        else:
            return True
        return False

    def _wait(self) -> None:
        context = self._context
        with context.db.reading() as tx:
            row = context.row(tx)
        for free_at in filter(None, (row.next_write_at, row.next_pm_at)):
            context.clock.sleep((free_at - context.clock.now()).total_seconds())

    @contextmanager
    def _turn(self) -> Iterator[datetime]:
        """One write, within the flood interval that ticks keep too. Yields the forum's time."""
        context = self._context
        self._wait()
        try:
            with _told_plainly():
                yield self._forum.now()
        finally:
            with context.db.writing() as tx:
                row = context.row(tx)
                row.next_write_at = context.clock.now() + context.flood_interval
                row.next_pm_at = row.next_write_at if context.dialect.floods_apart else None


@contextmanager
def _told_plainly() -> Iterator[None]:
    """A client's own words promise to look for a doubtful write, which only a tick does."""
    try:
        yield
    except Uncertain as error:
        raise Uncertain(
            _(
                "The forum gave no clear answer, and the message may have gone in; look in a "
                "browser before trying again."
            ),
            error.retry_after,
        ) from None


def _awaits_approval() -> Explained:
    return Explained(
        _(
            "The test post waits for a moderator, who may delete it; ask an administrator to let "
            "the account post without approval."
        )
    )
