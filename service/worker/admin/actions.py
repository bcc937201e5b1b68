"""What an admin has the herald do outside a tick: open a game, speak for an arbiter, find one.

next tick announces them.
"""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained, Invalid, _
from parsers.french.folding import fold
from parsers.french.names import Names
from parsers.moves.commands import COMMON_VERBS, Command, members_named, read_commands
from parsers.pages.model import Member
from service.forums.errors import ForumError
from service.rules.catalog import DICE
from service.rules.core import referee
from service.rules.core.events import Channel, Due, Message
from service.rules.core.handling import Outcome
from service.rules.core.history.undoing import CHANGES
from service.rules.core.notices import Audience, Kind
from service.rules.core.open_record import OpenRecord
from service.rules.core.referee import Step
from service.store import passes
from service.store.tables import GameRow, MessageRow, Source
from service.worker import troubles
from service.worker.admin import dice_tables, library, opening, programmes, recovery
from service.worker.admin.staff import issue_link, staff
from service.worker.community import seasons
from service.worker.documents import record_of
from service.worker.forum_context import ForumContext
from service.worker.herald import DEFAULT_BUDGET, Herald
from service.worker.read import inbox
from service.worker.referee import ledger
from service.worker.referee.surroundings import surroundings
from service.worker.send import composing, outbox
from service.worker.send.sending import Sender
from service.worker.tick import reaching

# An arbiter's commands from the command line or the console. They take effect at once, and the
# next tick announces them.

# Long enough for a tick in progress to finish.
PATIENCE = 120


@dataclass(frozen=True)
class Reply:
    """`text` is BBCode. It is `whole` if no part of the message was refused."""

    text: str
    whole: bool
    accepted: bool
    message: int


@dataclass(frozen=True)
class Preview:
    """What a command would change, in BBCode. If it `rolls`, the dice may have it otherwise."""

    text: str
    accepted: bool
    rolls: bool
    # The waits that it closes would end the game before it has begun.
    cancels: bool = False


def find_members(herald: Herald, forum: str, names: Iterable[str]) -> dict[str, Member]:
    names = list(names)
    if not names:
        return {}
    with herald.holding(forum, PATIENCE) as holder, reaching(holder):
        return holder.find_members(names)


def known_author(tx: Session, game: GameRow, name: str) -> Member | None:
    """Someone who has written to this game under that very name, and needs no looking up."""
    authors = select(MessageRow.author_id).filter_by(game_id=game.id, author=name)
    member = tx.scalar(authors.order_by(MessageRow.id.desc()).limit(1))
    return None if member is None else Member(member, name)


def saying(
    tx: Session,
    context: ForumContext,
    game: GameRow,
    arbiter: Member,
    message: str | Sequence[Command],
    *,
    organiser: bool = False,
    members: Mapping[str, Member] | None = None,
) -> Message:
    """Commands that a form has built are not read again, so no field can hold a second one."""
    commands = () if isinstance(message, str) else tuple(message)
    return Message(
        max(context.forum_time(tx).replace(microsecond=0), game.last_event_at),
        arbiter,
        Channel.PM,
        message if isinstance(message, str) else "\n".join(c.written for c in commands),
        by_organiser=organiser,
        members=members or {},
        remedies=recovery.remedies(tx, game),
        commands=commands,
        direct=True,
    )


def foresee(tx: Session, context: ForumContext, game: GameRow, said: Message) -> Preview:
    """On other dice than the game's own: choosing by what they will give would be cheating."""
    record, unknown = record_of(game), secrets.token_hex()
    seeds = [seed.model_copy(update={"value": unknown}) for seed in record.seeds]
    record = record.model_copy(update={"seeds": seeds, "reserve": unknown})
    step = referee.step(record, said, around=surroundings(tx, game, event=said))
    accepted = step.outcome is Outcome.ACCEPTED
    renderer = composing.renderer_of(tx, context, game)
    answers = (n for n in step.notices if n.template == CHANGES or n.kind is Kind.REFUSAL)
    text = "\n\n".join(map(renderer.notice, answers))
    return Preview(text, accepted, bool(step.rolls), accepted and _cancels(tx, game, step, said))


def _cancels(tx: Session, game: GameRow, step: Step, said: Message) -> bool:
    if not any(timer.closed for timer in step.record.timers.values()):
        return False
    ended = referee.step(step.record, Due(said.time), around=surroundings(tx, game))
    return bool(ended.record.state["void"])


