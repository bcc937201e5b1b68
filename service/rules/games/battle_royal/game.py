"""Battle Royal as a game: its moves, and what each may see of it."""

import json
from random import Random
from typing import Any

from parsers.moves import battle_royal, battle_royal_order
from parsers.moves.battle_royal import Legacy, Scene
from parsers.moves.battle_royal_order import Verb
from parsers.moves.figurines import Card
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core.capabilities import Simulated
from service.rules.core.events import Message
from service.rules.core.notices import Misdirected, Refusal
from service.rules.core.state import Seat, Stage
from service.rules.core.waits import Example, Length, full_waits, prompt_waits
from service.rules.games.battle_royal import orders, views
from service.rules.games.battle_royal.battle import Battle
from service.rules.games.battle_royal.options import BattleOptions
from service.rules.games.battle_royal.orders import OrderCheck
from service.rules.games.battle_royal.profiles import called, profile_of
from service.rules.games.battle_royal.state import BattleState, Figurine, Order, Player
from service.rules.kits import secret_round

_USUAL_TOURS, _TOURS_PER_PLAYER = 7, 0.4
_COSTS = ((20, "moins de 20 PA"), (30, "de 20 à 29 PA"))


class BattleRoyal(Battle, Simulated):
    id = "battle-royal"
    title = "Battle Royal"
    pitch = "Jusqu’à 42 figurines et un mercenaire sur une même table : il n’en restera qu’une."
    options_type = BattleOptions
    state_type = BattleState
    vocabulary = battle_royal.VOCABULARY
    prizes = ("champion",)
    labels = {"FOR": "FOR", "competences": "Compétences", "points": "Points à dépenser"}
    score = "valeur des figurines"
    file_options = ("figurines",)

    @classmethod
    def length(cls, options: BattleOptions, players: int) -> Length:
        tours = prompt_waits(options, _USUAL_TOURS + _TOURS_PER_PLAYER * players, options.tours_max)
        if options.duree is not None:
            most = options.duree + full_waits(options).most
            tours = Length(min(tours.usual, most), min(tours.most, most))
        return prompt_waits(options) + tours

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Player:
        assert isinstance(sign_up, Card)
        if sign_up.stated or sign_up.unlabelled:
            return Player(**dict(seat), card=profile_of(sign_up))
        lent = called(sign_up.name, self.roster.figurines) if sign_up.name else None
        if sign_up.name and lent is None:
            raise Refusal("card_not_in_roster", written=sign_up.name).about("name")
        return Player(**dict(seat), card=lent)

    def scene(self, message: Message, seat: Player | None) -> Scene:
        hired = self.field.figurines[-1].profile.name if self.field.figurines else ""
        signs = {views.sign_of(f, self.field): f.key for f in self.field.figurines}
        return Scene(self.state.stage is Stage.OVER, hired, signs)

    def alias_of(self, seat: Player) -> str:
        own = (one for one in self.field.figurines if one.key == seat.key)
        return next((figurine.profile.name for figurine in own), "")

    def play(self, move: Move, message: Message, seat: Player | None) -> bool:
        if isinstance(move, Legacy):
            return self._take_legacy(move, message, seat)
        is_talk = message.is_public and self.state.stage is not Stage.PLAY
        if is_talk or not isinstance(move, battle_royal_order.Order):
            return False
        player = secret_round.sender(self.state.stage, seat)
        secret_round.check_private(message)
        secret_round.check_timely(message, self.state.wait, player.ordered_at)
        check = OrderCheck(
            self.field.figurine(player.key), self.field, self.state.decor, self.called
        )
        player.order, player.ordered_at = check.order_of(move), message.time
        view = self.situation(player.member) | {"set_aside": list(move.put_off)}
        self.acknowledge(player.member, "order_taken", wait=self.state.wait, **view)
        return True

    def _take_legacy(self, legacy: Legacy, message: Message, seat: Player | None) -> bool:
        winner, state = self.winner, self.state
        if state.stage is not Stage.OVER or (seat is None and message.is_public):
            return False
        if winner is None or winner.owner is None:
            raise Misdirected("no_winner_to_name")
        if seat is None or seat.key != winner.owner:
            raise Refusal("not_the_owner", owner=self.seat(winner.owner).name).unmendable()
        state.given_name = legacy.name or state.given_name
        state.returns = state.returns if legacy.returns is None else legacy.returns
        told = {"figurine": winner.profile.name, "named": legacy.name, "returns": legacy.returns}
        self.announce("legacy", owner=seat.style, name=state.given_name, **told)
        if not message.is_public:
            self.acknowledge(seat.member, "legacy_taken", None, **told)
        return True

    def laureates(self) -> dict[str, list[str]]:
        return {"champion": [self.seat(winner.key).name] if (winner := self.winner) else []}

    def scores(self) -> dict[str, int]:
        """Nobody has a score, but the costs show who won against the odds."""
        return {s.name: self.field.figurine(s.key).profile.values["PA"] for s in self.seats}

    def standing(self, seat: Player) -> dict[str, Any]:
        if self.field.figurines:
            return views.standing(self.field.figurine(seat.key))
        if seat.card:
            return views.standing(Figurine(key=seat.key, profile=seat.card))
        return {"case": "", "blessure": "indemne", "points": 0, "FOR": 0, "competences": []}

    def players(self) -> dict[str, dict[str, Any]]:
        players = super().players()
        for hired in self.field.figurines[-1:]:
            name = "Mercenaire (figurine)" if "Mercenaire" in players else "Mercenaire"
            players[name] = views.standing(hired) | {"en_lice": hired.alive}
        return players

    def traits(self, seat: Player) -> dict[str, str]:
        if not self.field.figurines:
            return {}
        profile = self.field.figurine(seat.key).profile
        cost = (label for limit, label in _COSTS if profile.values["PA"] < limit)
        return {"Coût": next(cost, "30 PA et plus"), "Arme": "tir" if profile.weapon else "mêlée"}

    def examples(self, member: int, pick: Random) -> list[Example]:
        state, seat = self.state, self.seat_of(member)
        if state.stage is Stage.SIGN_UP:
            return [orders.sign_up(self.roster.figurines, pick)]
        if state.stage is Stage.OVER:
            owns = seat and self.winner and self.winner.owner == seat.key
            return [orders.legacy(pick)] if owns else []
        if seat is None or not seat.in_play:
            return []
        if self.field.tour == 0:
            return [orders.starting_cell(self.field, state.decor, pick)]
        figurine = self.field.figurine(seat.key)
        return [orders.order(figurine, self.field, state.decor, self.called, pick)]

    def tableau(self) -> dict[str, Any]:
        names, dealt = self.called, bool(self.field.figurines)
        return {
            "entrants": [self._entry(seat) for seat in self.seats if not dealt],
            "cards": [views.card(figurine, self.field, names) for figurine in self.field.figurines],
            "tour": self.field.tour,
            "given_name": self.state.given_name,
            "returns": self.state.returns,
            "example": "" if dealt else orders.sign_up(self.roster.figurines, Random(0)).text,
        }

    def situation(self, member: int) -> dict[str, Any]:
        seat, names = self.seat_of(member), self.called
        view: dict[str, Any] = {"entry": None, "card": None, "order": None, "habits": None}
        if seat is None or not self.field.figurines:
            return view | {"entry": seat and self._entry(seat)}
        figurine = self.field.figurine(seat.key)
        view |= {"card": views.card(figurine, self.field, names), "tour": self.field.tour}
        if self.state.stage is Stage.PLAY and seat.in_play:
            order = seat.order or Order(habits=figurine.habits)
            view["order" if seat.order else "habits"] = views.order(order, names)
            engaged = self.field.tour > 0 and bool(self.field.in_contact(figurine))
            view["held"] = engaged and order.verb not in (Verb.STAY, Verb.DISENGAGE, Verb.CHARGE)
        return view

    def detail(self, seat: Player) -> dict[str, Any] | None:
        last = json.loads(self.state.last_tour or '{"deeds": []}')
        deeds = [deed for deed in last["deeds"] if seat.key in deed["keys"]]
        if not deeds:
            return None
        return {"tour": last["tour"], "order": last["orders"].get(str(seat.key)), "deeds": deeds}

    @staticmethod
    def _entry(seat: Player) -> dict[str, Any]:
        profile = seat.card and seat.card.written
        return {"name": seat.name, "announced_as": seat.announced_as, "profile": profile}
