"""Night, dawn and day: what each awaits, and what comes of it when it ends."""

from abc import ABC
from collections import Counter
from collections.abc import Iterable
from typing import Any

from parsers.moves.loup_garou import Act
from service.rules.core.capabilities import Attended, Reseating
from service.rules.core.notices import Kind, Refusal
from service.rules.core.state import Stage
from service.rules.core.waits import Ending, Wait
from service.rules.games.loup_garou.state import (
    FEWEST_PLAYERS,
    LoupGarouOptions,
    Night,
    Role,
    Step,
    Village,
    Villager,
)
from service.rules.kits.ballot import Ballot, Voting

POWERS = {
    Act.DEVOUR: (Role.LOUP, Step.NIGHT),
    Act.PROBE: (Role.VOYANTE, Step.NIGHT),
    Act.PROTECT: (Role.GARDE, Step.NIGHT),
    Act.SAVE: (Role.SORCIERE, Step.DAWN),
    Act.POISON: (Role.SORCIERE, Step.DAWN),
}


class Course(Voting[LoupGarouOptions, Village, Villager], Reseating, Attended, ABC):
    @property
    def phase(self) -> str:
        return f"{self.state.stage} {self.state.wait}"

    @property
    def ballots(self) -> list[Ballot]:
        """Those of the open day."""
        is_day = self.state.stage is Stage.PLAY and self.state.step is Step.DAY
        return self.state.days[-1] if is_day else []

    @property
    def ends_on_a_majority(self) -> bool:
        return self.options.majorite

    def day(self) -> int:
        return len(self.state.nights)

    def living(self, role: Role | None = None) -> list[Villager]:
        return [seat for seat in self.seats if seat.in_play and role in (None, seat.role)]

    def acts_of(self, seat: Villager) -> list[Act]:
        """Those that he could give now."""
        acts = [act for act, power in POWERS.items() if power == (seat.role, self.state.step)]
        useless = [*seat.spent, *[Act.SAVE] * (self.victim() is None)]
        return [act for act in acts if act not in useless]

    def victim(self) -> int | None:
        key = self.state.nights[-1].victim
        return key if key and self.state.step is Step.DAWN and self.seat(key).in_play else None

    def begin(self) -> None:
        players = len(self.seats)
        roles = self.options.roles_for(players)
        if players < max(FEWEST_PLAYERS, len(roles), 2 * roles.count(Role.LOUP) + 1):
            self.cancel()
            return
        deal = self.dice.shuffle(self.seats)
        self.state.rolls += deal.rolls
        for seat, role in zip(deal.items, roles, strict=True):
            seat.role = role
        self.announce("dealt", roles=Counter(roles))
        self._open(Step.NIGHT)
        for seat in self.seats:
            self.brief(seat)

    def brief(self, seat: Villager) -> None:
        if seat.role and seat.in_play:
            self.tell(seat, "role", **self.situation(seat.member))

    def tell(self, seat: Villager, block: str, /, **data: Any) -> None:
        """It is bound to no wait, or the public clock would start later for it."""
        self.notify(seat.member, Kind.SECRET, f"private#{block}", data)

    def open_waits(self) -> list[Wait]:
        state, delay = self.state, self.options.delai
        if state.shooter and state.step is Step.SHOT:
            return [Wait(state.wait, state.step, delay, awaited=(state.shooter,))]
        label = f"{state.step} {self.day()}"
        if state.step is not Step.DAY:
            owing = tuple(s.key for s in self.living() if self.acts_of(s) and not s.orders)
            return [Wait(state.wait, label, self.options.night, awaited_in_secret=owing)]
        if self.majority:
            return [Wait(state.wait, label, delay, Ending.ALL_IN)]
        voters = {ballot.voter for ballot in self.ballots}
        owing = tuple(seat.key for seat in self.living() if seat.key not in voters)
        return [Wait(state.wait, label, delay, awaited=owing)]

    def expire(self, wait: str) -> None:
        if self.state.step is Step.NIGHT:
            self._end_night()
        elif self.state.step is Step.DAWN:
            self._end_dawn()
        elif self.state.step is Step.DAY:
            self._end_day()
        else:
            self.shoot(None)

    def reopen(self, wait: str) -> None:
        self._clear_orders()
        self.ballots.clear()
        self.announce("replayed", label=self.open_waits()[0].label)

    def shoot(self, target: Villager | None) -> None:
        shooter, self.state.shooter = self.name_of(self.state.shooter), None
        self.announce(
            "shot_fired", shooter=shooter, dead=self._kill([target.key] if target else [])
        )
        self._go_on()

    def forfeit(self, seat: Villager) -> None:
        seat.in_play, seat.has_forfeited, seat.orders = False, True, {}
        self.announce("forfeits", dead=[self.epitaph(seat)])
        self.ballots[:] = [b for b in self.ballots if seat.key not in (b.voter, b.against)]
        for other in self.living():
            if seat.key in other.orders.values():
                other.orders = {act: key for act, key in other.orders.items() if key != seat.key}
                self.tell(other, "order_dropped", name=seat.name)
        if self.state.shooter is None:
            self._ends()

    def check_return(self, seat: Villager) -> None:
        if seat.role and (self.options.reveler or self.state.stage is Stage.OVER):
            raise Refusal("role_is_known", name=seat.name)

    def epitaph(self, seat: Villager) -> dict[str, Any]:
        """What anyone may know of him."""
        is_told = self.state.stage is Stage.OVER or (self.options.reveler and not seat.in_play)
        return {"name": seat.name, "alive": seat.in_play, "role": seat.role if is_told else None}

    def laureates(self) -> dict[str, list[str]]:
        loups_win = bool(self.living(Role.LOUP))
        camp = [s for s in self.seats if (s.role is Role.LOUP) == loups_win and not s.has_forfeited]
        return {"loups" if loups_win else "village": [s.name for s in camp if self.living()]}

    def _open(self, step: Step) -> None:
        state = self.state
        state.step, state.wait = step, f"{step.name.lower()}-{self.next_serial()}"
        self._clear_orders()
        if step is Step.NIGHT:
            state.nights.append(Night())
        elif step is Step.DAY:
            state.days.append([])
        self.announce(step.name.lower(), number=self.day(), shooter=self.name_of(state.shooter))

    def _clear_orders(self) -> None:
        for seat in self.seats:
            seat.orders, seat.ordered_at = {}, None

    def _named_by(self, act: Act) -> list[int]:
        return [key for seat in self.living() if (key := seat.orders.get(act))]

    def _most_named(self, keys: Iterable[int], *, draws: bool) -> tuple[int | None, bool]:
        """And whether there was a tie."""
        drawn, is_tied = self.most_named(keys, draws=draws)
        self.state.rolls += drawn.rolls
        return next(iter(drawn.items), None), is_tied

    def _end_night(self) -> None:
        night = self.state.nights[-1]
        night.bitten, is_tied = self._most_named(self._named_by(Act.DEVOUR), draws=True)
        if not is_tied:  # Each post shows how many dice have been rolled, which must tell nothing.
            self.state.rolls += self.dice.draw(range(2)).rolls
        night.protected = next(iter(self._named_by(Act.PROTECT)), None)
        night.probed = next(iter(self._named_by(Act.PROBE)), None)
        for voyante in self.living(Role.VOYANTE) if night.probed else ():
            seen = self.seat(night.probed or 0)
            self.tell(voyante, "vision", name=seen.name, role=seen.role)
        if all(seat.role is not Role.SORCIERE for seat in self.seats):
            self._wake([night.victim])
            return
        self._open(Step.DAWN)
        for sorciere in self.living(Role.SORCIERE):
            self.tell(sorciere, "dawn", **self.situation(sorciere.member))

    def _end_dawn(self) -> None:
        night, victim = self.state.nights[-1], self.victim()
        night.saved = bool(self._named_by(Act.SAVE))
        night.poisoned = next(iter(self._named_by(Act.POISON)), None)
        for sorciere in self.living(Role.SORCIERE):
            sorciere.spent += [act for act, key in sorciere.orders.items() if key]
        self._wake([None if night.saved else victim, night.poisoned])

    def _wake(self, keys: list[int | None]) -> None:
        self.announce("morning", dead=self._kill(keys))
        self._go_on()

    def _end_day(self) -> None:
        ballots, draws = self.ballots, self.options.egalite == "sort"
        hanged, is_tied = self._most_named((ballot.against for ballot in ballots), draws=draws)
        self.announce("verdict", dead=self._kill([hanged]), tied=is_tied, count=self.count(ballots))
        self._go_on()

    def _kill(self, keys: Iterable[int | None]) -> list[dict[str, Any]]:
        dead = [seat for seat in self.living() if seat.key in keys]
        for seat in dead:
            seat.in_play = False
            if seat.role is Role.CHASSEUR:
                self.state.shooter = seat.key
        return [self.epitaph(seat) for seat in dead]

    def _go_on(self) -> None:
        if self.state.shooter and self.living():
            self._open(Step.SHOT)
        elif not self._ends():
            self._open(Step.DAY if len(self.state.days) < self.day() else Step.NIGHT)

    def _ends(self) -> bool:
        loups = len(self.living(Role.LOUP))
        if 0 < 2 * loups < len(self.living()):
            return False
        self.finish()
        nights = [
            {key: value if key == "saved" else self.name_of(value) for key, value in night}
            for night in self.state.nights
        ]
        players = [self.epitaph(seat) for seat in self.seats]
        self.announce("closing", winners=self.winners(), players=players, nights=nights)
        if self.state.rolls:
            self.announce_figures("draws", rolls=self.state.rolls)
        return True
