"""The soldats as a game."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from parsers.moves.commands import Command
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from parsers.moves.soldats import VERBS, VOCABULARY
from parsers.moves.soldats_cells import Scene
from service.rules.core.boards import Board
from service.rules.core.capabilities import Commanded, OnABoard, Reseating, Simulated
from service.rules.core.controls import Control
from service.rules.core.events import Message
from service.rules.core.game import Game
from service.rules.core.notices import Audience, Refusal
from service.rules.core.state import Seat, Stage
from service.rules.core.surroundings import Fact
from service.rules.core.waits import Example, Length, Turning, Wait, prompt_waits
from service.rules.games.soldats import commands, posts, views
from service.rules.games.soldats.flow import ASKED, Flow, expire
from service.rules.games.soldats.options import LETTERS, SoldatsOptions
from service.rules.games.soldats.state import Leader, SoldatsState, Step


class Soldats(
    Game[SoldatsOptions, SoldatsState, Leader], Commanded, Reseating, OnABoard, Simulated
):
    id = "soldats"
    title = "Les soldats"
    pitch = (
        "Des armées sur un damier, des questions de culture générale, et un plateau qui rétrécit."
    )
    options_type = SoldatsOptions
    state_type = SoldatsState
    prizes = ("champion",)
    score = "soldats"
    labels = {"champion": "Victoire", "cases": "Cases tenues"}
    vocabulary = VOCABULARY
    verbs = VERBS
    file_options = ("questions",)
    sample_options = {"largeur": "4", "hauteur": "4", "tours_calmes": "2", "tours_max": "12"}

    @classmethod
    def length(cls, options: SoldatsOptions, players: int) -> Length:
        """As a rule, two moves in three kill. At most, every question is asked three times."""
        players = min(players, options.joueurs_max or players)
        moves = min(1.5 * options.cells, options.tours_max * players)
        most = options.tours_max * (players + 3) + players + 8
        pauses = Length(
            moves / players * options.discussion, options.tours_max * options.discussion
        )
        return prompt_waits(options, moves + players + 3, most) + pauses

    @property
    def flow(self) -> Flow:
        return Flow(self)

    @property
    def phase(self) -> str:
        stage = self.state.stage
        return f"{stage}-{self.state.wait}" if stage is Stage.PLAY else stage

    @contextmanager
    def _reporting(self) -> Iterator[Flow]:
        """Whatever is told, or opens a wait, ends with who is to play and with the board."""
        flow, wait, told = self.flow, self.state.wait, len(self.notices)
        yield flow
        if wait == self.state.wait and all(n.to is not Audience.TOPIC for n in self.notices[told:]):
            return
        if flow.step:
            self.announce("call", nth=self.turn_of(flow.step), **views.call(flow))
        if flow.position.players:
            self.show_board()

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Leader:
        return Leader(**dict(seat))

    def seat_latecomer(self, seat: Leader) -> None:
        if self.state.position.players or len(self.seats) > (self.options.joueurs_max or 0):
            raise Refusal("no_place_for_latecomer")
        seat.army = min(set(range(len(LETTERS))) - {s.army for s in self.seats if s is not seat})
        self.announce("latecomer", name=seat.style, letter=seat.letter)

    def is_vacant(self, seat: Leader) -> bool:
        position = self.state.position
        is_yet_to_place = not position.players or seat.army in position.queue
        return seat in self.flow.vacant or (seat.left and is_yet_to_place)

    def make_way(self, seat: Leader) -> None:
        if not (seat.in_play or seat.left):
            self.seats.remove(seat)

    def seat_taken_over(self, seat: Leader) -> None:
        seat.in_play, seat.left = seat.in_play or seat.left, False
        seat.misses, seat.deed = 0, None

    def begin(self) -> None:
        with self._reporting() as flow:
            flow.begin()

    def scene(self, message: Message, seat: Leader | None) -> Scene:
        return posts.scene(self.flow, seat)

    def play(self, move: Move, message: Message, seat: Leader | None) -> bool:
        with self._reporting() as flow:
            return seat is not None and posts.Post(flow, message, seat).take(move)

    def open_waits(self) -> list[Wait]:
        return [views.wait(self.flow)]

    def expire(self, wait: str) -> None:
        if self.flow.step in (Step.RENDEZVOUS, Step.PAUSE):
            self.turning = Turning.INTERLUDE
        with self._reporting() as flow:
            match flow.step:
                case Step.RENDEZVOUS:
                    flow.wait_for(Step.ROLL_CALL)
                case Step.ROLL_CALL:
                    flow.close_roll_call()
                case Step.QUESTION:
                    flow.close_question()
                case Step.PLACING:
                    flow.place()
                case Step.CHOOSING:
                    flow.start_with(flow.current)
                case Step.PAUSE:
                    flow.open_tour()
                case Step.TURN:
                    expire(flow)
                case Step.ELECTION:
                    commands.close_election(flow)

    def forfeit(self, seat: Leader) -> None:
        with self._reporting() as flow:
            flow.vacate(seat, "leaves")

    def obey(self, command: Command, meaning: Any, message: Message) -> None:
        with self._reporting() as flow:
            commands.obey(flow, command, meaning, message)

    def reopen(self, wait: str) -> None:
        with self._reporting() as flow:
            flow.tell("taken_back")
            flow.position.votes = {}
            if flow.step is Step.QUESTION:  # its answer is out
                flow.open_question()
        self.turning = Turning.INTERLUDE

    def standing(self, seat: Leader) -> dict[str, Any]:
        return {"cases": self.flow.field.cells_of(seat.army)}

    def scores(self) -> dict[str, int]:
        return {seat.name: len(self.standing(seat)["cases"]) for seat in self.seats}

    def laureates(self) -> dict[str, list[str]]:
        return {"champion": [self.seat(key).name for key in self.state.champions]}

    def facts(self) -> list[Fact]:
        asked = (Fact(kind=ASKED, member=None, value=mark) for mark in self.state.asked)
        return [*super().facts(), *asked]

    def traits(self, seat: Leader) -> dict[str, str]:
        opens = seat.army == self.state.position.first
        return {"Lettre": seat.letter, "Ouvre le premier tour": "oui" if opens else "non"}

    def examples(self, member: int, pick: Random) -> list[Example]:
        return views.of(self.flow, self.seat_of(member), pick)

    def simulated_moves(self, member: int, pick: Random) -> list[Example]:
        answer = views.right_answer(self.flow, self.seat_of(member), pick)
        return answer or self.examples(member, pick)

    def arbiter_examples(self, pick: Random) -> list[str]:
        return views.commands(self.flow, pick)

    def controls(self) -> list[Control]:
        return commands.controls(self.flow)

    def board(self) -> Board:
        return views.board(self.flow)

    def tableau(self) -> dict[str, Any]:
        return views.tableau(self.flow)

    def situation(self, member: int) -> dict[str, Any]:
        seat, flow = self.seat_of(member), self.flow
        return {
            "army": seat and views.card(flow, seat),
            "call": views.call(flow) if flow.step else None,
        }

    def detail(self, seat: Leader) -> dict[str, Any] | None:
        return seat.deed.model_dump() if seat.deed else None