def give(
    tx: Session,
    context: ForumContext,
    game: GameRow,
    said: Message,
    source: Source,
    subject: str = "",
) -> Reply:
    """The `subject` of a note from the console is the id of its text."""
    message = MessageRow(
        forum=game.forum,
        source=source,
        game_id=game.id,
        author_id=said.author.id,
        author=said.author.name,
        time=said.time,
        subject=subject,
        text=said.text,
    )
    tx.add(message)
    tx.flush()
    step = ledger.apply(tx, context, game, said, message)
    message.outcome = step.outcome
    renderer = composing.renderer_of(tx, context, game)
    answers = [renderer.notice(notice) for notice in step.notices if notice.to is Audience.SENDER]
    accepted = step.outcome is Outcome.ACCEPTED
    return Reply("\n\n".join(answers), accepted and not step.partly_refused, accepted, message.id)


# What an admin has the herald do outside a tick: open a game, speak for an arbiter, find one.


def open_game(herald: Herald, forum: str, request: opening.Request) -> tuple[str, list[Explained]]:
    return publish(herald, forum, check_game(herald, forum, request))


def check_game(herald: Herald, forum: str, request: opening.Request) -> opening.Plan:
    opening.options_of(request)
    with herald.holding(forum, PATIENCE) as context, reaching(context):
        check = dice_tables.check if request.game == DICE else opening.check
        return check(context, request)


def check_hall(herald: Herald, forum: str, section: int | None) -> int:
    with herald.holding(forum, PATIENCE) as context, reaching(context):
        return seasons.check_hall(context, section)


def check_fete(
    herald: Herald, forum: str, written: Mapping[str, Any], folder: Path | None = None
) -> programmes.FetePlan:
    with herald.db.reading() as tx:
        games = library.all_games(tx, forum)
    programme = programmes.programme_of(
        written, games, folder, by_hand=herald.config.forums[forum].by_hand
    )
    with herald.holding(forum, PATIENCE) as context, reaching(context):
        return programmes.check(context, programme)


def publish(herald: Herald, forum: str, plan: opening.Plan) -> tuple[str, list[Explained]]:
    """The new game's reference, and what kept any of its first posts for a later tick."""
    with herald.holding(forum, PATIENCE) as context:
        with context.db.writing() as tx:
            game = opening.create(tx, context, plan)
        if context.settings.by_hand or game.is_table:
            return game.ref, []
        try:
            with reaching(context):
                Sender(context, DEFAULT_BUDGET, only_topics_of=game.id).run()
        except ForumError as error:
            context.alerts.append(error)
        with context.db.writing() as tx:
            row = tx.get_one(GameRow, game.id)
            topic = outbox.topic_of(tx, row, backstage=False)
            known = {} if row.tableau_post else troubles.current(tx, context)
            refused = known.get(troubles.unwritable(topic.id))
            if refused:
                tx.delete(row)
        if refused:
            raise Explained(refused)
        return game.ref, context.alerts


def say(herald: Herald, ref: str, message: str) -> Reply:
    """Speak as the game's first arbiter."""
    with herald.db.reading() as tx:
        game = find_game(tx, herald, ref)
        opened = OpenRecord(record_of(game))
    arbiter, context = opened.record.arbiters[0], herald.context(game.forum)
    given = read_commands(message, (*opened.game.verbs, *COMMON_VERBS), arbiter.name)
    members = find_members(herald, game.forum, members_named(given, opened.game.names))
    with context.db.writing() as tx:
        game = tx.get_one(GameRow, game.id)
        said = saying(tx, context, game, arbiter, message, organiser=True, members=members)
        return give(tx, context, game, said, Source.COMMAND_LINE)


def login_link(herald: Herald, forum: str, name: str) -> str:
    member, token = staff_member(herald, forum, name), passes.new_token()
    with herald.db.writing() as tx:
        issue_link(tx, herald.context(forum), member, token)
    return herald.config.console.link(token)


def staff_member(herald: Herald, forum: str, name: str) -> Member:
    context = herald.context(forum)
    with herald.db.reading() as tx:
        unpinned = set(context.settings.organisers) - context.row(tx).organisers.keys()
    if any(fold(name) == fold(organiser) for organiser in unpinned):
        with herald.holding(forum, PATIENCE) as holder, reaching(holder):
            inbox.pin_organisers(holder)
    with herald.db.reading() as tx:
        names = staff(tx, context)
    # A login is no place for the first letters of a name.
    member = Names(names).named(name, beginnings=False).key
    if member is None:
        known = ", ".join(names.values()) or "—"
        raise Invalid(
            _(
                "{name!r} is neither an arbiter nor an organiser; choose among: {known}.",
                name=name,
                known=known,
            )
        )
    return Member(member, names[member])


def find_game(tx: Session, herald: Herald, ref: str) -> GameRow:
    games = tx.scalars(select(GameRow).where(GameRow.forum.in_(herald.config.forums)))
    if game := next((game for game in games if game.ref == ref.strip("[] ").lower()), None):
        return game
    raise Invalid(_("No game has the reference {ref!r}; `heraut status` lists them.", ref=ref))
