"""Each way in which a game's state can change. None changes in any other."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, JsonValue, TypeAdapter

from parsers.moves.commands import Command
from parsers.moves.reading import Move, Vocabulary
from parsers.pages.model import Member
from service.rules.core import queue, seating
from service.rules.core.capabilities import Commanded, Editable, InAFete, Judged
from service.rules.core.events import Message, News
from service.rules.core.game import SIGN_UP_WAIT, AnyGame
from service.rules.core.notices import Misdirected
from service.rules.core.reading import meaning_of
from service.rules.core.state import Stage

# A move as it is stored, in a history or a conversation.


class KeptMove(BaseModel, frozen=True):
    kind: str
    parts: dict[str, JsonValue] = {}

    @classmethod
    def of(cls, move: Move) -> Self:
        parts = _adapter(type(move)).dump_python(move, mode="json", exclude_defaults=True)
        return cls(kind=type(move).__name__, parts=parts)

    def among(self, vocabulary: Vocabulary) -> Move:
        kind = next(kind for kind in vocabulary.moves if kind.__name__ == self.kind)
        move: Move = _adapter(kind).validate_python(self.parts)
        return move


_ADAPTERS: dict[type[Move], TypeAdapter[Any]] = {}


def _adapter(kind: type[Move]) -> TypeAdapter[Any]:
    if kind not in _ADAPTERS:
        _ADAPTERS[kind] = TypeAdapter(kind)
    return _ADAPTERS[kind]


# Each way in which a game's state can change. None changes in any other.


class _Action(BaseModel, frozen=True):
    def do(self, game: AnyGame) -> bool:
        """False if it comes to nothing. It may also raise a `Refusal`."""
        raise NotImplementedError

    def setting(self, game: AnyGame) -> str:
        """What it was meant for. In a rewritten history, it is done again only in the same."""
        return ""


class Played(_Action, frozen=True):
    kind: Literal["played"] = "played"
    message: Message
    move: KeptMove

    def do(self, game: AnyGame) -> bool:
        return seating.play(game, self.move.among(game.vocabulary), self.message)

    def setting(self, game: AnyGame) -> str:
        is_lasting = self.move.among(game.vocabulary).is_lasting
        return "" if is_lasting else game.turn_before(self.message.author.id)


class Edited(_Action, frozen=True):
    """An accepted post as it now stands. Unless `message` is admitted, nobody has asked for it."""

    kind: Literal["edited"] = "edited"
    message: Message
    moves: list[KeptMove]
    deleted: bool = False

    def do(self, game: AnyGame) -> bool:
        moves = [move.among(game.vocabulary) for move in self.moves]
        if self.message.admitted:
            return Judged.of(game).admit(moves, self.message, game.seat_of(self.message.author.id))
        return Editable.of(game).follow_edit(moves, self.message, deleted=self.deleted)


class Obeyed(_Action, frozen=True):
    """A note, or one of the game's own commands."""

    kind: Literal["obeyed"] = "obeyed"
    message: Message
    command: Command

    def do(self, game: AnyGame) -> bool:
        if game.state.stage is Stage.OVER:
            raise Misdirected("game_over")
        with queue.signed(game, self.message):
            Commanded.of(game).obey(
                self.command, meaning_of(game, self.command, self.message), self.message
            )
        return True

    def setting(self, game: AnyGame) -> str:
        """A note is held to the texts that it marked instead."""
        is_a_note = any(one.verb == self.command.verb for one in Judged.of(game).submissions())
        return "" if is_a_note else game.phase


class _OfAWait(_Action, frozen=True):
    wait: str

    def setting(self, game: AnyGame) -> str:
        return "".join(wait.identity for wait in game.waits() if wait.id == self.wait)


class Ended(_OfAWait, frozen=True):
    kind: Literal["ended"] = "ended"

    def do(self, game: AnyGame) -> bool:
        if not self.setting(game):
            return False
        if self.wait == SIGN_UP_WAIT:
            seating.close_sign_ups(game)
        else:
            game.expire(self.wait)
        return True


class Reopened(_OfAWait, frozen=True):
    kind: Literal["reopened"] = "reopened"

    def do(self, game: AnyGame) -> bool:
        if self.wait == SIGN_UP_WAIT:
            game.announce("sign_ups_reopened")
        else:
            game.reopen(self.wait)
        return True


class Settled(_Action, frozen=True):
    kind: Literal["settled"] = "settled"

    def do(self, game: AnyGame) -> bool:
        return game.state.stage is Stage.PLAY and Judged.of(game).settle()


class Removed(_Action, frozen=True):
    kind: Literal["removed"] = "removed"
    member: int
    why: seating.Removal

    def do(self, game: AnyGame) -> bool:
        return seating.put_out(game, self.member, self.why)


class Renamed(_Action, frozen=True):
    kind: Literal["renamed"] = "renamed"
    member: Member

    def do(self, game: AnyGame) -> bool:
        return seating.follow_rename(game, self.member)


class Substituted(_Action, frozen=True):
    kind: Literal["substituted"] = "substituted"
    leaving: int
    coming: Member

    def do(self, game: AnyGame) -> bool:
        return seating.substitute(game, self.leaving, self.coming)


class Corrected(_Action, frozen=True):
    kind: Literal["corrected"] = "corrected"
    member: int
    points: int

    def do(self, game: AnyGame) -> bool:
        seat = game.seat_of(self.member)
        if seat is None or game.state.stage is Stage.OVER:
            return False
        Commanded.of(game).correct(seat, self.points)
        return True

    def setting(self, game: AnyGame) -> str:
        return game.match_of(self.member)


class Learned(_Action, frozen=True):
    kind: Literal["learned"] = "learned"
    place: int
    news: News

    def do(self, game: AnyGame) -> bool:
        InAFete.of(game).learn(self.place, self.news)
        return True


class Stopped(_Action, frozen=True):
    kind: Literal["stopped"] = "stopped"

    def do(self, game: AnyGame) -> bool:
        game.cancel("stopped")
        return True


Action = Annotated[
    Played
    | Edited
    | Obeyed
    | Ended
    | Reopened
    | Settled
    | Removed
    | Renamed
    | Substituted
    | Corrected
    | Learned
    | Stopped,
    Field(discriminator="kind"),
]
