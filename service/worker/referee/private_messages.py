"""A PM comes in: it goes to an organiser's draft, to a game, or back with a question."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import timedelta
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.french.names import Names
from parsers.limits import LONGEST_MESSAGE
from parsers.moves.commands import COMMON_VERBS, members_named, read_commands
from parsers.moves.talk import asks_for_console
from parsers.pages.model import Member
from service.forums.errors import Unavailable
from service.forums.interface import reference_of
from service.rules.core import referee
from service.rules.core.events import Channel, Message
from service.rules.core.handling import Outcome
from service.rules.core.notices import Kind, Notice
from service.rules.core.referee import Step
from service.store.tables import GameRow, LetterRow, MessageRow, NoticeRow
from service.worker.admin import recovery
from service.worker.admin.drafts import Drafting
from service.worker.admin.staff import staff
from service.worker.community.requests import MemberRequest
from service.worker.documents import notice_of, record_of
from service.worker.forum_context import ForumContext
from service.worker.read.recovery import named_in
from service.worker.referee import ledger, rate_limits
from service.worker.referee.routing import (
    Address,
    Route,
    address_of,
    is_senders,
    kept_before,
    recent_games,
    route_of,
)
from service.worker.referee.surroundings import surroundings
from service.worker.send import outbox, unconfirmed
from service.worker.send.composing import CONSOLE, DIGEST, gather_help

# How long a command waits for a member's profile, before it is answered without.
_PATIENCE = timedelta(minutes=10)


class NotYet(Exception):
    """The PM may be for a game that cannot take it until more is known."""


class PmRouter:
    """`unread` games must be read before they take anything more; `held` ones, released."""

    def __init__(
        self,
        context: ForumContext,
        pm: MessageRow,
        unread: Collection[int],
        held: Collection[int] = (),
    ) -> None:
        self._context = context
        self._pm = pm
        self._unread = unread
        self._held = held
        self._author = Member(pm.author_id or 0, pm.author)
        self._members: dict[str, Member] = {}
        self._drafting: Drafting | None = None
        self._request: MemberRequest | None = None
        self._organiser = False
        # On a relay, only an arbiter's word says who wrote it: it can reach his game and no more.
        self._is_hearsay = context.settings.by_hand

    def games_at_stake(self, tx: Session) -> list[GameRow]:
        """Those that the PM may be for, as far as can be told without reading it."""
        if named := address_of(tx, self._pm).games:
            return list(named)
        return [g for g in recent_games(tx, self._pm) if is_senders(g, self._pm)]

    def look_up(self) -> None:
        """Ask the forum whatever the answer will need, since no transaction may span a request."""
        context, pm = self._context, self._pm
        if len(pm.text) > LONGEST_MESSAGE:
            return
        with context.db.reading() as tx:
            if not self._is_hearsay:
                self._organiser = self._author.id in context.organisers(tx)
                self._drafting = Drafting.claiming(tx, context, pm, organiser=self._organiser)
                self._request = MemberRequest.claiming(tx, context, pm, organiser=self._organiser)
            summaries = [game.summary for game in self.games_at_stake(tx)]
            text = self._meant(tx, pm)[1].text
            waited = context.forum_time(tx) - pm.time
        if self._request:
            self._request.look_up()
        elif self._drafting:
            self._drafting.look_up()
        elif self._organiser or any(self._author.id in s["arbiters"] for s in summaries):
            # With several games, a player of one may be a stranger to the other.
            players = (
                Names(dict(enumerate(summaries[0]["players"]))) if len(summaries) == 1 else None
            )
            names = members_named(read_commands(text, COMMON_VERBS, pm.author), players)
            try:
                self._members = context.find_members(names)
            except Unavailable:
                if waited < _PATIENCE:
                    raise

    def answer(self, tx: Session) -> None:
        pm = tx.get_one(MessageRow, self._pm.id)
        if len(pm.text) > LONGEST_MESSAGE:
            pm.outcome = Outcome.REFUSED
            self._reply(tx, "too_long", (), most=LONGEST_MESSAGE)
            return
        if handler := self._request or self._drafting:
            pm.outcome = handler.answer(tx)
            return
        wants_link = not self._is_hearsay and asks_for_console(pm.text)
        if wants_link and self._author.id in staff(tx, self._context):
            pm.outcome = Outcome.ACCEPTED
            data: dict[str, Any] = {"public": self._context.config.console.url is not None}
            notice = Notice(
                to=self._author.id, kind=Kind.SECRET, template=CONSOLE, data=data, slot="console"
            )
            rate_limits.reply(tx, self._context, pm, notice, fruitful=True)
            return
        if wants_link and "console" in pm.text.lower():
            pm.outcome = Outcome.REFUSED
            self._reply(tx, "console_is_for_arbiters", ())
            return
        if not self._is_hearsay and (ref := named_in(tx, self._context, pm)):
            pm.outcome = Outcome.REFUSED
            self._reply(tx, "forgotten_game", (), ref=ref)
            return
        self._hand_over(tx, pm)

    def hand_to(self, tx: Session, game: GameRow) -> None:
        """To a game that is being retraced. `NotYet` if it is not for that one alone."""
        last = tx.get_one(MessageRow, self._pm.id)
        if self._request or self._drafting or len(last.text) > LONGEST_MESSAGE:
            raise NotYet
        self._hand_over(tx, last, only=game)

    def _meant(self, tx: Session, pm: MessageRow) -> tuple[MessageRow, Address]:
        """A PM that only names a game stands for the one that was kept until he did."""
        address = address_of(tx, pm)
        if not address.is_all:
            return pm, address
        if kept := kept_before(tx, pm):
            return kept, Address(address.games, address_of(tx, kept).text)
        return pm, Address(address.games, pm.text)

    def _hand_over(self, tx: Session, last: MessageRow, only: GameRow | None = None) -> None:
        pm, address = self._meant(tx, last)

        def said_to(game: GameRow) -> Message:
            said = self._said(tx, game, pm, address.text)
            return replace(said, remedies=frozenset()) if only else said

        def rehearse(game: GameRow) -> Step:
            said = said_to(game)
            return referee.step(record_of(game), said, around=surroundings(tx, game, event=said))

        route = route_of(tx, pm, address.games, rehearse)
        if any(self._must_wait(tx, game) for game in (*route.to, *route.choice)):
            raise NotYet
        if only and list(route.to) != [only]:
            raise NotYet
        if held := self._held_at_stake(tx, route, is_named=bool(address.games)):
            self._keep(tx, held)
            return
        last.outcome = Outcome.ACCEPTED
        pm.outcome = Outcome.IGNORED if route.choice else Outcome.REFUSED
        if route.choice:
            self._reply(tx, "which_game", route.choice)
        elif not route.to:
            self._reply(tx, "no_game", (g for g in recent_games(tx, pm) if not g.finished_at))
        for game in route.to:
            step = ledger.apply(tx, self._context, game, said_to(game), pm)
            pm.game_id, pm.outcome = game.id, step.outcome
        if len(route.to) > 1:
            gather_help(tx, self._context, route.to, self._author.id)

    def _held_at_stake(self, tx: Session, route: Route, *, is_named: bool) -> list[GameRow]:
        """A held game takes only what its arbiters have written since."""
        games = {game.id for game in (*route.to, *route.choice)}
        if self._held and not is_named:  # he may have signed up in a post that is waiting too
            posted = select(MessageRow.game_id).filter_by(author_id=self._author.id, outcome=None)
            games.update(filter(None, tx.scalars(posted)))
        held = (tx.get_one(GameRow, game) for game in games if game in self._held)
        return [
            game
            for game in held
            if not (self._author.id in game.summary["arbiters"] and self._is_since_hold(game))
        ]

    def _is_since_hold(self, game: GameRow) -> bool:
        written = self._pm.latest or self._pm.time
        return game.held_at is None or written >= game.held_at

    def _keep(self, tx: Session, held: list[GameRow]) -> None:
        """It stays pending, and its sender hears why, once."""
        slot, member = f"held {held[0].id} {held[0].held_at}", self._author.id
        told = tx.scalar(select(NoticeRow.id).filter_by(member=member, slot=slot).limit(1))
        if held[0].held_at and self._is_since_hold(held[0]) and not told:
            notice = Notice(to=member, kind=Kind.REFUSAL, template="desk#held", slot=slot)
            outbox.put(tx, self._context, None, [notice])

    def _said(self, tx: Session, game: GameRow, pm: MessageRow, text: str) -> Message:
        return Message(
            pm.time,
            self._author,
            Channel.PM,
            text,
            latest=pm.latest,
            by_organiser=self._organiser,
            members=self._members,
            remedies=recovery.remedies(tx, game),
            shown=self._shown(tx, game),
        )

    def _shown(self, tx: Session, game: GameRow) -> dict[int, str]:
        letter = select(NoticeRow).join(LetterRow).where(NoticeRow.game_id == game.id)
        letter = letter.order_by(NoticeRow.id)
        replied_to = reference_of(self._pm.subject) or ""
        rows = tx.scalars(letter.where(LetterRow.reference == replied_to))
        digests: list[Any] = [n.data for n in map(notice_of, rows) if n.template == DIGEST]
        texts = (text for digest in digests for text in digest["texts"])
        return {text["seat"]: text["id"] for text in texts if "id" in text}

    def _must_wait(self, tx: Session, game: GameRow) -> bool:
        is_arbiter = self._author.id in game.summary["arbiters"]
        unsure = not is_arbiter and unconfirmed.may_have_announced(tx, self._context, game)
        return unsure or game.id in self._unread

    def _reply(self, tx: Session, block: str, games: Iterable[GameRow], **more: Any) -> None:
        listed = [{"ref": g.ref, "title": g.title, "tableau": g.tableau_post} for g in games]
        data: dict[str, Any] = {"games": listed, "organiser": self._organiser, **more}
        notice = Notice(
            to=self._author.id, kind=Kind.REFUSAL, template=f"desk#{block}", data=data, slot=block
        )
        rate_limits.reply(tx, self._context, self._pm, notice)
