"""The préparation of one match, as its acts make it: the turn, the initiative, the exchanges."""

from dataclasses import dataclass
from itertools import zip_longest

from parsers.moves.escrime import Deed
from service.rules.games.escrime.state import Act, Blade
from service.rules.kits.duels.bracket import Match

MOST_EXCHANGES = 5
DUEL_PRIZE = 3


@dataclass(frozen=True)
class Exchange:
    number: int
    vanne: Act
    answer: Act

    @property
    def waits(self) -> bool:
        return not self.answer.judged or self.answer.under_review


class Preparation:
    """`first` is whoever posted first, or the first seat until someone has."""

    def __init__(self, match: Match[Blade]) -> None:
        self.match = match
        self.first, self.second = sorted(match.sides, key=lambda blade: not blade.opened)

    @property
    def acts(self) -> list[Act]:
        turns = zip_longest(self.first.acts, self.second.acts)
        return [act for pair in turns for act in pair if act]

    @property
    def is_counted(self) -> bool:
        return self.first.ready

    @property
    def is_played_out(self) -> bool:
        acts = self.acts
        attacked = any(act.deed is Deed.ATTACK for act in acts)
        return (attacked and len(acts) > 1) or len(acts) == 2 * MOST_EXCHANGES

    @property
    def awaited(self) -> list[Blade]:
        if self.is_counted or self.is_played_out:
            return []
        if not self.acts:
            return [self.first, self.second]
        return [self.second if len(self.acts) % 2 else self.first]

    @property
    def exchanges(self) -> list[Exchange]:
        pairs = zip(self.first.acts, self.second.acts, strict=False)
        return [Exchange(b.exchange, a, b) for a, b in pairs if b.exchange is not None]

    @property
    def awaits_verdicts(self) -> bool:
        return any(exchange.waits for exchange in self.exchanges)

    @property
    def unanswered(self) -> bool:
        """The second fencer has met a vanne with his blade."""
        last = [act.deed for act in self.acts[-2:]]
        return len(self.acts) % 2 == 0 and last == [Deed.VANNE, Deed.ATTACK]

    @property
    def initiative(self) -> Blade | None:
        if self.unanswered and not self.acts[-1].by_default:
            return self.second
        return self.first if self.acts else None

    def vannes_won(self, blade: Blade) -> int:
        """Each costs the other 1 Style. A vanne that nobody answers is won."""
        won = sum(exchange.answer.winner == blade.seat for exchange in self.exchanges)
        if blade is self.first:
            return won + self.unanswered
        return won + ([act.deed for act in self.acts] == [Deed.ATTACK, Deed.VANNE])

    @property
    def wittier(self) -> Blade | None:
        """The winner of a duel of vannes."""
        first, second = self.vannes_won(self.first), self.vannes_won(self.second)
        if not self.exchanges or first == second:
            return None
        return self.first if first > second else self.second

    def add(self, blade: Blade, act: Act) -> None:
        if not self.acts:
            self.first, self.second = blade, self.match.facing(blade)
            blade.opened = True
        blade.acts.append(act)

    def keep_first(self, count: int) -> None:
        """Take back every later act."""
        del self.first.acts[(count + 1) // 2 :]
        del self.second.acts[count // 2 :]
        self.first.opened = count > 0

    def count(self) -> None:
        for blade in self.match.sides:
            blade.style_lost = self.vannes_won(self.match.facing(blade))
            blade.ready = True
        if self.wittier:
            self.wittier.excellence += DUEL_PRIZE
