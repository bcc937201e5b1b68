"""The course of a game: the deal, the tours, and the end."""

import json
from collections.abc import Sequence

from parsers.moves.battle_royal_order import MERCENAIRE
from parsers.moves.figurines import Ability
from service.rules.core.boards import Board
from service.rules.core.capabilities import InAFete, OnABoard, Reseating
from service.rules.core.dice import Dice
from service.rules.core.game import Game
from service.rules.core.notices import Kind, Refusal
from service.rules.core.state import Stage
from service.rules.core.surroundings import Fact
from service.rules.core.waits import Ending, Wait
from service.rules.games.battle_royal import views
from service.rules.games.battle_royal.combat import Arena
from service.rules.games.battle_royal.options import DRAWN, MOST_PLAYERS, REDOUBLANT, BattleOptions
from service.rules.games.battle_royal.profiles import (
    OGRE,
    Profile,
    Roster,
    Wound,
    read_roster,
    written_mercenaire,
)
from service.rules.games.battle_royal.state import BattleState, Field, Figurine, Order, Player
from service.rules.games.battle_royal.table import CELLS, CENTRE, around, distance, name_of
from service.rules.games.battle_royal.tour import abilities_within_reach, play_tour, spend

# Articles 2 to 4: the deal, the décor and the deployment.

_DRAWN_DECOR = 20


def deal(players: Sequence[Player], roster: Sequence[Profile], dice: Dice) -> list[Figurine]:
    """Whoever brought no card is lent one; none is lent twice while another is left."""
    cards, left = list[tuple[int, Profile]](), list[Profile]()
    for player in players:
        card = player.card
        if card is None:
            taken = [*(other.card for other in players), *(profile for _, profile in cards)]
            left = left or [profile for profile in roster if profile not in taken] or list(roster)
            card = dice.draw(left).items[0]
            left.remove(card)
        cards.append((player.key, card))
    dealt = zip(players, dice.shuffle(cards).items, strict=True)
    return [Figurine(key=player.key, owner=owner, profile=card) for player, (owner, card) in dealt]


def draw_decor(dice: Dice) -> list[int]:
    decor, barred = [], around(CENTRE)
    for _ in range(_DRAWN_DECOR):
        cell = dice.draw([cell for cell in CELLS if cell not in barred]).items[0]
        decor.append(cell)
        barred |= around(cell)
    return sorted(decor)


def deploy(arena: Arena) -> None:
    arena.chapter("deployment")
    taken, crowded = {CENTRE, *arena.decor}, around(CENTRE)
    ranked = arena.ranked(arena.field.contenders, "DIS")
    for figurine in sorted(ranked, key=lambda figurine: figurine.can(Ability.SCOUT)):
        free = [cell for cell in CELLS if cell not in taken]
        # A full table may have no cell left that is out of contact.
        free = [cell for cell in free if cell not in crowded] or free
        order = arena.order(figurine)
        cell = arena.dice.draw(free).items[0] if order.cell is None else _nearest(order.cell, free)
        figurine.cell, figurine.habits = cell, order.habits
        taken.add(cell)
        crowded |= around(cell)
        shifted = order.cell not in (None, cell)
        arena.note("placed", figurine, to=name_of(cell), drawn=order.cell is None, shifted=shifted)


def _nearest(wish: int, free: list[int]) -> int:
    return wish if wish in free else min(free, key=lambda cell: distance(cell, wish))


# The course of a game: the deal, the tours, and the end.

# The kind of fact that a game leaves when it has taken a redoublant for its mercenaire.
BORROWED = "redoublant_borrowed"
_TIME_LIMIT = "duree"


