"""Opening a game, from the command line or from an organiser's form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy.orm import Session

from parsers.errors import Invalid, _, located
from parsers.pages.model import Member
from service.forums.errors import OutOfReach, Unavailable, is_forum_wide
from service.forums.interface import Survey, TopicReading
from service.rules.catalog import game_type, stored_type
from service.rules.core import referee
from service.rules.core.notices import Audience, Kind, Notice
from service.rules.core.options import Options
from service.rules.core.referee import Step
from service.store.tables import GameRow, TopicRow
from service.validation import read_text, validated
from service.worker.forum_context import ForumContext
from service.worker.read import inbox, recovery, timekeeping, topics
from service.worker.read.recovery import TABLEAU
from service.worker.read.sections import Watch
from service.worker.read.topics import free_topic
from service.worker.referee import ledger, surroundings, traces
from service.worker.send import outbox

LONGEST_TITLE = 100
LONGEST_SPEECH = 20_000


@dataclass(frozen=True)
class Request:
    """As a person wrote it. `topic` is a number or an address."""

    game: str
    arbiters: Sequence[str]
    section: int | None = None
    topic: str | None = None
    title: str | None = None
    speech: str = ""
    options: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Place:
    """An existing topic comes with its `reading`, so that a long one is not read twice."""

    section: int
    topic: int | None
    reading: TopicReading | None = None
    # With it, the whole section is meant, and no topic is ever opened.
    watch: Watch | None = None


@dataclass(frozen=True)
class Plan:
    """A request that has been checked against the game and the forum."""

    game: str
    title: str
    speech: str
    options: Options
    arbiters: list[Member]
    place: Place
    backstage: Place | None
    time: datetime


def options_of(request: Request) -> Options:
    return validated(game_type(request.game).options_type, request.options or {}, "options")


def check(context: ForumContext, request: Request) -> Plan:
    options = options_of(request)
    title = " ".join((request.title or "").split()) or game_type(request.game).title
    for key, text, most in (
        (_("title"), title, LONGEST_TITLE),
        (_("speech"), request.speech, LONGEST_SPEECH),
    ):
        if len(text) > most:
            raise Invalid(_("{key}: is over {most} characters; shorten it.", key=key, most=most))
    place = _place(context, request.section, request.topic)
    backstage = None
    if options.coulisses is True:
        backstage = Place(place.section, None)
    elif options.coulisses:
        backstage = _place(context, None, str(options.coulisses), taken=place.topic)
    arbiters = arbiters_named(context, request.arbiters)
    now = take_bearings(context)
    closing = options.inscriptions
    if (
        isinstance(closing, datetime)
        and closing.replace(tzinfo=closing.tzinfo or ZoneInfo(context.zone)) <= now
    ):
        raise Invalid(_("options.inscriptions: that date has passed; give a later one."))
    return Plan(
        request.game, title, request.speech.strip(), options, arbiters, place, backstage, now
    )


def take_bearings(context: ForumContext) -> datetime:
    """The forum's time, once we know what mail is not ours and what references are taken."""
    if not context.settings.by_hand:
        inbox.leave_old_mail(context)
        recovery.among_sent_pms(context)
    return timekeeping.note_contact(context)


def first_step(context: ForumContext, plan: Plan) -> Step:
    return referee.open_game(
        plan.game,
        plan.options,
        plan.arbiters,
        time=plan.time,
        zone=context.zone,
        seed=context.new_secret(),
        reserve=context.new_secret(),
    )


