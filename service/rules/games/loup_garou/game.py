"""The loup-garou as a game: its moves, and what each player may see of it."""

from collections import Counter
from random import Random
from typing import Any

from parsers.moves import loup_garou
from parsers.moves.ballot import Aimed, CountAsked, Vote
from parsers.moves.balls import Unvote
from parsers.moves.loup_garou import Act, NightOrder, Shot, ToThePack
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core.capabilities import Simulated
from service.rules.core.events import Channel, Message
from service.rules.core.notices import Kind, OutOfTurn, Refusal, WrongChannel
from service.rules.core.state import Seat, Stage
from service.rules.core.waits import Example, Length
from service.rules.games.loup_garou.course import POWERS, Course
from service.rules.games.loup_garou.state import LoupGarouOptions, Role, Step, Village, Villager
from service.rules.kits import secret_round

_LONGEST_TO_THE_PACK = 4000


class LoupGarou(Course, Simulated):
    id = "loup-garou"
    title = "Le loup-garou"
    pitch = "Des loups se cachent au village : ils dévorent la nuit, on vote le jour."
    options_type = LoupGarouOptions
    state_type = Village
    vocabulary = loup_garou.VOCABULARY
    prizes = first_prizes = ("village", "loups")
    score = "voix reçues"
    labels = {"role": "Rôle"}
    has_secret_roles = True

    @classmethod
    def length(cls, options: LoupGarouOptions, players: int) -> Length:
        has_dawn = Role.SORCIERE in options.roles_for(players)
        cycle = options.delai + options.night * (1 + has_dawn)
        return Length(cycle * (players // 3), cycle * players)

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Villager:
        return Villager(**dict(seat))

    def play(self, move: Move, message: Message, seat: Villager | None) -> bool:
        is_playing = self.state.stage is Stage.PLAY and seat is not None
        if isinstance(move, Shot) and seat and is_playing and seat.key == self.state.shooter:
            secret_round.check_timely(message, self.state.wait, None)
            self.shoot(self._target(move, seat, None))
            return True
        is_alive = is_playing and seat is not None and seat.in_play
        if message.is_public and (isinstance(move, Shot) or not is_alive):
            return False
        player = secret_round.sender(self.state.stage, seat)
        match move:
            case CountAsked():
                is_open = self.state.step is Step.DAY and message.is_public
                return is_open and self.post_count(message, self.day())
            case Vote() | Unvote():
                self._vote(move, message, player)
            case NightOrder():
                self._order(move, message, player)
            case ToThePack():
                self._pass_on(move.text, player)
            case Shot():
                raise OutOfTurn("no_shot")
            case _:
                return False
        return True

    def _target(self, move: Aimed, seat: Villager, act: Act | None) -> Villager:
        target = self.aimed_at(move)
        if fault := self._fault(seat, act, target):
            raise Refusal(fault, name=target.name).about("targets")
        return target

    def _fault(self, seat: Villager, act: Act | None, target: Villager) -> str | None:
        """`act` is None for a vote or a shot."""
        last_night = self.state.nights[-2:-1]
        if not target.in_play:
            return "already_dead"
        if act is Act.DEVOUR and target.role is Role.LOUP:
            return "not_a_loup"
        if act is Act.PROTECT:
            return (
                "protected_twice" if last_night and last_night[0].protected == target.key else None
            )
        if act is Act.SAVE:
            return None if target.key == self.victim() else "not_the_victim"
        return "not_oneself" if target is seat else None

    def _vote(self, move: Vote | Unvote, message: Message, seat: Villager) -> None:
        if self.state.step is not Step.DAY:
            raise OutOfTurn("not_daytime")
        if message.channel is Channel.PM:
            raise WrongChannel("vote_in_public")
        secret_round.check_timely(message, self.state.wait, seat.ordered_at)
        self.cast(seat, self._target(move, seat, None) if isinstance(move, Vote) else None, message)
        seat.ordered_at = message.time

    def _order(self, move: NightOrder, message: Message, seat: Villager) -> None:
        act, step = move.act or Act.NOTHING, self.state.step
        role, when = POWERS.get(act, (seat.role, step))
        if role is not seat.role:
            raise Refusal("not_your_power", role=seat.role).unmendable()
        if when is not step or step not in (Step.NIGHT, Step.DAWN):
            raise OutOfTurn("not_now", at_dawn=role is Role.SORCIERE)
        secret_round.check_timely(message, self.state.wait, seat.ordered_at)
        if act is Act.NOTHING:
            seat.orders = {act: None}
        elif act not in self.acts_of(seat):
            raise Refusal("potion_spent" if act in seat.spent else "no_victim").unmendable()
        else:
            seat.orders.pop(Act.NOTHING, None)
            seat.orders[act] = (
                self._target(move, seat, act).key if move.targets or move.missing else self.victim()
            )
        seat.ordered_at = message.time
        data = self.situation(seat.member)
        self.notify(seat.member, Kind.ACKNOWLEDGEMENT, "private#order_taken", data, slot="order")

    def _pass_on(self, text: str, seat: Villager) -> None:
        if seat.role is not Role.LOUP:
            raise Refusal("not_your_power", role=seat.role).unmendable()
        if not 0 < len(text) <= _LONGEST_TO_THE_PACK:
            raise Refusal("pack_message_length", most=_LONGEST_TO_THE_PACK).unmendable()
        pack = [loup for loup in self.living(Role.LOUP) if loup is not seat]
        for loup in pack:
            self.tell(loup, "from_the_pack", name=seat.name, text=text)
        self.acknowledge(seat.member, "to_the_pack", names=[loup.name for loup in pack])

    def standing(self, seat: Villager) -> dict[str, Any]:
        votes = sum(ballot.against == seat.key for ballot in self.ballots)
        return {"role": str(seat.role or ""), "voix": votes}

    def scores(self) -> dict[str, int]:
        votes = Counter(ballot.against for day in self.state.days for ballot in day)
        return {seat.name: votes[seat.key] for seat in self.seats}

    def traits(self, seat: Villager) -> dict[str, str]:
        return {"Rôle": str(seat.role)} if seat.role else {}

    def examples(self, member: int, pick: Random) -> list[Example]:
        seat, state = self.seat_of(member), self.state
        if state.stage is Stage.SIGN_UP:
            return [] if seat else [Example("S’inscrire", "Je m’inscris", private=False)]
        if seat is None or state.stage is Stage.OVER:
            return []

        def aimed(label: str, words: str, act: Act | None) -> list[Example]:
            names = [one.name for one in self.seats if not self._fault(seat, act, one)]
            return [Example(label, f"{words} {pick.choice(names)}", bool(act))] if names else []

        if seat.key == state.shooter:
            return aimed("Tirer", "Je tire sur", None)
        if not seat.in_play:
            return []
        if state.step is Step.DAY:
            return aimed("Voter", "Je vote contre", None)
        return [one for act in self.acts_of(seat) for one in aimed(state.step, act, act)]

    def tableau(self) -> dict[str, Any]:
        dealt = Counter(seat.role for seat in self.seats)
        return {
            "players": [self.epitaph(seat) for seat in self.seats],
            "roles": {role: dealt[role] for role in Role if dealt[role]},
            "days": [self.count(ballots) for ballots in self.state.days],
        }

    def situation(self, member: int) -> dict[str, Any]:
        seat = self.seat_of(member)
        if seat is None or seat.role is None:
            return {"role": None}
        pack = [s.name for s in self.seats if s.role is seat.role is Role.LOUP and s is not seat]
        is_her_dawn = seat in self.living(Role.SORCIERE) and self.state.step is Step.DAWN
        return {
            "role": seat.role,
            "pack": pack,
            "orders": [
                f"{act} {self.name_of(key) or ''}".strip() for act, key in seat.orders.items()
            ],
            "dawn": is_her_dawn,
            "victim": self.name_of(self.victim()) if is_her_dawn else None,
            "can_save": Act.SAVE not in seat.spent,
            "can_poison": Act.POISON not in seat.spent,
        }

    def detail(self, seat: Villager) -> dict[str, Any] | None:
        nights = self.state.nights if seat.role is Role.VOYANTE else []
        seen = [self.seat(night.probed) for night in nights if night.probed]
        return {"visions": [{"name": one.name, "role": one.role} for one in seen]} if seen else None
