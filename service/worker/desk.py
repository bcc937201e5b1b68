"""A PM comes in: which game it is for, or whether it is for none."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import or_, select
from sqlalchemy.orm import Session, undefer

from parsers.moves.commands import COMMON_VERBS, members_named, read_commands
from parsers.moves.enquiries import read_enquiry
from parsers.moves.french.folding import fold
from parsers.pages.model import Member
from service.rules import referee
from service.rules.events import Channel, Said
from service.rules.hearing import Outcome
from service.rules.notices import Kind, Notice
from service.store.tables import GameRow, MessageRow
from service.worker import ledger, outbox, recovery
from service.worker.documents import record_of
from service.worker.drafts import Drafting
from service.worker.reading import WATCHED_AFTER_END
from service.worker.station import Station

_REF = re.compile(r"\b([a-z]+(?:-[a-z]+)*)[- ](\d{1,9})\b")


class NotYet(Exception):
    """The PM may be for a game that cannot take it before its next thorough reading."""


class Desk:
    """`game` is the one that the PM is with, should it cause a fault."""

    def __init__(self, station: Station, message: MessageRow, held: Collection[int]) -> None:
        self._station = station
        self._message = message
        self._held = held
        self._author = Member(message.author_id or 0, message.author)
        self._members: dict[str, Member] = {}
        self._drafting: Drafting | None = None
        self._organiser = False
        self.game: int | None = None

    def look_up(self) -> None:
        """Ask the forum whatever the answer will need, since no transaction may span a request."""
        station, message = self._station, self._message
        with station.db.reading() as tx:
            self._organiser = self._author.id in station.organisers(tx)
            named = self._named_game(tx)
            games = [named] if named else self._recent_games(tx)
            arbiter = any(self._author.id in game.summary["arbiters"] for game in games)
            self._drafting = Drafting.claiming(tx, station, message, organiser=self._organiser)
        if self._drafting:
            self._drafting.look_up()
        elif arbiter or self._organiser:
            names = members_named(read_commands(message.text, COMMON_VERBS, message.author))
            self._members = find_members(station, names)

    def answer(self, tx: Session) -> None:
        message = tx.get_one(MessageRow, self._message.id)
        if self._drafting:
            message.outcome = self._drafting.answer(tx)
            return
        said = Said(
            message.time,
            self._author,
            Channel.PM,
            message.text,
            by_organiser=self._organiser,
            members=self._members,
        )
        named = self._named_game(tx)
        games, for_all = ([named], True) if named else self._route(tx, said)
        if any(game.id in self._held for game in games):
            raise NotYet
        message.outcome = Outcome.REFUSED
        if not games:
            self._reply(tx, "no_game", games=self._open_games(tx), organiser=self._organiser)
        elif not for_all:
            self._reply(tx, "which_game", games=[_listed(game) for game in games])
        for game in games if for_all else []:
            self.game = message.game_id = game.id
            if (notices := recovery.obey(tx, self._station, game, said)) is not None:
                outbox.put(tx, self._station, game, notices, self._author.id)
                message.outcome = Outcome.ACCEPTED
            else:
                message.outcome = ledger.apply(
                    tx, self._station, game, said, self._author.id
                ).outcome

    def _route(self, tx: Session, said: Said) -> tuple[Sequence[GameRow], bool]:
        """The games that the PM may be for, and whether it can go to all of them."""
        member, games = self._author.id, self._recent_games(tx)
        theirs = [g for g in games if member in g.summary["members"] + g.summary["arbiters"]]
        live = [g for g in theirs if not g.finished_at]
        playing = [g for g in live if member in g.summary["in_play"] + g.summary["arbiters"]]
        if recovery.is_command(said.message):
            troubled = [g for g in theirs if recovery.has_trouble(tx, g)]
            return troubled or live or theirs, True
        tried = {game.id: self._try(game, said) for game in games}
        if read_enquiry(said.text) and all(tried[g.id] is not None for g in games):
            return playing or live or theirs[-1:], True
        for candidates in (
            [game for game in playing if tried[game.id] is not None],
            [game for game in games if tried[game.id] is Outcome.ACCEPTED],
            [game for game in games if tried[game.id] is not None],
        ):
            if candidates:
                return candidates, len(candidates) == 1
        # No game can take it: each of the sender's says why, and what it would take.
        return playing or live or theirs[-1:], True

    def _try(self, game: GameRow, said: Said) -> Outcome | None:
        """What the game would make of the PM; None if it is not its business."""
        try:
            step = referee.step(record_of(game), said)
        except Exception:
            # If the PM is for this game, the fault comes again and is then reported.
            return Outcome.REFUSED if self._author.id in game.summary["members"] else None
        return None if step.misdirected else step.outcome

    def _named_game(self, tx: Session) -> GameRow | None:
        for kind, number in _REF.findall(fold(self._message.subject)):
            game = tx.get(GameRow, int(number))
            if game and game.forum == self._station.name and f"-{kind}".endswith(f"-{game.game}"):
                return game
        return None

    def _recent_games(self, tx: Session) -> Sequence[GameRow]:
        recent = GameRow.finished_at > self._message.time - WATCHED_AFTER_END
        query = (
            select(GameRow).filter_by(forum=self._station.name).options(undefer(GameRow.summary))
        )
        return tx.scalars(
            query.where(or_(GameRow.finished_at.is_(None), recent)).order_by(GameRow.id)
        ).all()

    def _open_games(self, tx: Session) -> list[dict[str, Any]]:
        return [_listed(game) for game in self._recent_games(tx) if not game.finished_at]

    def _reply(self, tx: Session, block: str, **data: Any) -> None:
        notice = Notice(
            to=self._author.id, kind=Kind.REFUSAL, template=f"desk#{block}", data=data, slot=block
        )
        outbox.put(tx, self._station, None, [notice])


def find_members(station: Station, names: Collection[str]) -> dict[str, Member]:
    found = {name: station.forum.find_member(name) for name in dict.fromkeys(names)}
    return {name: member for name, member in found.items() if member}


def _listed(game: GameRow) -> dict[str, Any]:
    return {"ref": game.ref, "title": game.title, "tableau": game.tableau_post}
