"""What an admin has the herald do outside a tick: open a game, give an arbiter's command."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained, Invalid
from parsers.moves.commands import COMMON_VERBS, members_named, read_commands
from parsers.pages.model import Member
from service.forums.errors import ForumError
from service.rules.events import Channel, Said
from service.rules.hearing import Outcome
from service.rules.notices import Audience
from service.rules.sitting import Sitting
from service.store.tables import GameRow, MessageRow, Source
from service.worker import composing, ledger, opening, outbox, recovery, troubles
from service.worker.documents import record_of
from service.worker.herald import DEFAULT_BUDGET, Herald
from service.worker.sending import Sender
from service.worker.tick import reaching

# Long enough for a tick in progress to finish.
_PATIENCE = 120


@dataclass(frozen=True)
class Reply:
    """`text` is BBCode. It is `whole` if no part of the message was refused."""

    text: str
    whole: bool


def open_game(herald: Herald, forum: str, request: opening.Request) -> tuple[str, list[Explained]]:
    """The new game's reference, and what kept any of its first posts for a later tick."""
    opening.options_of(request)
    with herald.holding(forum, _PATIENCE) as station:
        with reaching(station):
            plan = opening.check(station, request)
        with herald.db.writing() as tx:
            game = opening.create(tx, station, plan)
        try:
            with reaching(station):
                Sender(station, DEFAULT_BUDGET, only_topics_of=game.id).run()
        except ForumError as error:
            station.alerts.append(error)
        with herald.db.writing() as tx:
            row = tx.get_one(GameRow, game.id)
            topic = outbox.topic_of(tx, row, backstage=False)
            known = {} if row.tableau_post else troubles.current(tx, station)
            refused = known.get(troubles.unwritable(topic.id))
            if refused:
                tx.delete(row)
        if refused:
            raise Explained(refused.english, refused.french)
        return game.ref, station.alerts


def say(herald: Herald, ref: str, message: str) -> Reply:
    """Speak as the game's first arbiter. It takes effect now, and is announced by the next tick."""
    with herald.db.reading() as tx:
        game = find_game(tx, herald, ref)
        sitting = Sitting(record_of(game))
    arbiter, station = sitting.record.arbiters[0], herald.station(game.forum)
    commands = read_commands(message, (*sitting.game.verbs, *COMMON_VERBS), arbiter.name)
    members: dict[str, Member] = {}
    if names := members_named(commands, sitting.game.names):
        with herald.holding(game.forum, _PATIENCE) as holder, reaching(holder):
            members = holder.find_members(names)
    with herald.db.writing() as tx:
        game = tx.get_one(GameRow, game.id)
        time = max(station.forum_time(tx).replace(microsecond=0), game.last_event_at)
        remedies = recovery.remedies(tx, game)
        said = Said(
            time,
            arbiter,
            Channel.PM,
            message,
            by_organiser=True,
            members=members,
            remedies=remedies,
        )
        step = ledger.apply(tx, station, game, said)
        tx.add(
            MessageRow(
                forum=game.forum,
                source=Source.COMMAND_LINE,
                game_id=game.id,
                author_id=arbiter.id,
                author=arbiter.name,
                time=time,
                text=message,
                outcome=step.outcome,
            )
        )
        scribe = composing.scribe_of(tx, station, game)
        answers = [scribe.notice(notice) for notice in step.notices if notice.to is Audience.SENDER]
    return Reply("\n\n".join(answers), step.outcome is Outcome.ACCEPTED and not step.partly_refused)


def find_game(tx: Session, herald: Herald, ref: str) -> GameRow:
    games = tx.scalars(select(GameRow).where(GameRow.forum.in_(herald.config.forums)))
    if game := next((game for game in games if game.ref == ref.strip("[] ").lower()), None):
        return game
    raise Invalid(
        f"No game has the reference {ref!r}; `heraut status` lists them.",
        f"Aucune partie n’a la référence « {ref} » ; « heraut status » en donne la liste.",
    )