def create(
    tx: Session,
    context: ForumContext,
    plan: Plan,
    fete: int | None = None,
    table_of: int | None = None,
) -> GameRow:
    """Store the game, with its opening posts in the outbox."""
    step = first_step(context, plan)
    game = GameRow(
        forum=context.name,
        game=plan.game,
        title=plan.title,
        speech=plan.speech,
        opened_at=plan.time,
        last_event_at=plan.time,
        fete=fete,
        is_table=not stored_type(plan.game).has_tableau,
        watch=plan.place.watch.kept() if plan.place.watch else None,
        table_of=table_of,
    )
    ledger.keep(game, step, plan.time)
    tx.add(game)
    tx.flush()
    surroundings.amend(tx, game, step.history)
    traces.begin(tx, game, plan.arbiters)
    reread_at = context.clock.now() + topics.REREAD_EVERY
    tableau = Notice(to=Audience.TOPIC, kind=Kind.RESULT, template=TABLEAU)
    notices = [] if table_of else [*[tableau] * (not game.is_table), *step.notices]
    for place in filter(None, (plan.place, plan.backstage)):
        topic = TopicRow(
            game_id=game.id,
            backstage=place is plan.backstage,
            section=place.section,
            number=place.topic,
            reread_at=reread_at,
        )
        tx.add(topic)
        if place.reading:
            tx.flush()
            topics.keep(tx, context, topic, place.reading, context.row(tx).herald or 0, plan.time)
    if plan.backstage:
        notices.append(
            Notice(to=Audience.BACKSTAGE, kind=Kind.RESULT, template="topic#backstage_opening")
        )
    outbox.put(tx, context, game, notices)
    return game


def _place(
    context: ForumContext, section: int | None, topic: str | None, taken: int | None = None
) -> Place:
    if topic is not None:
        return existing_topic(context, topic, taken)
    if section is None and not context.settings.by_hand:
        raise Invalid(_("section: is missing; give the number of a section, or an existing topic."))
    return place_in(context, section or 0)


def place_in(context: ForumContext, section: int) -> Place:
    if context.settings.by_hand:
        return Place(section, None)
    try:
        recovery.among_topics(context, context.forum.list_section(section, ()).own)
    except OutOfReach:
        raise unreadable(section) from None
    if rights(context, section).opens_topics is False:
        raise Invalid(
            _(
                "section: the herald may not open a topic in section {section}; choose another, "
                "or ask an administrator for that right.",
                section=section,
            )
        )
    return Place(section, None)


def unreadable(section: int) -> Invalid:
    return Invalid(
        _(
            "section: the herald cannot read section {section}; check the number and its rights.",
            section=section,
        )
    )


def rights(context: ForumContext, section: int) -> Survey:
    """A page that fails proves nothing against them."""
    try:
        return context.forum.survey(section)
    except (OutOfReach, Unavailable) as error:
        if is_forum_wide(error):
            raise
        return Survey()


def existing_topic(
    context: ForumContext, written: str, taken: int | None = None, since: datetime | None = None
) -> Place:
    """With `since`, what is older need not be read."""
    with context.db.reading() as tx:
        number = free_topic(tx, context, written, taken)
    if context.settings.by_hand:
        return Place(0, number)
    try:
        reading = (
            context.forum.read_tail(number, since) if since else context.forum.read_topic(number)
        )
    except OutOfReach:
        reading = None
    if reading is None or reading.locked:
        raise Invalid(
            _(
                "topic: topic {number} is locked or cannot be read; check the number and its "
                "rights.",
                number=number,
            )
        )
    if rights(context, reading.section).replies is False:
        raise Invalid(
            _(
                "topic: the herald may not reply in topic {number}; ask an administrator.",
                number=number,
            )
        )
    return Place(reading.section, number, reading)


def arbiters_named(context: ForumContext, names: Sequence[str]) -> list[Member]:
    try:
        return list(dict.fromkeys(_arbiter(context, name) for name in names))
    except Invalid:
        # A form's commas part the names, but one name may hold a comma.
        if len(names) > 1 and (found := context.find_members([", ".join(names)])):
            return list(found.values())
        raise


def _arbiter(context: ForumContext, name: str) -> Member:
    member = context.find_members([name]).get(name)
    if member is None and context.settings.by_hand:
        raise Invalid(
            _(
                "arbiter: {name!r} is close to a name already known; write that one as it is, "
                "or, if this is someone else, list him in organisers.",
                name=name,
            )
        )
    if member is None:
        raise Invalid(
            _(
                "arbiter: no other member is named {name!r}; write the name as the forum does.",
                name=name,
            )
        )
    return member


def with_files(game: str, options: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """The options, with the text of each file in the place of its name.

    Only the admin's own commands and files may name one: never a PM or a form.
    """
    whole = dict(options)
    for key in game_type(game).file_options:
        name = options.get(key)
        if isinstance(name, str) and name and "\n" not in name:
            try:
                whole[key] = read_text(folder / name) + "\n"
            except Invalid as error:
                raise located(f"options.{key}", located(name, error)) from None
    return whole
