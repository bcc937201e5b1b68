"""What the ornaments and the arbiter's gestes are worth, in the order in which they came."""

from collections import Counter
from dataclasses import dataclass

from parsers.moves.bal_ornaments import Figure
from parsers.moves.balls import Role
from service.rules.games.bal.account import Account
from service.rules.games.bal.relations import Relations
from service.rules.games.bal.speech import Worth
from service.rules.games.bal.state import Exit, Heading, Ornament

_WIT_NEEDED = 3
_EXCUSES_THAT_ELIMINATE = 3
_TRIPS_THAT_FELL = 2


@dataclass(frozen=True)
class Barb:
    """A moquerie as it was taken, or a compliment that counted as one."""

    author: int
    victim: int
    value: int


class Effects:
    def __init__(self, account: Account, worths: dict[int, Worth]) -> None:
        self.barbs: list[Barb] = []
        self._account = account
        self._movement = account.movement
        self._worths = worths
        self._relations = Relations(account.ball, account.movement)
        self._safe_from_rappel: set[int] = set()
        self._trips: Counter[int] = Counter()

    def score(self) -> None:
        for ornament in self._movement.ornaments:
            if ornament.target is None:
                self._unaimed(ornament)
            else:
                self._aimed(ornament, ornament.target)
            self._relations.record(ornament, self._movement)
        for geste in self._movement.gestes:
            reason, points = ("encouraged", 3) if geste.encourages else ("rappel", -2)
            if not geste.encourages and geste.dancer in self._safe_from_rappel:
                reason, points = "rappel_void", 0
            self._account.add(geste.dancer, points, Heading.MASTER, reason)

    def exit_of(self, dancer: int) -> Exit | None:
        if self._trips[dancer] - self._steps(dancer) >= _TRIPS_THAT_FELL:
            return Exit.FALL
        return (
            Exit.EXCUSES if self._relations.apologies[dancer] >= _EXCUSES_THAT_ELIMINATE else None
        )

    def _unaimed(self, ornament: Ornament) -> None:
        """A baise-main, an s'éloigner or a pas de danse counts with what it modifies."""
        author = ornament.author
        if ornament.figure is Figure.SALUT:
            self._safe_from_rappel.add(author)
        elif ornament.figure is Figure.MOQUERIE and self._worths[author].total > _WIT_NEEDED:
            self._safe_from_rappel.add(author)
            self._add(author, 4, "arbiter_mocked")
        elif ornament.figure is Figure.MOQUERIE:
            self._add(author, -2, "arbiter_unamused")

    def _aimed(self, ornament: Ornament, target: int) -> None:
        author = ornament.author
        match ornament.figure:
            case Figure.COMPLIMENT | Figure.MOQUERIE:
                self._phrase(ornament, target)
            case Figure.SOURIRE | Figure.RIRE:
                self._add(target, 1, ornament.figure, author)
            case Figure.GIFLE:
                self._slap(author, target)
            case Figure.EXCUSES if self._relations.are_owed(ornament):
                self._add(target, 1, "excuses", author)
            case Figure.EXCUSES:
                self._add(target, 0, "idle_excuses", author)
            case Figure.BAISER if self._movement.declared(target, Figure.ELOIGNER):
                self._add(author, -3, "kiss_avoided", target)
            case Figure.BAISER:
                self._add(author, 3, "kiss_given", target)
                self._add(target, 3, "baiser", author)
            case Figure.CROCHE_PIED:
                self._trips[target] += 1
                lands = self._trips[target] > self._steps(target)
                self._add(target, -3 if lands else 0, "croche-pied" if lands else "dodged", author)

    def _phrase(self, ornament: Ornament, target: int) -> None:
        author = ornament.author
        value = self._worths[author].phrase + len(
            self._movement.declared(author, Figure.BAISE_MAIN)
        )
        is_compliment = ornament.figure is Figure.COMPLIMENT
        if is_compliment and not self._relations.sours(ornament):
            self._add(target, value, "compliment", author)
        else:
            self._add(target, -value, "sour_compliment" if is_compliment else "moquerie", author)
            self.barbs.append(Barb(author, target, value))

    def _slap(self, author: int, victim: int) -> None:
        giver, taker = (self._account.ball.seat(key).role for key in (author, victim))
        cost = (2 if giver is Role.DANSEUR else 1) + self._relations.slaps[author]
        self._add(author, -cost, "slap_given", victim)
        self._add(
            victim, -4 if (giver, taker) == (Role.DANSEUSE, Role.DANSEUR) else -3, "gifle", author
        )

    def _steps(self, dancer: int) -> int:
        return len(self._movement.declared(dancer, Figure.PAS_DE_DANSE))

    def _add(self, dancer: int, points: int, reason: str, other: int | None = None) -> None:
        self._account.add(dancer, points, Heading.ORNAMENTS, reason, other)
