"""The commands of the Maître de Danse, but for his notes."""

from collections.abc import Callable
from typing import Any

from parsers.moves.commands import Command
from service.rules.core.events import Said
from service.rules.core.notices import Misdirected, Refusal
from service.rules.core.state import Stage
from service.rules.games.bal import prizes
from service.rules.games.bal.marks import POINTS, is_eloquence, positive_grades
from service.rules.games.bal.preparation import fixed_couples
from service.rules.games.bal.state import Ball, Geste, Movement, Part, Step

GESTES_A_MOVEMENT = 2


class Master:
    """One command of one message."""

    def __init__(self, ball: Ball, command: Command, meaning: Any, said: Said) -> None:
        self.ball = ball
        self.state = ball.state
        self.command = command
        self.meaning = meaning
        self.said = said

    def obey(self) -> None:
        _HANDLERS[self.command.verb or ""](self)

    def set_themes(self) -> None:
        if self.state.movements and self.state.movements[0].has_opened:
            raise Refusal("themes_too_late")
        self.state.themes = self.meaning
        if self.state.themes is None:
            raise Refusal("bad_themes")
        # Themes are nobody's to know before the close, and the Ouverture's call gives them.
        called = bool(self.state.movements) and self.state.current.step is Step.HOUR
        self.ball.announce("themes_set", themes=self.state.themes if called else None)

    def fix_couple(self) -> None:
        if self.state.stage is not Stage.SIGN_UP:
            raise Refusal("couples_drawn")
        if self.meaning is None:
            raise Refusal("bad_couple")
        first, second = map(self.ball.seat_named, self.meaning)
        if first.key == second.key:
            raise Refusal("bad_couple")
        couple, earlier = (first.key, second.key), fixed_couples(self.ball)
        kept = [other for other in earlier if set(other).isdisjoint(couple)]
        self.state.couples = [*kept, couple]
        parted = [key for other in earlier if other not in kept for key in other]
        freed = [self.ball.seat(key).name for key in parted if key not in couple]
        self.ball.announce_figures("couple_fixed", names=[first.name, second.name], freed=freed)

    def add_passe(self) -> None:
        if any(m.part is Part.PASSE and m.sheet for m in self.state.movements):
            raise Refusal("passe_published")
        if self.state.second_passe:
            raise Refusal("one_more_passe_only")
        self.state.second_passe = True
        self.ball.announce("second_passe")

    def make_geste(self) -> None:
        movement = self._movement()
        if not movement.has_opened:
            raise Refusal("not_open_yet", movement=movement.part, step=movement.step)
        named, words = self.meaning
        dancer = self.ball.seat_named(named)
        if not dancer.in_play:
            raise Refusal("not_dancing", name=dancer.name)
        if len(movement.gestes) >= GESTES_A_MOVEMENT:
            raise Refusal("no_geste_left")
        encourages = self.command.verb == "encourager"
        movement.gestes.append(Geste(dancer=dancer.key, encourages=encourages))
        block = "encouraged" if encourages else "called_to_order"
        self.ball.announce(block, name=dancer.style, words=words.strip('«»"“” '))

    def challenge(self) -> None:
        movement = self._movement()
        challenge = self.meaning
        if challenge is None or not all(is_eloquence(m) and POINTS[m] > 0 for m in challenge.marks):
            raise Refusal("bad_challenge")
        grades = [grade for mark in challenge.marks for grade in positive_grades(mark)]
        movement.doubled = list(dict.fromkeys([*movement.doubled, *grades]))
        if challenge.words:
            movement.challenges.append(challenge.words)
            self.ball.answer_arbiter("free_challenge")
        self.ball.announce("challenge", movement=movement.part, marks=grades, words=challenge.words)

    def settle_tie(self) -> None:
        if not self.state.tied:
            raise Misdirected("no_tie")
        dancer = self.ball.seat_named(self.meaning[0])
        tied = prizes.podium(self.ball).tied
        if dancer not in tied:
            raise Refusal("not_tied", name=dancer.name, names=[other.name for other in tied])
        self.state.preferred.append(dancer.key)
        self.ball.announce("tie_settled", name=dancer.style)

    def confirm_marks(self) -> None:
        movement = self.state.current if self.state.movements else None
        if movement is None or movement.step not in (Step.MARKING, Step.REVIEW):
            raise Misdirected("nothing_to_validate")
        if unmarked := [self.ball.seat(rp.author).name for rp in movement.rps if rp.note is None]:
            raise Refusal("marks_missing", names=unmarked)
        movement.step = Step.MARKING

    def _movement(self) -> Movement:
        """The unscored Mouvement, if the arbiter could know of it when he wrote."""
        if not self.state.movements:
            raise Misdirected("not_begun")
        movement = self.state.current
        if movement.sheet:
            raise Refusal("dance_over")
        if movement.index and movement.called_by in self.said.unannounced:
            raise Refusal("wait_already_over")
        return movement


_HANDLERS: dict[str, Callable[[Master], None]] = {
    "thèmes": Master.set_themes,
    "couple": Master.fix_couple,
    "passe supplémentaire": Master.add_passe,
    "encourager": Master.make_geste,
    "rappel": Master.make_geste,
    "défi": Master.challenge,
    "départage": Master.settle_tie,
    "valider": Master.confirm_marks,
}
