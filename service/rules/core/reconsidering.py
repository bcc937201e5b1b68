"""`pour`, `admettre` and `ignorer`: the arbiter overrules what the herald made of a message."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from parsers.french.names import Names
from parsers.limits import LONGEST_MESSAGE
from parsers.moves.commands import Command
from parsers.moves.reading import Move
from service.rules.core.events import Message
from service.rules.core.history.actions import Edited, KeptMove
from service.rules.core.history.undoing import Undoing
from service.rules.core.notices import Refusal
from service.rules.core.open_record import OpenRecord
from service.rules.core.questions import Playing
from service.rules.core.reading import sure_moves, vouched_moves
from service.rules.core.record import KeptPost
from service.rules.core.state import Stage


def keep_accepted(opened: OpenRecord, message: Message) -> None:
    """For `ignorer`, which needs no text. His refused post is no longer to be admitted."""
    record, author = opened.record, message.author.id
    if (post := _kept(opened, message, accepted=True)) is None:
        return
    record.last_accepted[author] = _without_text(post)
    if author in record.admissible and not record.admissible[author].accepted:
        del record.admissible[author]


def keep_admissible(
    opened: OpenRecord, message: Message, *, accepted: bool = False, deleted: bool = False
) -> None:
    """For `admettre`: a refused post, or an `accepted` one that has changed since."""
    record, earlier = opened.record, opened.record.admissible.get(message.author.id)
    pushed = [*record.displaced, *([earlier] if earlier and earlier.accepted else [])]
    record.displaced = [post for post in pushed if post.id != message.post]
    if post := _kept(opened, message, accepted=accepted, deleted=deleted):
        record.admissible[message.author.id] = post


def _kept(
    opened: OpenRecord, message: Message, *, accepted: bool, deleted: bool = False
) -> KeptPost | None:
    if message.post is None or len(message.text) > LONGEST_MESSAGE:
        return None
    return KeptPost(
        id=message.post,
        author=message.author,
        channel=message.channel,
        message=message.text,
        images=message.images,
        accepted=accepted,
        deleted=deleted,
        phase=opened.game.phase,
    )


def _without_text(post: KeptPost) -> KeptPost:
    return post.model_copy(update={"message": "", "images": ()})


def enter(opened: OpenRecord, message: Message) -> None:
    """`pour`: a move that does not replace his last by itself is put in its place."""
    moves = vouched_moves(opened.game, message)
    may_supplant = bool(moves) and not (moves[0].is_secret or moves[0].is_lasting)
    supplants = may_supplant and Undoing(opened, message.time).supplant(moves[0], message)
    if not (_play(opened, moves[supplants:], message) or supplants):
        raise Refusal("no_move_in_post", name=message.author.name)
    opened.record.drafts.pop(message.author.id, None)


def _play(opened: OpenRecord, moves: Sequence[Move], message: Message) -> bool:
    playing = Playing(opened, message)
    playing.play(moves)
    opened.refused_parts[:] = playing.refusals
    if playing.refusals and not playing.accepted:
        raise opened.refused_parts.pop(0)
    return bool(playing.accepted)


class Reconsideration:
    def __init__(self, opened: OpenRecord, command: Command, time: datetime) -> None:
        self.opened = opened
        self.command = command
        self.time = time

    def admit(self) -> None:
        opened = self.opened
        admissible = opened.record.admissible
        post = self._take_displaced() or self._take_post(admissible, "nothing_to_admit")
        opened.game.announce_figures(
            "post_admitted", name=opened.game.public_name(post.author.name)
        )
        if post.deleted:
            self._strike(post)
            return
        message = Message(
            self.time, post.author, post.channel, post.message, post.id, post.images, admitted=True
        )
        if post.accepted and self._take_in_place(replace(message, revises=True)):
            return
        message = message if post.accepted else replace(message, refused_in=post.phase)
        seat = opened.game.seat_of(post.author.id)
        # An edited sign-up replaces the first one by itself, and so keeps its place.
        signs_up = seat and seat.post == post.id and opened.game.state.stage is Stage.SIGN_UP
        if post.accepted and not signs_up:
            self._strike(post)
        is_played = _play(opened, vouched_moves(opened.game, message), message)
        if not is_played and (signs_up or not post.accepted):
            raise Refusal("no_move_in_post", name=post.author.name)
        opened.record.last_accepted[post.author.id] = _without_text(post)

    def ignore(self) -> None:
        post = self._take_post(self.opened.record.last_accepted, "nothing_to_strike")
        self.opened.game.announce_figures(
            "post_struck", name=self.opened.game.public_name(post.author.name)
        )
        self._strike(post)

    def _take_in_place(self, message: Message) -> bool:
        moves = [KeptMove.of(move) for move in sure_moves(self.opened.game, message)]
        return (
            self.opened.do(Edited(message=message.without_text, moves=moves), self.time) is not None
        )

    def _strike(self, post: KeptPost) -> None:
        Undoing(self.opened, self.time).strike(post.author, post.id)

    def _take_displaced(self) -> KeptPost | None:
        record = self.opened.record
        post = next((p for p in record.displaced if p.id == self.command.post), None)
        record.displaced = [other for other in record.displaced if other is not post]
        return post

    def _take_post(self, posts: dict[int, KeptPost], reason: str) -> KeptPost:
        game, name = self.opened.game, self.command.target_and_body()[0]
        seat_key = game.names.named(name).key
        authors = Names({member: post.author.name for member, post in posts.items()})
        member = authors.named(name).key if seat_key is None else game.seat(seat_key).member
        if (
            member is None
            or member not in posts
            or self.command.post not in (None, posts[member].id)
        ):
            raise Refusal(reason, written=name)
        return posts.pop(member)
