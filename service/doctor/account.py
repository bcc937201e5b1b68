"""What can be learnt of an account by looking: nothing is posted, and no PM is opened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from parsers.errors import Explained, Worded, _
from parsers.pages.model import MINUTE, SECOND, Post, TopicSummary
from service.doctor import rights
from service.doctor.findings import Check
from service.forums.errors import OutOfReach
from service.forums.interface import Inbox, Survey, TopicReading
from service.store.tables import GameRow, TopicRow
from service.worker.forum_context import ForumContext

# Whether dates are read as the forum means them. Deadlines depend on it.

# A forum's pages and its web server may each have a clock.
_TOLERANCE = timedelta(seconds=30)
# Zones differ by this at least, and a clock seldom drifts so far.
_LEAST_ZONE_GAP = timedelta(minutes=25)


@dataclass(frozen=True)
class Sighting:
    """A time `shown` to `precision`, for what happened between two readings of the clock."""

    shown: datetime
    precision: timedelta
    earliest: datetime
    latest: datetime

    @property
    def error(self) -> timedelta:
        """Positive if it is shown too late; nothing if it fits."""
        if self.shown > self.latest + _TOLERANCE:
            return self.shown - self.latest
        if self.shown + self.precision < self.earliest - _TOLERANCE:
            return self.shown - self.earliest
        return timedelta()


def check_clock(check: Check, sighting: Sighting | None, zone: str) -> None:
    if sighting is None:
        check.skip(_("No page shows the time; `--post` checks the date of a new post."))
    elif sighting.error:
        fail_for_error(check, sighting.error, zone)
    else:
        check.ok(_("The time read on the forum agrees with its server's clock."))


def fail_for_error(check: Check, error: timedelta, zone: str) -> None:
    hours, minutes = divmod(max(round(abs(error) / MINUTE), 1), 60)
    gap = f"{hours} h {minutes:02}" if hours else f"{minutes} min"
    way = _("ahead of") if error > timedelta() else _("behind")
    if abs(error) < _LEAST_ZONE_GAP:
        remedy = _("ask the forum's administrator to set its clocks")
    else:
        remedy = _(
            "make the time zone and summer time of the account's profile agree with "
            "`timezone` ({zone}), and check `date_formats`",
            zone=zone,
        )
    check.fail(
        _(
            "Dates are read {gap} {way} the forum's clock; {remedy}.",
            gap=gap,
            way=way,
            remedy=remedy,
        )
    )


def check_post_dates(
    check: Check, posts: Sequence[Post], now: datetime, zone: str, expected: timedelta
) -> None:
    """`expected` is the precision that the engine can give."""
    newest = max(posts, key=lambda post: post.time)
    if newest.time > now + _TOLERANCE:
        shown = f"{newest.time:%Y-%m-%d %H:%M %Z}"
        check.fail(
            _(
                "Post {id} is dated in the future ({shown}); make the account's time zone agree "
                "with `timezone` ({zone}), and check day and month in `date_formats`.",
                id=newest.id,
                shown=shown,
                zone=zone,
            )
        )
    elif newest.precision > expected:
        seconds = f"{newest.precision.total_seconds():g}"
        check.warn(
            _(
                "Dates are known to within {seconds} s only, which blurs deadlines; choose a "
                "fuller date format in the account's profile, or let `heraut doctor --tune` do "
                "it.",
                seconds=seconds,
            )
        )
    else:
        unit = _("minute") if newest.precision >= MINUTE else _("second")
        check.ok(_("Posts are dated to the {unit}, and none in the future.", unit=unit))


# What can be learnt of an account by looking: nothing is posted, and no PM is opened.

# A topic is read whole, so a long one is a last resort.
_FEW_REPLIES = 30
_TOPICS_TRIED = 3

_SECTION_HINT = Explained(
    _("First see that the account may read that section, and that it is not a mere category.")
)
_INBOX_HINT = Explained(_("First see that PMs are turned on, for the board and for the account."))


class AccountChecks:
    """After `run`, `sections` holds the topics listed in each one that could be read."""

    def __init__(self, context: ForumContext, checks: Check) -> None:
        self._context = context
        self._forum = context.forum
        self._checks = checks
        self._precision = SECOND if context.dialect.dates_to_the_second else MINUTE
        self._posts: list[Post] = []
        self.sections: dict[int, Mapping[int, TopicSummary]] = {}
        self.inbox_has_room = False

    def run(self, section: int | None, topic: int | None) -> None:
        self._read_pages(section, topic)
        inbox = None
        with self._checks.trying("inbox", _INBOX_HINT) as check:
            inbox = self._forum.list_inbox()
            check.ok(_("The inbox can be read."))
        with self._checks.trying("author_ids") as check:
            self._check_author_ids(check)
        with self._checks.trying("dates") as check:
            if self._has_posts(check):
                now, zone = self._forum.now(), self._context.zone
                check_post_dates(check, self._posts, now, zone, self._precision)
        self._check_rights(inbox)
        self._check_organisers()

    def _read_pages(self, section: int | None, topic: int | None) -> None:
        wanted = [section] if section else []
        if topic:
            with self._checks.trying("topic") as check:
                reading = self._forum.read_topic(topic)
                self._check_topic(check, topic, reading)
                wanted = wanted or [reading.section]
        if not (wanted := wanted or self._sections_of_games()):
            self._checks.named("section").skip(
                _(
                    "No game is running; give `--section N`, the number in the address of the "
                    "games' section."
                )
            )
        for number in wanted:
            with self._checks.trying("section", _SECTION_HINT) as check:
                self.sections[number] = self._forum.list_section(number, []).topics
                check.ok(_("Section {number} can be read.", number=number))
        if not topic:
            with self._checks.trying("topic") as check:
                self._read_any_topic(check)

    def _sections_of_games(self) -> list[int]:
        running = select(TopicRow.section).join(GameRow)
        running = running.filter_by(forum=self._context.name, finished_at=None)
        with self._context.db.reading() as tx:
            return sorted(set(tx.scalars(running)))

    def _read_any_topic(self, check: Check) -> None:
        """The latest of the short ones: a wrong zone shows best on a recent post."""
        ranked = sorted(
            (max(summary.replies or 0, _FEW_REPLIES), -(summary.last_post_id or topic), topic)
            for topics in self.sections.values()
            for topic, summary in topics.items()
        )
        refusal = None
        for *_unused, topic in ranked[:_TOPICS_TRIED]:
            try:
                reading = self._forum.read_topic(topic)
            except OutOfReach as error:  # it may have moved away, leaving its shadow
                refusal = error
                continue
            if reading.posts:  # a moderator is also shown topics that await approval
                self._check_topic(check, topic, reading)
                return
        if refusal:
            raise refusal
        check.skip(_("No topic was found to read; name one with `--topic N`."))

    def _check_topic(self, check: Check, topic: int, reading: TopicReading) -> None:
        self._posts, count = reading.posts, len(reading.posts)
        if any(post.text or post.images for post in reading.posts):
            check.ok(_("Topic {topic} can be read (posts: {count}).", topic=topic, count=count))
        else:
            check.warn(
                _(
                    "No text is found in topic {topic}; try another with `--topic N`, and if it "
                    "is the same, change the account's theme or set `selectors`.",
                    topic=topic,
                )
            )

    def _has_posts(self, check: Check) -> bool:
        if not self._posts:
            check.skip(_("No post was read."))
        return bool(self._posts)

    def _check_author_ids(self, check: Check) -> None:
        me = self._forum.me()
        found = self._forum.find_member(me.name)
        if found is None or found.id != me.id:
            check.fail(
                _(
                    "Looking up {name} does not find the account itself; write `username` as the "
                    "forum shows it, and let the account view profiles.",
                    name=me.name,
                )
            )
        elif any(post.author_id is not None for post in self._posts):
            check.ok(_("Posts carry their authors' member ids."))
        elif self._has_posts(check):
            check.fail(
                _(
                    "No post read carries a member id, so players would be taken for guests; "
                    "unless guests did write that topic, change the account's theme or set "
                    "`selectors`."
                )
            )

    def _check_rights(self, inbox: Inbox | None) -> None:
        checks, surveys = self._checks, list[Survey]()
        attaching = [rights.ATTACHING] if self._context.dialect.attaches else []
        if not self.sections:
            checks.named("rights").skip(
                _("The rights to open topics, reply, edit and attach need a section to look at.")
            )
        for section in list[int | None](self.sections) or [None]:
            with checks.trying("rights"):
                surveys.append(self._survey(section, checks_clock=not surveys))
                for right in (*rights.IN_A_SECTION, *attaching) if section else ():
                    rights.check_right(checks, right, surveys[-1], section)
        first = next(iter(surveys), Survey())
        rights.check_right(checks, rights.SENDING_PMS, first)
        approvals = [s.needs_approval for s in surveys if s.needs_approval is not None]
        rights.check_new_member(checks.named("new_member"), max(approvals, default=None))
        if inbox is not None:
            self.inbox_has_room = rights.check_inbox_room(checks.named("inbox_room"), inbox, first)
            with self._context.db.reading() as tx:
                old = self._context.row(tx).old_pms
            rights.check_old_mail(checks.named("old_mail"), inbox, old)
        for advice in dict.fromkeys(Worded(a.english, a.french) for s in surveys for a in s.advice):
            checks.named("advice").warn(advice)

    def _survey(self, section: int | None, *, checks_clock: bool) -> Survey:
        before, survey = self._forum.now(), self._forum.survey(section)
        if checks_clock:
            shown, after = survey.page_time, self._forum.now()
            sighting = Sighting(shown, self._precision, before, after) if shown else None
            check_clock(self._checks.named("clock"), sighting, self._context.zone)
        return survey

    def _check_organisers(self) -> None:
        context = self._context
        with context.db.reading() as tx:
            pinned = context.row(tx).organisers
        if not context.settings.organisers:
            self._checks.named("organisers").warn(
                _("Nobody may open games by PM; name members in `organisers`.")
            )
        for name in context.settings.organisers:
            with self._checks.trying("organisers") as check:
                self._check_organiser(check, name, pinned.get(name))

    def _check_organiser(self, check: Check, name: str, pinned: int | None) -> None:
        member = self._forum.find_member(name)
        if pinned is not None and (member is None or member.id != pinned):
            check.warn(
                _(
                    "{name} stands for member {pinned}, who no longer has that name; write the "
                    "present one in `organisers`.",
                    name=name,
                    pinned=pinned,
                )
            )
        elif member is None:
            check.fail(
                _(
                    "No member is named {name}; write the name in `organisers` as the forum does.",
                    name=name,
                )
            )
        elif member.id == self._forum.me().id:
            check.fail(
                _(
                    "{name} is the herald, which takes no orders from itself; name a person's "
                    "account in `organisers`.",
                    name=name,
                )
            )
        else:
            check.ok(_("{name} is member {id}.", name=name, id=member.id))
