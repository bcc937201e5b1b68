"""The échecs d'équipe as a game: sign-ups, secret orders, and the arbiter's commands."""

from random import Random
from typing import Any

from parsers.moves.echecs import VOCABULARY, Enlistment, Order, Scene
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core.boards import Board
from service.rules.core.capabilities import Commanded, OnABoard, Reseating, Simulated
from service.rules.core.controls import CORRECT, Control
from service.rules.core.events import Message
from service.rules.core.game import Game
from service.rules.core.notices import Kind, OutOfTurn, Refusal
from service.rules.core.state import Seat, Stage
from service.rules.core.waits import Ending, Example, Length, Wait, prompt_waits
from service.rules.games.echecs import orders, state, turns, views
from service.rules.games.echecs.orders import OrderReader, mise_of
from service.rules.games.echecs.position import Corps, set_up
from service.rules.games.echecs.state import Battlefield, Captain, EchecsOptions, EchecsState
from service.rules.games.echecs.views import diagram
from service.rules.kits import secret_round

_USUAL_TURNS = 12


class Echecs(Game[EchecsOptions, EchecsState, Captain], Commanded, Reseating, OnABoard, Simulated):
    id = "echecs"
    title = "Les échecs d’équipe"
    pitch = "Deux équipes se partagent les pièces, et les jouent toutes à la fois, en secret."
    options_type = EchecsOptions
    state_type = EchecsState
    vocabulary = VOCABULARY
    prizes = ("equipe",)
    labels = {"equipe": "Équipe victorieuse", "points": "Points de l’équipe", "pieces": "Pièces"}
    sample_options = {"tours_max": "6"}

    @classmethod
    def length(cls, options: EchecsOptions, players: int) -> Length:
        # Each player is asked for a mise once at most.
        calls = prompt_waits(options, usual=1, most=min(players, options.tours_max))
        return prompt_waits(options, usual=_USUAL_TURNS, most=options.tours_max) + calls

    @property
    def phase(self) -> str:
        return f"{self.state.stage} {self.state.field.played}"

    # Teams.

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Captain:
        if self.state.stage is not Stage.SIGN_UP:
            raise Refusal("no_place_for_latecomer").unmendable()
        assert isinstance(sign_up, Enlistment)
        side = state.granted_side(set(sign_up.sides), self._others(seat.member))
        return Captain(**dict(seat), side=side)

    def begin(self) -> None:
        state.deal(self.seats)
        if turns.deserted_side(self):
            self.cancel()
            return
        self.state.field = Battlefield(position=set_up(self.options.position))
        turns.open_next(self)
        self.announce("armies", captains=self._cards())
        self.show_board()

    def forfeit(self, seat: Captain) -> None:
        assert seat.side
        corps, seat.corps, seat.order, seat.in_play = seat.corps, [], None, False
        heir = next(iter(state.team(self.seats, seat.side)), None)
        self.announce("captain_leaves", name=seat.style, heir=heir and heir.style)
        if heir is None:
            turns.end(self)
            self.show_board()
        else:
            heir.corps = [one for one in Corps if one in (*heir.corps, *corps)]
            self._brief(heir, "inherited")

    def seat_taken_over(self, seat: Captain) -> None:
        if self.state.stage is Stage.PLAY:
            self._brief(seat, "seat_taken")

    # Orders.

    def scene(self, message: Message, seat: Captain | None) -> Scene:
        friends = self.state.position.squares_of(seat.side) if seat and seat.side else set()
        return Scene(friends, self.state.staking and seat is not None)

    def play(self, move: Move, message: Message, seat: Captain | None) -> bool:
        if not isinstance(move, Order):
            return False
        seat = secret_round.sender(self.state.stage, seat)
        secret_round.check_private(message)
        if move.vague_mise:
            raise Refusal("mise_unclear", written=move.vague_mise)
        replaces = move.is_an_order and bool(seat.order)
        if move.is_an_order:
            self._take_order(message, seat, move)
        if move.mises:
            self._take_mise(message, seat, mise_of(move.mises), alone=not move.is_an_order)
        self.acknowledge(
            seat.member,
            "order_taken",
            wait=self.state.wait,
            replaces=replaces,
            set_aside=list(move.put_off),
            **views.situation(self.state, seat),
        )
        return True

    def _take_order(self, message: Message, seat: Captain, move: Order) -> None:
        if self.state.staking:
            raise OutOfTurn("orders_closed")
        secret_round.check_timely(message, self.state.wait, seat.ordered_at)
        if move.unclear:
            raise Refusal("move_unclear", written=move.unclear)
        seat.order = OrderReader(self.state.position, seat, self.seats).order(move.wishes)
        seat.ordered_at = message.time

    def _take_mise(self, message: Message, seat: Captain, mise: int, *, alone: bool) -> None:
        if seat.staked_at is None or message.time >= seat.staked_at:
            seat.mise, seat.staked_at = mise, message.time
        elif alone:
            raise Refusal("order_superseded").unmendable()

    # Turns.

    def open_waits(self) -> list[Wait]:
        label = f"Tour {self.state.turn_number}{', les mises' if self.state.staking else ''}"
        awaited = tuple(seat.key for seat in turns.awaited(self))
        return [Wait(self.state.wait, label, self.options.delai, Ending.ALL_IN, awaited)]

    def expire(self, wait: str) -> None:
        turns.close(self)

    # The arbiter.

    def controls(self) -> list[Control]:
        return [CORRECT] if self.state.stage is Stage.PLAY else []

    def correct(self, seat: Captain, points: int) -> None:
        if self.state.stage is not Stage.PLAY or seat.side is None:
            raise Refusal("not_begun")
        self.state.corrections[seat.side] += points
        self.announce_figures("score", scores=views.scores(self.state))

    def reopen(self, wait: str) -> None:
        turns.open_next(self)
        self.announce("turn_replayed", number=self.state.turn_number)
        self.announce_figures("score", scores=views.scores(self.state))

    # What is shown.

    def laureates(self) -> dict[str, list[str]]:
        side = turns.winning_side(self)
        return {"equipe": [seat.name for seat in state.team(self.seats, side)] if side else []}

    def standing(self, seat: Captain) -> dict[str, Any]:
        return {
            "camp": seat.side.value if seat.side else "",
            "points": views.scores(self.state)[seat.side] if seat.side else 0,
            "pieces": state.squares_of(seat, self.state.position),
        }

    def traits(self, seat: Captain) -> dict[str, str]:
        return {"Camp": str(seat.side or "aucun"), "Commandement": ", ".join(seat.corps) or "aucun"}

    def examples(self, member: int, pick: Random) -> list[Example]:
        if self.state.stage is Stage.SIGN_UP:
            others = self._others(member)
            return [] if state.is_full(others) else [orders.sign_up(others, pick)]
        seat = self.seat_of(member)
        if self.state.stage is Stage.OVER or not (
            seat and state.squares_of(seat, self.state.position)
        ):
            return []
        return [
            orders.mise(pick)
            if self.state.staking
            else orders.order(self.state.position, seat, pick)
        ]

    def board(self) -> Board:
        position = (
            self.state.position if self.state.position.pieces else set_up(self.options.position)
        )
        return diagram(position, self.state.field.last)

    def tableau(self) -> dict[str, Any]:
        return {
            "captains": self._cards(),
            "scores": views.scores(self.state),
            "played": self.state.field.played,
            "board": self.board(),
        }

    def situation(self, member: int) -> dict[str, Any]:
        seat = self.seat_of(member)
        view = views.situation(self.state, seat) if seat and seat.in_play else {"captain": None}
        return view | {"playing": self.state.stage is Stage.PLAY}

    def detail(self, seat: Captain) -> dict[str, Any] | None:
        return views.detail(self.state, seat) if self.state.field.played and seat.in_play else None

    def _cards(self) -> list[dict[str, Any]]:
        return [views.card(self.state, seat) for seat in self.seats]

    def _others(self, member: int) -> list[Captain]:
        return [seat for seat in self.seats if seat.member != member]

    def _brief(self, seat: Captain, block: str) -> None:
        self.notify(seat.member, Kind.SECRET, f"private#{block}", self.situation(seat.member))
        if self.state.staking and seat in turns.unstaked(self):
            turns.ask_for_mise(self, seat)
