"""An épreuve: in each manche everyone chooses, rolls, and reads his points on a table."""

from dataclasses import replace
from datetime import datetime
from random import Random
from types import SimpleNamespace
from typing import Any

from parsers.moves.epreuve import Choice, Entry, Turn, vocabulary_of
from parsers.moves.jet import read_jet
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core.capabilities import Commanded, Simulated
from service.rules.core.characteristics import SHARED, bands, grid_values
from service.rules.core.controls import CORRECT, Control
from service.rules.core.events import Channel, Message
from service.rules.core.game import Game
from service.rules.core.notices import Audience, Kind, Refusal, WrongChannel
from service.rules.core.state import Seat, Stage, State
from service.rules.core.waits import Ending, Example, Length, Wait, prompt_waits
from service.rules.games.models.epreuve_file import EpreuveOptions
from service.rules.kits import secret_round

_MOST = 100


class Entrant(Seat):
    values: dict[str, int] = {}
    team: str = ""
    points: int = 0
    choice: str | None = None
    chosen_at: datetime | None = None
    # For `détail`, and for `heraut simulate`.
    throws: list[dict[str, Any]] = []


class EpreuveState(State[Entrant]):
    manche: int = 0
    wait: str = ""


class Epreuve(Game[EpreuveOptions, EpreuveState, Entrant], Commanded, Simulated):
    id = "epreuve"
    title = "Épreuve"
    pitch = "Un tir à l’arc, une course, un concours de boisson."
    options_type = EpreuveOptions
    state_type = EpreuveState
    prizes = ("champion",)
    labels = {"equipe": "Équipe"}

    def __init__(self, options: EpreuveOptions, *more: Any) -> None:
        super().__init__(options, *more)
        wanted, choices = options.caracteristiques, tuple((c.nom, *c.mots) for c in options.choices)
        self.characteristics = wanted
        self.vocabulary = vocabulary_of(wanted, choices, options.equipes, is_secret=options.secret)

    @classmethod
    def length(cls, options: EpreuveOptions, players: int) -> Length:
        return prompt_waits(options, options.manches, options.manches)

    @property
    def phase(self) -> str:
        return f"{self.state.stage} {self.state.manche}"

    @property
    def takes_any_pm(self) -> bool:
        return self.state.stage is Stage.PLAY and self.options.secret and not self.options.choix[1:]

    @property
    def playing(self) -> list[Entrant]:
        return [seat for seat in self.seats if seat.in_play]

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Entrant:
        wanted = self.characteristics
        if missing := [name for name in wanted if name not in sign_up.stated]:
            raise Refusal("characteristics_missing", missing=missing)
        values = grid_values(sign_up, tuple(name for name in wanted if name in SHARED))
        for name in (name for name in wanted if name not in SHARED):
            value, *others = sign_up.stated[name]
            if others or value not in range(_MOST + 1):
                raise Refusal("figure_out_of_range", name=name, most=_MOST).about(name)
            values[name] = int(value)
        teams = sign_up.teams if isinstance(sign_up, Entry) else ()
        if len(teams) > 1:
            raise Refusal("one_choice_only", choices=self.options.equipes)
        return Entrant(**dict(seat), values=values, team=teams[0] if teams else "")

    def begin(self) -> None:
        teams = self.options.equipes
        for seat in (seat for seat in self.seats if teams and not seat.team):
            seat.team = min(teams, key=lambda team: sum(s.team == team for s in self.seats))
        if len({seat.team or seat.key for seat in self.seats}) < 2:
            self.cancel()
        else:
            self._open_manche()

    def play(self, move: Move, message: Message, seat: Entrant | None) -> bool:
        is_in = self.state.stage is Stage.PLAY and seat is not None and seat.in_play
        if not isinstance(move, Choice | Turn) or (message.is_public and not is_in):
            return False
        if isinstance(move, Turn) and (not is_in or self.state.wait in message.unannounced):
            return False
        player = secret_round.sender(self.state.stage, seat)
        if self.options.secret:
            secret_round.check_private(message)
        elif message.channel is Channel.PM:
            raise WrongChannel("choice_in_public")
        secret_round.check_timely(message, self.state.wait, player.chosen_at)
        names = [choice.nom for choice in self.options.choices]
        if move.missing:
            raise Refusal("one_choice_only", choices=names).about("chosen")
        is_new = player.choice is None or isinstance(move, Choice)
        player.choice, player.chosen_at = (
            move.chosen[0] if isinstance(move, Choice) else names[0],
            message.time,
        )
        if self.options.secret:
            self.acknowledge(
                player.member, "choice_taken", self.state.wait, **self.situation(player.member)
            )
        elif is_new and all(one.choice for one in self.playing):
            # As an acknowledgement of the wait, it starts `grace` once it is out.
            self.notify(Audience.TOPIC, Kind.ACKNOWLEDGEMENT, "topic#all_in", {}, self.state.wait)
        return True

    def open_waits(self) -> list[Wait]:
        awaited = tuple(seat.key for seat in self.playing if seat.choice is None)
        label = f"Manche {self.state.manche}"
        return [Wait(self.state.wait, label, self.options.delai, Ending.ALL_IN, awaited)]

    def expire(self, wait: str) -> None:
        throws = [self._throw(seat) for seat in self.playing]
        is_last = self.state.manche == self.options.manches
        out = [] if is_last else self._weakest()
        for seat in out:
            seat.in_play = False
        self.announce("manche", number=self.state.manche, throws=throws, out=[s.style for s in out])
        self.announce_figures("figures", throws=throws)
        if is_last or self._is_decided():
            self._close()
        else:
            self._open_manche()

    def reopen(self, wait: str) -> None:
        self._clear_choices()
        self.announce("replayed", number=self.state.manche)

    def forfeit(self, seat: Entrant) -> None:
        seat.in_play = False
        self.announce("forfeits", name=seat.style)
        if self._is_decided():
            self._close()

    def controls(self) -> list[Control]:
        return [CORRECT] if self.state.stage is Stage.PLAY else []

    def correct(self, seat: Entrant, points: int) -> None:
        seat.points += points

    def _open_manche(self) -> None:
        self.state.manche, self.state.wait = self.state.manche + 1, f"manche-{self.next_serial()}"
        self._clear_choices()
        self.announce("call", number=self.state.manche, **self.tableau())

    def _clear_choices(self) -> None:
        for seat in self.seats:
            seat.choice = seat.chosen_at = None

    def _throw(self, seat: Entrant) -> dict[str, Any]:
        choices, rows, first = self.options.choices, self.options.resultat, len(self.dice.rolls)
        choice = next((one for one in choices if one.nom == seat.choice), choices[0])
        jet = read_jet(choice.jet, self.characteristics)
        total = jet.total(seat.values, lambda faces: self.dice.die(faces).value)
        row = max((r for r in rows if r.seuil <= total), key=lambda r: r.seuil, default=None)
        points = row.points if row else 0 if rows else total
        seat.points += points
        throw = {
            "choice": choice.nom if len(choices) > 1 else None,
            "jet": choice.jet,
            "rolls": [roll.model_dump() for roll in self.dice.rolls[first:]],
            "total": total,
            "points": points,
        }
        seat.throws.append(throw)
        tale = row.recit[self.turn_of(str(row.seuil)) % len(row.recit)] if row and row.recit else ""
        return throw | {"name": seat.style, "tale": tale, "by_default": seat.choice is None}

    def _weakest(self) -> list[Entrant]:
        """Those tied across the line stay."""
        points = sorted(seat.points for seat in self.playing)
        line = points[min(self.options.elimination, len(points) - 1)]
        return [seat for seat in self.playing if seat.points < line]

    def _is_decided(self) -> bool:
        return len(self.playing) < 2

    def _close(self) -> None:
        self.finish()
        self.announce("closing", champions=self.laureates()["champion"], **self.tableau())

    def _score(self, seat: Entrant) -> int:
        return (
            sum(s.points for s in self.seats if s.team == seat.team) if seat.team else seat.points
        )

    def standing(self, seat: Entrant) -> dict[str, Any]:
        return {"points": seat.points, "equipe": seat.team}

    def laureates(self) -> dict[str, list[str]]:
        best = max(map(self._score, self.playing), default=0)
        return {"champion": [seat.name for seat in self.playing if self._score(seat) == best]}

    def traits(self, seat: Entrant) -> dict[str, str]:
        chosen = [throw["choice"] for throw in seat.throws if throw["choice"]]
        grid = SimpleNamespace(**seat.values)
        traits = bands(grid, (name for name in seat.values if name in SHARED))
        return traits | ({"Choix": max(chosen, key=chosen.count)} if chosen else {})

    def simulated_moves(self, member: int, pick: Random) -> list[Example] | None:
        """Each keeps to his first choice, so that the choices can be compared."""
        seat = self.seat_of(member)
        first = seat.throws[0]["choice"] if seat and seat.throws else None
        return [replace(one, text=first or one.text) for one in self.examples(member, pick)]

    def examples(self, member: int, pick: Random) -> list[Example]:
        seat, options = self.seat_of(member), self.options
        if self.state.stage is Stage.SIGN_UP:
            values: dict[str, tuple[float, ...]] = {
                name: (float(pick.randint(2, 9 if name in SHARED else _MOST)),)
                for name in self.characteristics
            }
            return [Example("S’inscrire", SignUp(values).plain, private=False)]
        if self.state.stage is Stage.OVER or seat not in self.playing:
            return []
        text = pick.choice(options.choix).nom if options.choix[1:] else Turn().plain
        return [Example("Jouer", text, options.secret)]

    def tableau(self) -> dict[str, Any]:
        ranked = sorted(self.seats, key=lambda seat: (not seat.in_play, -seat.points))
        shown = {"name", "in_play", "values", "team", "points"}
        is_open = self.state.stage is Stage.PLAY and not self.options.secret
        tells = is_open and bool(self.options.choix[1:])
        return {
            "entrants": [
                s.model_dump(include=shown) | {"choice": s.choice if tells else None}
                for s in ranked
            ],
            "teams": {seat.team: self._score(seat) for seat in self.seats if seat.team},
            "sign_up": SignUp(dict.fromkeys(self.characteristics, ())).plain,
        }

    def situation(self, member: int) -> dict[str, Any]:
        seat = self.seat_of(member)
        return {"choice": seat and seat.choice, "points": seat and seat.points}

    def detail(self, seat: Entrant) -> dict[str, Any] | None:
        return seat.throws[-1] | {"name": seat.name} if seat.throws else None
