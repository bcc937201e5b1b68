"""The échecs d'équipe as a game: sign-ups, secret orders, and the arbiter's commands."""

from random import Random
from typing import Any

from parsers.moves.echecs.order import OrderMove, read_order
from parsers.moves.echecs.sides import names_a_side, read_enlistment, read_sides
from parsers.moves.enquiries import read_enquiry
from parsers.moves.sign_up import SignUp
from service.rules import secret_orders
from service.rules.boards import Board
from service.rules.controls import CORRECT, Control
from service.rules.echecs import ending, examples, teams, turns, views
from service.rules.echecs.diagram import diagram
from service.rules.echecs.orders import OrderReader, mise_of
from service.rules.echecs.position import Corps, set_up
from service.rules.echecs.state import Battlefield, Captain, EchecsOptions, EchecsState
from service.rules.events import Said
from service.rules.game import Game
from service.rules.lengths import Length, prompt_waits
from service.rules.notices import Kind, Refusal
from service.rules.state import Seat, Stage
from service.rules.waits import Ending, Example, Wait

_USUAL_TURNS = 12


class Echecs(Game[EchecsOptions, EchecsState, Captain]):
    id = "echecs"
    title = "Les échecs d’équipe"
    pitch = "Deux équipes se partagent les pièces, et les jouent toutes à la fois, en secret."
    options_type = EchecsOptions
    state_type = EchecsState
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

    def sign_up_in(self, said: Said) -> SignUp | None:
        return read_enlistment(said.text, self.context(said))

    def enrol(self, seat: Seat, sign_up: SignUp, said: Said) -> Captain:
        if self.state.stage is not Stage.SIGN_UP:
            raise Refusal("no_place_for_latecomer")
        side = teams.granted_side(read_sides(said.text), self._others(seat.member))
        return Captain(**dict(seat), side=side)

    def begin(self) -> None:
        teams.deal(self.seats)
        if ending.deserted_side(self):
            self.cancel()
            return
        self.state.field = Battlefield(position=set_up(self.options.position))
        turns.open_next(self)
        self.announce("armies", captains=self._cards())
        self.show_board()

    def forfeit(self, seat: Captain) -> None:
        assert seat.side
        corps, seat.corps, seat.order, seat.in_play = seat.corps, [], None, False
        heir = next(iter(teams.team(self.seats, seat.side)), None)
        self.announce("captain_leaves", name=seat.style, heir=heir and heir.style)
        if heir is None:
            ending.end(self)
            self.show_board()
        else:
            heir.corps = [one for one in Corps if one in (*heir.corps, *corps)]
            self._brief(heir, "inherited")

    def seat_taken_over(self, seat: Captain) -> None:
        if self.state.stage is Stage.PLAY:
            self._brief(seat, "seat_taken")

    # Orders.

    def play(self, said: Said, seat: Captain | None) -> bool:
        move = self._read(said, seat)
        if move is None or (said.is_public and not (seat and move.is_unmistakable)):
            return False
        if not (move.is_an_order or move.mises) and read_enquiry(said.text):
            return False
        seat = secret_orders.sender(self.state.stage, seat)
        secret_orders.check_private(said)
        if move.set_aside and not move.is_an_order:
            raise Refusal("nothing_firm", written=move.set_aside[0], number=self.state.turn_number)
        if move.vague_mise:
            raise Refusal("mise_unclear", written=move.vague_mise)
        replaces = move.is_an_order and bool(seat.order)
        if move.is_an_order:
            self._take_order(said, seat, move)
        if move.mises:
            self._take_mise(said, seat, mise_of(move.mises), alone=not move.is_an_order)
        self.acknowledge(
            seat.member,
            "order_taken",
            wait=self.state.wait,
            replaces=replaces,
            set_aside=move.set_aside,
            **views.situation(self.state, seat),
        )
        return True

    def comes_close(self, said: Said, seat: Captain | None) -> bool:
        if self.state.stage is Stage.SIGN_UP:
            return names_a_side(said.text)
        if seat is None or seat not in turns.awaited(self):
            return False
        move = self._read(said, seat)
        return move is not None and bool(move.wishes or move.mises)

    def _read(self, said: Said, seat: Captain | None) -> OrderMove | None:
        friends = self.state.position.squares_of(seat.side) if seat and seat.side else set()
        is_asked = self.state.staking and not said.is_public and seat is not None
        return read_order(
            said.text, self.context(said), friends, self.state.turn_number, mise_asked=is_asked
        )

    def _take_order(self, said: Said, seat: Captain, move: OrderMove) -> None:
        if self.state.staking:
            raise Refusal("orders_closed")
        secret_orders.check_timely(said, self.state.wait, seat.ordered_at)
        if move.unclear:
            raise Refusal("move_unclear", written=move.unclear[0])
        seat.order = OrderReader(self.state.position, seat, self.seats).order(move.wishes)
        seat.ordered_at = said.time

    def _take_mise(self, said: Said, seat: Captain, mise: int, *, alone: bool) -> None:
        if seat.staked_at is None or said.time >= seat.staked_at:
            seat.mise, seat.staked_at = mise, said.time
        elif alone:
            raise Refusal("order_superseded")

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

    def replay(self, seat: Captain | None, said: Said) -> None:
        if deserted := self.state.stage is Stage.OVER and ending.deserted_side(self):
            raise Refusal("side_deserted", side=deserted)
        if self.state.before is None:
            raise Refusal("nothing_to_replay")
        if self.state.wait in said.unannounced:
            raise Refusal("wait_already_over")
        self.state.field, self.state.before, self.state.stage = self.state.before, None, Stage.PLAY
        turns.open_next(self)
        self.announce("turn_replayed", number=self.state.turn_number)
        self.announce_figures("score", scores=views.scores(self.state))
        self.show_board()

    # What is shown.

    def laureates(self) -> dict[str, list[str]]:
        side = ending.winning_side(self)
        return {"equipe": [seat.name for seat in teams.team(self.seats, side)] if side else []}

    def standing(self, seat: Captain) -> dict[str, Any]:
        return {
            "camp": seat.side.value if seat.side else "",
            "points": views.scores(self.state)[seat.side] if seat.side else 0,
            "pieces": teams.squares_of(seat, self.state.position),
        }

    def traits(self, seat: Captain) -> dict[str, str]:
        return {"Camp": str(seat.side or "aucun"), "Commandement": ", ".join(seat.corps) or "aucun"}

    def examples(self, member: int, pick: Random) -> list[Example]:
        if self.state.stage is Stage.SIGN_UP:
            others = self._others(member)
            return [] if teams.is_full(others) else [examples.sign_up(others, pick)]
        seat = self.seat_of(member)
        if self.state.stage is Stage.OVER or not (
            seat and teams.squares_of(seat, self.state.position)
        ):
            return []
        return [
            examples.mise(pick)
            if self.state.staking
            else examples.order(self.state.position, seat, pick)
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
