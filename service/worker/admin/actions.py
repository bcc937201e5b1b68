"""What an admin has the herald do outside a tick: open a game, speak for an arbiter, find one."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained, Invalid
from parsers.french.folding import fold
from parsers.french.names import Names
from parsers.moves.commands import COMMON_VERBS, members_named, read_commands
from parsers.pages.model import Member
from service.forums.errors import ForumError
from service.rules.core.sitting import Sitting
from service.store.tables import GameRow, Source
from service.worker import troubles
from service.worker.admin import commands, opening, programmes
from service.worker.admin.staff import staff
from service.worker.documents import record_of
from service.worker.herald import DEFAULT_BUDGET, Herald
from service.worker.read import inbox
from service.worker.send import outbox
from service.worker.send.sending import Sender
from service.worker.tick import reaching


def open_game(herald: Herald, forum: str, request: opening.Request) -> tuple[str, list[Explained]]:
    return publish(herald, forum, check_game(herald, forum, request))


def check_game(herald: Herald, forum: str, request: opening.Request) -> opening.Plan:
    opening.options_of(request)
    with herald.holding(forum, commands.PATIENCE) as station, reaching(station):
        return opening.check(station, request)


def check_fete(
    herald: Herald, forum: str, written: Mapping[str, Any], folder: Path | None = None
) -> programmes.FetePlan:
    programme = programmes.programme_of(
        written, folder, by_hand=herald.config.forums[forum].by_hand
    )
    with herald.holding(forum, commands.PATIENCE) as station, reaching(station):
        return programmes.check(station, programme)


def publish(herald: Herald, forum: str, plan: opening.Plan) -> tuple[str, list[Explained]]:
    """The new game's reference, and what kept any of its first posts for a later tick."""
    with herald.holding(forum, commands.PATIENCE) as station:
        with station.db.writing() as tx:
            game = opening.create(tx, station, plan)
        if station.settings.by_hand:
            return game.ref, []
        try:
            with reaching(station):
                Sender(station, DEFAULT_BUDGET, only_topics_of=game.id).run()
        except ForumError as error:
            station.alerts.append(error)
        with station.db.writing() as tx:
            row = tx.get_one(GameRow, game.id)
            topic = outbox.topic_of(tx, row, backstage=False)
            known = {} if row.tableau_post else troubles.current(tx, station)
            refused = known.get(troubles.unwritable(topic.id))
            if refused:
                tx.delete(row)
        if refused:
            raise Explained(refused.english, refused.french)
        return game.ref, station.alerts


def say(herald: Herald, ref: str, message: str) -> commands.Reply:
    """Speak as the game's first arbiter."""
    with herald.db.reading() as tx:
        game = find_game(tx, herald, ref)
        sitting = Sitting(record_of(game))
    arbiter, station = sitting.record.arbiters[0], herald.station(game.forum)
    given = read_commands(message, (*sitting.game.verbs, *COMMON_VERBS), arbiter.name)
    members = commands.find_members(herald, game.forum, members_named(given, sitting.game.names))
    with station.db.writing() as tx:
        game = tx.get_one(GameRow, game.id)
        said = commands.saying(tx, station, game, arbiter, message, organiser=True, members=members)
        return commands.give(tx, station, game, said, Source.COMMAND_LINE)


def staff_member(herald: Herald, forum: str, name: str) -> Member:
    station = herald.station(forum)
    with herald.db.reading() as tx:
        unpinned = set(station.settings.organisers) - station.row(tx).organisers.keys()
    if any(fold(name) == fold(organiser) for organiser in unpinned):
        with herald.holding(forum, commands.PATIENCE) as holder, reaching(holder):
            inbox.pin_organisers(holder)
    with herald.db.reading() as tx:
        names = staff(tx, station)
    # A login is no place for the first letters of a name.
    member = Names(names).named(name, beginnings=False).key
    if member is None:
        known = ", ".join(names.values()) or "—"
        raise Invalid(
            f"{name!r} is neither an arbiter nor an organiser; choose among: {known}.",
            f"« {name} » n’est ni arbitre ni organisateur ; choisissez parmi : {known}.",
        )
    return Member(member, names[member])


def find_game(tx: Session, herald: Herald, ref: str) -> GameRow:
    games = tx.scalars(select(GameRow).where(GameRow.forum.in_(herald.config.forums)))
    if game := next((game for game in games if game.ref == ref.strip("[] ").lower()), None):
        return game
    raise Invalid(
        f"No game has the reference {ref!r}; `heraut status` lists them.",
        f"Aucune partie n’a la référence « {ref} » ; « heraut status » en donne la liste.",
    )
