"""Playing the moves of one message, each as a deed of its own."""

from collections.abc import Sequence

from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core.events import Said
from service.rules.core.history import replaying
from service.rules.core.history.actions import Played
from service.rules.core.history.deeds import Deed
from service.rules.core.history.supplies import Supplies
from service.rules.core.kept_moves import KeptMove
from service.rules.core.notices import Refusal
from service.rules.core.record import Draft, LastOrder
from service.rules.core.sitting import Sitting
from service.rules.core.toolkit import SERIAL


class _Upsets(Exception):
    pass


class Playing:
    """`left` are the first move that was refused, and those that fell with it."""

    def __init__(self, sitting: Sitting, said: Said) -> None:
        self.sitting = sitting
        self.said = said
        self.accepted: list[Move] = []
        self.left: list[Move] = []
        self.refusals: list[Refusal] = []
        # Those that the first move drew.
        self.serials: list[int] = []

    def play(self, moves: Sequence[Move], asked: Draft | None = None) -> None:
        """Moves that were `asked` about are made as of then."""
        sitting = self.sitting
        for place, move in enumerate(moves):
            sitting.refused_parts.clear()
            try:
                if self._play(move, asked):
                    self.accepted.append(move)
            except Refusal as refusal:
                refusal.move = refusal.move or move
                self.refusals += [refusal, *sitting.refused_parts]
                self.left = self.left or list(moves[place:] if isinstance(move, SignUp) else [move])
                if isinstance(move, SignUp):
                    break
            else:
                self.refusals += sitting.refused_parts

    def _play(self, move: Move, asked: Draft | None) -> bool:
        sitting, member = self.sitting, self.said.author.id
        if (
            isinstance(move, SignUp)
            and sitting.game.has_seats
            and sitting.record.is_arbiter(member)
        ):
            raise Refusal("arbiter_cannot_play").unmendable()
        action = Played(said=self.said.without_text, move=KeptMove.of(move))
        match = sitting.game.match_of(member)
        if not (asked and not move.is_secret and self._insert(action, asked)):
            done = sitting.do(action, self.said.time)
            if done is None:
                return False
            self.serials = self.serials or done.supplies.counts.get(SERIAL, [])
        if move.is_repeatable:
            sitting.record.last_orders[member] = LastOrder(move=action.move, match=match)
        return True

    def _insert(self, action: Played, asked: Draft) -> bool:
        """False if that would undo what others have done since."""
        sitting, deeds = self.sitting, self.sitting.history.deeds
        place = next((n for n, deed in enumerate(deeds) if deed.moment > asked.moment), len(deeds))
        supplies = Supplies(counts={} if self.accepted else {SERIAL: asked.serials})
        deed = Deed(action=action, time=self.said.time, moment=asked.moment, supplies=supplies)
        try:
            with sitting.all_or_nothing():
                sequel = replaying.rewrite(sitting, place, [deed, *deeds[place:]])
                if sequel.upsets_a_result or any(new is None for _, new in sequel.outcomes):
                    raise _Upsets
        except (Refusal, _Upsets):
            sitting.refused_parts.clear()
            return False
        return True
