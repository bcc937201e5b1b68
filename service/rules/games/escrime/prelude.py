"""The part of the game that is played in the topic, before each assault."""

from collections.abc import Sequence
from typing import Any, ClassVar

from parsers.moves import escrime
from parsers.moves.escrime import Deed
from parsers.moves.reading import Move
from service.rules.core.events import Channel, Said
from service.rules.core.notices import OutOfTurn, Refusal, WrongChannel
from service.rules.core.waits import Ending, Turning, Wait
from service.rules.games.escrime.orders import single_garde
from service.rules.games.escrime.preparation import DUEL_PRIZE, Preparation
from service.rules.games.escrime.state import (
    EXCHANGE,
    Act,
    Blade,
    EscrimeOptions,
    EscrimeState,
    Fencer,
)
from service.rules.kits.duels.bracket import Match, Side
from service.rules.kits.duels.tournament import Tournament


class Prelude(Tournament[EscrimeOptions, EscrimeState, Fencer, Blade]):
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

    def take_act(self, said: Said, seat: Fencer | None, move: escrime.Act) -> None:
        match, blade = self.fighting(seat)
        preparation = Preparation(match)
        if not preparation.awaited:
            raise OutOfTurn("preparation_over", judging=not preparation.is_counted)
        if said.channel is Channel.PM:
            raise WrongChannel("act_by_pm")
        if not preparation.acts and match.wait in said.unannounced:
            raise OutOfTurn("act_too_early")
        if blade not in preparation.awaited:
            raise OutOfTurn("out_of_turn", opponent=self.seat(match.facing(blade).seat).name)
        act = _act(said, move)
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

    def admit(self, moves: Sequence[Move], said: Said, seat: Fencer | None) -> bool:
        found = self._posted(seat, said.post)
        move = next((move for move in moves if isinstance(move, escrime.Act)), None)
        if found is None or move is None:
            return False
        preparation, rank = found
        act, edited = preparation.acts[rank], _act(said, move)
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


def _act(said: Said, move: escrime.Act) -> Act:
    if len(move.deeds) != 1:
        raise Refusal("two_acts" if move.deeds else "garde_without_act")
    (deed,) = move.deeds
    text = move.prose if deed is Deed.VANNE else ""
    return Act(deed=deed, garde=single_garde(move.gardes), text=text, post=said.post)