class Battle(Game[BattleOptions, BattleState, Player], Reseating, OnABoard, InAFete):
    @property
    def field(self) -> Field:
        return self.state.field

    @property
    def roster(self) -> Roster:
        return read_roster(self.options.figurines)

    @property
    def called(self) -> dict[int, str]:
        """The name by which an order may aim at each figurine."""
        return {seat.key: seat.name for seat in self.seats} | {MERCENAIRE: "le mercenaire"}

    @property
    def winner(self) -> Figurine | None:
        is_over = self.state.stage is Stage.OVER and not self.state.void
        return next(iter(self.field.contenders), None) if is_over else None

    @property
    def phase(self) -> str:
        return f"{self.state.stage} {self.state.wait}".strip()

    def board(self) -> Board | None:
        return views.board(self.field, self.state.decor, self.called) if self.state.wait else None

    def begin(self) -> None:
        if len(self.seats) < 2:
            self.cancel()
            return
        dealt = deal(self.seats, self.roster.figurines, self.dice)
        mercenaire = Figurine(key=MERCENAIRE, profile=self._hire(), cell=CENTRE)
        decor = self.options.decor
        self.state.decor = draw_decor(self.dice) if decor is None else list(decor)
        self.field.figurines = [*dealt, mercenaire]
        self._open_wait()
        cards = [views.card(figurine, self.field, self.called) for figurine in dealt]
        hired = mercenaire.profile
        self.announce("deal", cards=cards, mercenaire=hired.written, redoublant=hired.redoublant)
        self.announce_figures("deal_figures", rolls=self.dice.rolls)
        self.show_board()
        for seat in self.seats:
            seat.card = None
            self._send_card(seat)

    def _hire(self) -> Profile:
        choice = self.options.mercenaire
        if choice == DRAWN:
            return self.dice.draw(self.roster.mercenaires).items[0]
        if choice == REDOUBLANT and (kept := self.around.recall(REDOUBLANT)):
            self.state.borrowed = Profile.model_validate(kept[-1].value)
            return self.state.borrowed
        return written_mercenaire(OGRE if choice == REDOUBLANT else choice)

    def _send_card(self, seat: Player) -> None:
        self.notify(
            seat.member,
            Kind.SECRET,
            "private#card",
            self.situation(seat.member),
            wait=self.state.wait,
        )

    def brief(self, seat: Player) -> None:
        if self.state.stage is Stage.PLAY:
            self._send_card(seat)

    def seat_latecomer(self, seat: Player) -> None:
        """Until the deployment. The cards are dealt, so he plays his own."""
        if self.field.tour or len(self.seats) > MOST_PLAYERS:
            raise Refusal("no_place_for_latecomer")
        in_use = [figurine.profile for figurine in self.field.figurines]
        spare = [profile for profile in self.roster.figurines if profile not in in_use]
        (figurine,) = deal([seat], spare or self.roster.figurines, self.dice)
        self.field.figurines.insert(-1, figurine)
        seat.card = None
        self.announce("late_card", name=seat.style, profile=figurine.profile.written)
        self.announce_figures("deal_figures", rolls=self.dice.rolls)
        self._send_card(seat)

    def open_waits(self) -> list[Wait]:
        tour, limit = self.field.tour, self.options.duree
        label = f"Tour {tour}{', le dernier' if self._is_last_tour else ''}"
        awaited = tuple(seat.key for seat in self.seats if seat.in_play and seat.order is None)
        label = label if tour else "Déploiement"
        orders = Wait(self.state.wait, label, self.options.delai, Ending.ALL_IN, awaited)
        if limit is None or not tour or self.state.time_is_up:
            return [orders]
        return [Wait(_TIME_LIMIT, "Temps de la bataille", limit, closable=False), orders]

    @property
    def _is_last_tour(self) -> bool:
        return self.state.time_is_up or self.field.tour >= self.options.tours_max

    def expire(self, wait: str) -> None:
        if wait == _TIME_LIMIT:
            self.state.time_is_up = True
            self.announce("time_is_up", tour=self.field.tour)
            return
        field, was_last = self.field, self.field.tour > 0 and self._is_last_tour
        arena = self._resolve()
        fallen = [s.style for s in self.seats if s.in_play and not field.figurine(s.key).alive]
        report = {"tour": field.tour, "chapters": arena.chapters}
        self.announce("tour", **report, fallen=fallen, living=len(field.living))
        self.announce_figures("tour_figures", **report)
        if arena.is_decided or was_last:
            self._end()
        else:
            field.tour += 1
            self._open_wait()
            self.announce("orders_awaited", tour=field.tour, last=self._is_last_tour)
            self._tell_killers()
        self._follow_figurines()
        self.show_board()

    def _resolve(self) -> Arena:
        orders = {seat.key: seat.order for seat in self.seats if seat.order and seat.in_play}
        styles = self.called | {seat.key: seat.style for seat in self.seats}
        arena = Arena(self.field, self.state.decor, self.options, self.dice, orders, styles)
        (play_tour if self.field.tour else deploy)(arena)
        names = self.called
        read = {key: views.order(order, names) for key, order in orders.items()}
        deeds = [deed for chapter in arena.chapters for deed in chapter["deeds"]]
        self.state.last_tour = json.dumps({"tour": self.field.tour, "orders": read, "deeds": deeds})
        return arena

    def _open_wait(self) -> None:
        self.state.wait = f"tour-{self.next_serial()}"
        for seat in self.seats:
            seat.order = seat.ordered_at = None

    def _tell_killers(self) -> None:
        for figurine in (figurine for figurine in self.field.contenders if figurine.spoils):
            offered = abilities_within_reach(figurine, self.field)
            data = {"points": figurine.points, "offered": offered}
            member = self.seat(figurine.key).member
            self.notify(member, Kind.SECRET, "private#spoils", data, wait=self.state.wait)

    def _follow_figurines(self) -> None:
        living = {figurine.key for figurine in self.field.living}
        for seat in self.seats:
            seat.in_play = seat.key in living
        for figurine in self.field.figurines:
            aims = figurine.habits.model_dump(exclude={"posture"}, exclude_none=True)
            if lapsed := [habit for habit, key in aims.items() if key not in living]:
                figurine.habits = figurine.habits.model_copy(update=dict.fromkeys(lapsed))

    def _end(self) -> None:
        self.finish()
        living = self.field.living
        if len(living) > 1:
            for figurine in living:
                figurine.wound, figurine.body = Wound.KILLED, True
            self.field.losses += [figurine.at for figurine in living]
            self.announce("all_die", living=len(living))
        elif winner := self.winner:
            spend(winner, Order())
            card = views.card(winner, self.field, self.called)
            self.announce("victory", **card, style=self.seat(winner.key).style)
        else:
            self.announce("mercenaire_wins")

    def forfeit(self, seat: Player) -> None:
        self.announce("forfeits", name=seat.style)
        seat.order, self.field.figurine(seat.key).wound = None, Wound.KILLED
        self._follow_figurines()
        if len(self.field.living) < 2:
            self._end()
            self.show_board()

    def reopen(self, wait: str) -> None:
        self._open_wait()
        self.announce("tour_replayed", tour=self.field.tour)

    def check_unused(self, lost: Sequence[Fact]) -> None:
        heirs = [fact.value for fact in lost if fact.kind == REDOUBLANT]
        if heirs and any(fact.value in heirs for fact in self.around.recall(BORROWED)):
            raise Refusal("redoublant_already_used")

    def facts(self) -> list[Fact]:
        facts = [*super().facts(), *filter(None, [self._redoublant()])]
        if borrowed := self.state.borrowed:
            facts.append(Fact(kind=BORROWED, member=None, value=borrowed.model_dump(mode="json")))
        return facts

    def _redoublant(self) -> Fact | None:
        winner = self.winner
        if winner is None or winner.owner is None or not self.state.returns:
            return None
        name = self.state.given_name or winner.profile.name
        profile = winner.profile.model_copy(update={"name": name, "redoublant": True})
        member = self.seat(winner.owner).member
        return Fact(kind=REDOUBLANT, member=member, value=profile.model_dump(mode="json"))
