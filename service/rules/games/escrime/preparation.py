"""The préparation of one match, as its acts make it: the turn, the initiative, the exchanges."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from random import Random
from typing import Any, ClassVar

from parsers.moves import escrime
from parsers.moves.escrime import TIE, VERDICT, Deed, Verdict
from parsers.moves.reading import Move
from service.rules.core.capabilities import Judged
from service.rules.core.events import Channel, Message
from service.rules.core.marks import Grade, Mark, MarkSheet, Remark, Rival, Submission
from service.rules.core.notices import Misdirected, OutOfTurn, Refusal, WrongChannel
from service.rules.core.waits import Ending, Turning, Wait
from service.rules.games.escrime.options import EscrimeOptions
from service.rules.games.escrime.orders import single_garde
from service.rules.games.escrime.state import (
    EXCHANGE,
    Act,
    Blade,
    EscrimeState,
    Fencer,
)
from service.rules.kits.tournament import Match, Side, Tournament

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


# The part of the game that is played in the topic, before each assault.


class Prelude(Tournament[EscrimeOptions, EscrimeState, Fencer, Blade], Judged):
    side_type: ClassVar[type[Side]] = Blade

    def preparations(self) -> list[Preparation]:
        """Those that are under way, or wait for verdicts."""
        return [p for p in map(Preparation, self.live_matches()) if not p.is_counted]

    def preparation_of(self, seat: Fencer | None) -> Preparation | None:
        return next((p for p in self.preparations() if seat and p.match.side_of(seat.key)), None)

    def rounds_due(self) -> int:
        rounds = self.options.rounds
        return len(self.rounds) if rounds == "croissant" else rounds

    def style_of(self, blade: Blade) -> int:
        return max(self.seat(blade.seat).charisme - blade.style_lost, 0)

    def prelude(self, match: Match[Blade]) -> Wait | None:
        preparation, names = Preparation(match), " contre ".join(self.fighters(match))
        if preparation.is_counted:
            return None
        if awaited := tuple(blade.seat for blade in preparation.awaited):
            return Wait(match.wait, f"{names}, préparation", self.options.delai, awaited=awaited)
        return Wait(match.wait, f"{names}, duel de vannes", self.options.delai, Ending.JUDGEMENT)

    def take_act(self, message: Message, seat: Fencer | None, move: escrime.Act) -> None:
        match, blade = self.fighting(seat)
        preparation = Preparation(match)
        if not preparation.awaited:
            raise OutOfTurn("preparation_over", judging=not preparation.is_counted)
        if message.channel is Channel.PM:
            raise WrongChannel("act_by_pm")
        if not preparation.acts and match.wait in message.unannounced:
            raise OutOfTurn("act_too_early")
        if blade not in preparation.awaited:
            raise OutOfTurn("out_of_turn", opponent=self.seat(match.facing(blade).seat).name)
        act = _act(message, move)
        if act.deed is Deed.VANNE and not self.options.vannes:
            raise Refusal("not_played_here", left_out="vanne").unmendable()
        answers = len(preparation.acts) % 2 == 1 and preparation.acts[-1].deed is Deed.VANNE
        if answers and act.deed is Deed.VANNE:
            act.exchange = self.turn_of(EXCHANGE) + 1
        preparation.add(blade, act)
        self._go_on(preparation)

    def withdraw_vanne(self, seat: Fencer | None) -> bool:
        """`ce n'était pas mon rp`. Once it is answered, only the arbiter can strike it."""
        preparation = self.preparation_of(seat)
        blade = preparation and seat and preparation.match.side_of(seat.key)
        if not (preparation and blade and blade.acts and blade.acts[-1].deed is Deed.VANNE):
            return False
        if blade.acts[-1] is not preparation.acts[-1]:
            raise OutOfTurn("vanne_answered")
        self.turning = Turning.CLOSE
        preparation.keep_first(len(preparation.acts) - 1)
        self.open_wait(preparation.match)
        self._call(preparation)
        return True

    def prelude_expired(self, match: Match[Blade]) -> None:
        preparation = Preparation(match)
        if preparation.acts:
            preparation.add(preparation.awaited[0], Act(deed=Deed.ATTACK, by_default=True))
            self._go_on(preparation)
        else:
            self._begin_assault(preparation)

    def settle(self) -> bool:
        for preparation in self.preparations():
            if preparation.is_played_out and not preparation.awaits_verdicts:
                self._begin_assault(preparation)
                return True
        return False

    def admit(self, moves: Sequence[Move], message: Message, seat: Fencer | None) -> bool:
        found = self._posted(seat, message.post)
        move = next((move for move in moves if isinstance(move, escrime.Act)), None)
        if found is None or move is None:
            return False
        preparation, rank = found
        act, edited = preparation.acts[rank], _act(message, move)
        if edited.deed is not act.deed:
            return False
        act.garde = edited.garde
        if edited.text != act.text:
            act.text, act.edits = edited.text, act.edits + 1
            for exchange in preparation.exchanges[rank // 2 :][:1]:
                exchange.answer.judged, exchange.answer.winner = False, None
        return True

    def reopen(self, wait: str) -> None:
        super().reopen(wait)
        preparation = Preparation(self.match_waiting(wait))
        if preparation.is_counted:
            self.announce("orders_again", bout=preparation.match.bout)
            return
        for exchange in preparation.exchanges if preparation.is_played_out else ():
            exchange.answer.under_review = exchange.answer.judged
        self._call(preparation)

    def _posted(self, seat: Fencer | None, post: int | None) -> tuple[Preparation, int] | None:
        preparation = self.preparation_of(seat)
        posts = [act.post for act in preparation.acts] if preparation else []
        return (preparation, posts.index(post)) if preparation and post and post in posts else None

    def _call(self, preparation: Preparation) -> None:
        names = [self.seat(blade.seat).style for blade in preparation.awaited]
        self.announce("preparation_resumes", names=names)

    def _go_on(self, preparation: Preparation) -> None:
        if preparation.is_played_out and not preparation.awaits_verdicts:
            self._begin_assault(preparation)
            return
        self.turning = Turning.CLOSE
        self.open_wait(preparation.match)
        view = self._view(preparation)
        if preparation.is_played_out:
            self.announce("vannes_over", **view)
        else:
            step = min(len(preparation.acts), 3)
            self.announce("turn", **view, take=self.turn_of(f"turn {step} {view['deed']}"))

    def _begin_assault(self, preparation: Preparation) -> None:
        match = preparation.match
        preparation.count()
        view = self._view(preparation)
        if preparation.exchanges:
            ending = "verdicts"
            wittier = preparation.wittier
            view |= {
                "verdicts": [self._cried(e.answer.winner) for e in preparation.exchanges],
                "wittier": self._cried(wittier.seat if wittier else None),
                "prize": DUEL_PRIZE,
            }
        else:
            ending = "_".join(act.deed for act in preparation.acts) or "silence"
        self.announce("assault_begins", **view, ending=ending, take=self.turn_of(ending))
        self.announce_figures(
            "preparation_figures",
            fencers=[
                {
                    "name": self.seat(blade.seat).name,
                    "style": self.style_of(blade),
                    "lost": self.seat(blade.seat).charisme - self.style_of(blade),
                    "excellence": blade.excellence,
                    "garde": blade.declared_garde,
                    "initiative": blade is preparation.initiative,
                }
                for blade in match.sides
            ],
            rounds=self.rounds_due(),
        )
        self.first_bout(match)

    def _view(self, preparation: Preparation) -> dict[str, Any]:
        """What the topic already shows: no verdict."""
        acts, holder = preparation.acts, preparation.initiative
        return {
            "first": self._cried(preparation.first.seat),
            "second": self._cried(preparation.second.seat),
            "acts": len(acts),
            "deed": acts[-1].deed if acts else None,
            "garde": acts[-1].garde if acts else None,
            "by_default": bool(acts) and acts[-1].by_default,
            "unanswered": preparation.unanswered,
            "initiative": self._cried(holder.seat if holder else None),
        }

    def _cried(self, seat: int | None) -> str | None:
        return None if seat is None else self.seat(seat).style


def _act(message: Message, move: escrime.Act) -> Act:
    if len(move.deeds) != 1:
        raise Refusal("two_acts" if move.deeds else "garde_without_act")
    (deed,) = move.deeds
    text = move.prose if deed is Deed.VANNE else ""
    return Act(deed=deed, garde=single_garde(move.gardes), text=text, post=message.post)


# The duels of vannes before the arbiter: each exchange is one submission.

_NO_WORDS = "(pas un mot)"


def submissions(game: Prelude) -> list[Submission]:
    return [_submission(game, *found) for found in _exchanges(game)]


def mark_sheet(game: Prelude, submission: Submission) -> MarkSheet:
    preparation, exchange = _find(game, int(submission.target))
    first, second = _names(game, preparation).values()
    tie = Grade(_tie([first, second]), None, key="e")
    grades = (Grade(first, None, key="1"), Grade(second, None, key="2"), tie)
    others = [other for other in preparation.exchanges if other.number != exchange.number]
    rank = preparation.exchanges.index(exchange) + 1
    extent = (
        f"sur {len(preparation.exchanges)}"
        if preparation.is_played_out
        else f"sur {MOST_EXCHANGES} au plus"
    )
    return MarkSheet(
        marks=(Mark("Qui l’emporte", grades, required=True),),
        remarks=(Remark(f"échange {rank} {extent}"),),
        publishes=preparation.is_played_out and not any(other.waits for other in others),
    )


def take_verdicts(game: Prelude, verdicts: list[Verdict]) -> None:
    if not verdicts:
        raise Misdirected("verdict_expected")
    for verdict in verdicts:
        preparation, exchange = _find(game, verdict.number)
        winner = {name: key for key, name in _names(game, preparation).items()}.get(verdict.written)
        if winner is None and not verdict.tie:
            winner = _winner(game, preparation, verdict)
        answer = exchange.answer
        answer.judged, answer.winner, answer.under_review = True, winner, False
        name = None if winner is None else game.seat(winner).name
        game.answer_arbiter("verdict_taken", number=verdict.number, name=name)


def sample_verdicts(game: Prelude, pick: Random) -> list[str]:
    return [
        f"{VERDICT.name} {exchange.number} : "
        + pick.choice([*_names(game, preparation).values()] * 2 + [TIE])
        for preparation, exchange in _exchanges(game)
        if exchange.waits
    ]


def _tie(names: Collection[str]) -> str:
    return next(wording for wording in (TIE, "ex aequo", "match nul") if wording not in names)


def _exchanges(game: Prelude) -> Iterator[tuple[Preparation, Exchange]]:
    found = ((p, exchange) for p in game.preparations() for exchange in p.exchanges)
    return iter(sorted(found, key=lambda pair: pair[1].number))


def _find(game: Prelude, number: int) -> tuple[Preparation, Exchange]:
    found = {exchange.number: (p, exchange) for p, exchange in _exchanges(game)}
    if number not in found:
        is_past = 0 < number <= game.state.told.get(EXCHANGE, -1) + 1
        raise Misdirected("no_such_exchange", number=number, is_past=is_past, numbers=list(found))
    return found[number]


def _names(game: Prelude, preparation: Preparation) -> dict[int, str]:
    return {b.seat: game.seat(b.seat).name for b in (preparation.first, preparation.second)}


def _winner(game: Prelude, preparation: Preparation, verdict: Verdict) -> int:
    """Looked for among all the players first, lest a third one's name pass for one of these two."""
    names = _names(game, preparation)
    for written in verdict.names:
        keys = game.names.named(written).keys
        if len(fitting := names.keys() & keys) == 1:
            return fitting.pop()
    raise Refusal("verdict_unclear", number=verdict.number, names=list(names.values()))


def _submission(game: Prelude, preparation: Preparation, exchange: Exchange) -> Submission:
    names, vanne, answer = _names(game, preparation), exchange.vanne, exchange.answer
    verdict = _tie(names.values()) if answer.winner is None else names[answer.winner]
    return Submission(
        id=f"vanne-{exchange.number}-{vanne.edits + answer.edits}",
        seat=preparation.first.seat,
        role=f"{VERDICT.name} {exchange.number}",
        text=vanne.text or _NO_WORDS,
        post=vanne.post,
        given=(verdict,) if answer.judged else None,
        under_review=answer.under_review,
        rival=Rival(preparation.second.seat, answer.text or _NO_WORDS, answer.post),
        verb=VERDICT.name,
        target=str(exchange.number),
    )
