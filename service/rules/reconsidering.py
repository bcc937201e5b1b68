"""`admettre` and `ignorer`: the arbiter overrules what the herald made of a post."""

from dataclasses import replace
from datetime import datetime

from parsers.limits import LONGEST_MESSAGE
from parsers.moves.commands import Command
from parsers.moves.french.names import Names
from service.rules import seating
from service.rules.events import Said
from service.rules.notices import Refusal
from service.rules.record import KeptPost
from service.rules.sitting import Sitting
from service.rules.state import Stage


def keep_accepted(sitting: Sitting, said: Said) -> None:
    """For `ignorer`, which needs no text. His refused post is no longer to be admitted."""
    record, author = sitting.record, said.author.id
    if post := _kept(sitting, said, accepted=True):
        record.last_accepted[author] = _without_text(post)
    if author in record.admissible and not record.admissible[author].accepted:
        del record.admissible[author]


def keep_admissible(
    sitting: Sitting, said: Said, *, accepted: bool = False, deleted: bool = False
) -> None:
    """For `admettre`: a refused post, or an `accepted` one that has changed since."""
    record, earlier = sitting.record, sitting.record.admissible.get(said.author.id)
    pushed = [*record.displaced, *([earlier] if earlier and earlier.accepted else [])]
    record.displaced = [post for post in pushed if post.id != said.post]
    if post := _kept(sitting, said, accepted=accepted, deleted=deleted):
        record.admissible[said.author.id] = post


def _kept(
    sitting: Sitting, said: Said, *, accepted: bool, deleted: bool = False
) -> KeptPost | None:
    if said.post is None or len(said.message) > LONGEST_MESSAGE:
        return None
    return KeptPost(
        id=said.post,
        author=said.author,
        channel=said.channel,
        message=said.message,
        images=said.images,
        accepted=accepted,
        deleted=deleted,
        phase=sitting.game.phase,
    )


def _without_text(post: KeptPost) -> KeptPost:
    return post.model_copy(update={"message": "", "images": ()})


def hear_on_behalf(sitting: Sitting, said: Said) -> bool:
    """Take a member's move from the arbiter's hand, so that a refusal names whose it was."""
    is_arbiter = sitting.record.is_arbiter(said.author.id)
    try:
        return seating.hear(sitting.game, said, may_sign_up=not is_arbiter)
    except Refusal as refusal:
        refusal.on_behalf_of = said.author
        raise


class Reconsideration:
    def __init__(self, sitting: Sitting, command: Command) -> None:
        self.sitting = sitting
        self.record = sitting.record
        self.game = sitting.game
        self.command = command

    def admit(self, time: datetime) -> None:
        post = self._take_displaced() or self._take_post(self.record.admissible, "nothing_to_admit")
        self.game.announce_figures("post_admitted", name=post.author.name)
        if post.deleted:
            self._strike(post)
            return
        said = Said(
            time,
            post.author,
            post.channel,
            post.message,
            post.id,
            post.images,
            admitted=True,
        )
        said = said if post.accepted else replace(said, refused_in=post.phase)
        seat = self.game.seat_of(post.author.id)
        if post.accepted and self.game.admit(said, seat):
            return
        # An edited sign-up replaces the first one by itself, and so keeps its place.
        signs_up = (
            seat is not None and seat.post == post.id and self.game.state.stage is Stage.SIGN_UP
        )
        if post.accepted and not signs_up:
            self._strike(post)
        if not hear_on_behalf(self.sitting, said) and (signs_up or not post.accepted):
            raise Refusal("no_move_in_post", name=post.author.name)
        self.record.last_accepted[post.author.id] = _without_text(post)

    def ignore(self) -> None:
        post = self._take_post(self.record.last_accepted, "nothing_to_strike")
        self.game.announce_figures("post_struck", name=post.author.name)
        self._strike(post)

    def _strike(self, post: KeptPost) -> None:
        member = post.author.id
        if not (
            seating.strike_sign_up(self.game, member, post.id) or self.game.strike(member, post.id)
        ):
            raise Refusal("post_already_counted", name=post.author.name)

    def _take_displaced(self) -> KeptPost | None:
        post = next((p for p in self.record.displaced if p.id == self.command.post), None)
        self.record.displaced = [other for other in self.record.displaced if other is not post]
        return post

    def _take_post(self, posts: dict[int, KeptPost], reason: str) -> KeptPost:
        name = self.command.target_and_body()[0]
        seat_key = self.game.names.named(name).key
        authors = Names({member: post.author.name for member, post in posts.items()})
        member = authors.named(name).key if seat_key is None else self.game.seat(seat_key).member
        if (
            member is None
            or member not in posts
            or self.command.post not in (None, posts[member].id)
        ):
            raise Refusal(reason, written=name)
        return posts.pop(member)
