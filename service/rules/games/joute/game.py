"""The joute as a game: its moves, its matches and its renommée."""

from random import Random
from typing import Any

from parsers.french.names import Names
from parsers.moves import joute, joute_annonce
from parsers.moves.joute_annonce import HIMSELF, Prayer
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core.capabilities import Simulated
from service.rules.core.characteristics import bands, grid_values
from service.rules.core.dice import Roll
from service.rules.core.events import Channel, Message
from service.rules.core.notices import Refusal, WrongChannel
from service.rules.core.state import Seat, Stage
from service.rules.core.waits import Example, Length, prompt_waits
from service.rules.games.joute.examples import annonce, order, sign_up
from service.rules.games.joute.passes import run_pass, tale
from service.rules.games.joute.state import (
    FORCES,
    ZONE_VALUES,
    Annonce,
    JouteOptions,
    JouteState,
    Knight,
    Order,
    Rider,
)
from service.rules.kits.points import points_of
from service.rules.kits.tournament import Match, Tournament


class Joute(Tournament[JouteOptions, JouteState, Knight, Rider], Simulated):
    id = "joute"
    title = "Joute"
    pitch = "Un tournoi à la lance, aux ordres secrets, qui se joue presque sans arbitre."
    options_type = JouteOptions
    state_type = JouteState
    vocabulary = joute.VOCABULARY
    side_type = Rider
    bout_name = "passe"
    prizes = ("champion", "renommee")
    labels = {"renommee": "Renommée"}
    characteristics = ("force", "charisme", "intelligence")

    def __init__(self, options: JouteOptions, *more: Any) -> None:
        super().__init__(options, *more)
        own = tuple(zone for zone in options.zones if zone not in ZONE_VALUES)
        self.vocabulary = joute.vocabulary_with(own)

    @classmethod
    def round_length(cls, options: JouteOptions, number: int) -> Length:
        return prompt_waits(options, usual=3, most=options.passes_max)

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Knight:
        values = grid_values(sign_up, self.characteristics)
        forces = FORCES[self.options.categorie]
        if values["force"] not in forces:
            limits = {"least": forces[0], "most": forces[-1]}
            raise Refusal("wrong_category", force=values["force"], **limits).unmendable()
        earlier = self.seat_of(seat.member)
        annonces = [a for a in earlier.annonces if not message.is_again(a.post)] if earlier else []
        return Knight.model_validate({**dict(seat), **values, "annonces": annonces})

    def play(self, move: Move, message: Message, seat: Knight | None) -> bool:
        match move:
            case joute.Order():
                self._take_order(message, seat, move)
            case joute_annonce.Annonce() if seat and seat.in_play:
                return self._take_annonce(message, seat, move)
            case _:
                return False
        return True

    def _take_annonce(self, message: Message, knight: Knight, move: joute_annonce.Annonce) -> bool:
        move = move if self.options.priere else move.without("prayers")
        if self.state.stage is Stage.OVER or not move.given:
            return False
        if message.channel is Channel.PM:
            raise WrongChannel("annonce_by_pm")
        if move.honours:
            self._honour(message, knight, move.honours)
        if move.prayers is not None:
            self._pray(message, knight, move.prayers)
        return True

    def _honour(self, message: Message, knight: Knight, names: tuple[str, ...]) -> None:
        people = {self._person(name, knight) for name in names}
        if len(people) > 1:
            raise Refusal("several_honours")
        person = people.pop()
        if self.names.named(names[0]).keys:
            self.seat_named(names[0])  # refuses a name that fits two knights
        if isinstance(person, str) and person not in self.state.outsiders:
            self.state.outsiders.append(person)
        honour = HIMSELF if person == knight.key else self._name_of(person)
        knight.annonces.append(Annonce(post=message.post, honour=honour))

    def _pray(self, message: Message, knight: Knight, prayers: tuple[Prayer, ...]) -> None:
        if len(prayers) != 1:
            raise Refusal("prayer_unclear", both=bool(prayers))
        knight.annonces.append(Annonce(post=message.post, prayer=prayers[0]))

    def _person(self, name: str, knight: Knight) -> int | str:
        if name == HIMSELF:
            return knight.key
        if (key := self.names.named(name).key) is not None:
            return key
        known = Names(dict(enumerate(self.state.outsiders))).named(name, beginnings=False).key
        return name if known is None else self.state.outsiders[known]

    def _name_of(self, person: int | str) -> str:
        return person if isinstance(person, str) else self.seat(person).name

    def _take_order(self, message: Message, seat: Knight | None, move: joute.Order) -> None:
        match, rider = self.ordering(message, seat)
        knight = self.seat(rider.seat)
        if not move.only_keeps:
            if len(move.aimed) != 1 or len(move.guarded) != 1:
                raise Refusal(
                    "zones", aimed=move.aimed, guarded=move.guarded, zones=[*self.options.zones]
                )
            points = points_of(move, knight.means(rider.halvings))
            rider.order = Order(points=points, aim=move.aimed[0], guard=move.guarded[0])
        self.confirm_order(match, rider, keeps=move.keeps)
        self.acknowledge(
            knight.member, "order_taken", wait=match.wait, **self.situation(knight.member)
        )

    def last_order(self, match: Match[Rider], side: Rider) -> Order | None:
        if not side.last_pass or (course := side.last_pass[0]).by_default:
            return None
        means = self.seat(side.seat).means(side.halvings)
        points = course.order.points.carried_over(course.means, means)
        return course.order.model_copy(update={"points": points}) if points.fit(means) else None

    def resolve(self, match: Match[Rider]) -> None:
        riders = match.sides
        courses = run_pass(
            [self.seat(rider.seat) for rider in riders], riders, self.options, self.dice
        )
        both_fell = all(course.unhorsed for course in courses)
        losers = []
        for rider, own, other in zip(riders, courses, reversed(courses), strict=True):
            rider.margins += own.margin
            rider.last_pass = [own, other]
            if own.wounded or (own.unhorsed and not both_fell):
                losers.append(rider.seat)
        goes_on = not losers and match.bout < self.options.passes_max
        report = {"bout": match.bout, "courses": courses, "goes_on": goes_on}
        told = tale(courses, match.bout, self.turn_of)
        self.announce("pass", teller=self.options.recit, tale=told, **report)
        self.announce_figures("pass_figures", **report)
        if goes_on:
            for rider in riders:
                rider.halvings += both_fell
            self.next_bout(match)
        else:
            self.end_match(match, losers or [self._lesser(match).seat])

    def _lesser(self, match: Match[Rider]) -> Rider:
        first, second = match.sides
        better, rolls = max(first, second, key=lambda rider: rider.margins), list[Roll]()
        if first.margins == second.margins:
            better, rolls = self.toss(match)
        lesser = match.facing(better)
        self.announce(
            "judges_decide",
            name=self.seat(better.seat).style,
            by_coin=first.margins == second.margins,
        )
        self.announce_figures(
            "decision_figures",
            names=self.fighters(match),
            sums=[first.margins, second.margins],
            rolls=rolls,
        )
        return lesser

    def match_ended(self, match: Match[Rider], *, by_forfeit: bool) -> None:
        rider = match.side_of(match.winner) if match.winner else None
        if rider is None:
            self.announce("no_winner")
            return
        knight = self.seat(rider.seat)
        rider.honoured = self._person(knight.honour, knight)
        self.announce(
            "match_won",
            name=knight.style,
            honoured=None if rider.honoured == knight.key else self._name_of(rider.honoured),
            teller="heraut" if by_forfeit else self.options.recit,
        )

    def tournament_ended(self) -> None:
        champion = self.champion
        self.announce("closing", champion=champion and champion.style, renown=self._renown())

    def _renown(self) -> list[dict[str, Any]]:
        """The most renowned first; between equals, the one whose last point came later."""
        points: dict[int | str, int] = {}
        riders = (
            rider for played in self.rounds for match in played.matches for rider in match.sides
        )
        for person in (rider.honoured for rider in riders if rider.honoured is not None):
            points[person] = points.pop(person, 0) + 1
        ranked = sorted(points.items(), key=lambda item: item[1])[::-1]
        return [{"name": self._name_of(person), "points": count} for person, count in ranked]

    def laureates(self) -> dict[str, list[str]]:
        return super().laureates() | {"renommee": [person["name"] for person in self._renown()[:1]]}

    def standing(self, seat: Knight) -> dict[str, Any]:
        live = self.live_match(seat.key)
        means = seat.means(live[1].halvings if live else 0)
        return {"force": means.attack, "charisme": means.defence, "intelligence": means.budget}

    def traits(self, seat: Knight) -> dict[str, str]:
        return bands(seat, self.characteristics) | {"Prière": seat.prayer.value}

    def examples(self, member: int, pick: Random) -> list[Example]:
        knight = self.seat_of(member)
        if self.state.stage is Stage.SIGN_UP:
            return [sign_up(FORCES[self.options.categorie], pick)]
        if knight is None or not knight.in_play or self.state.stage is Stage.OVER:
            return []
        live = self.live_match(knight.key)
        orders = [order(knight.means(live[1].halvings), pick)] if live else []
        return [*orders, annonce(pick, prays=self.options.priere)]

    def tableau(self) -> dict[str, Any]:
        forces = FORCES[self.options.categorie]
        return {
            "forces": [forces[0], forces[-1]],
            "knights": [self._card(knight) for knight in self.seats],
            "bracket": self.bracket(),
            "renown": self._renown(),
        }

    def situation(self, member: int) -> dict[str, Any]:
        knight = self.seat_of(member)
        if knight is None:
            return {"knight": None, "match": None}
        live = self.live_match(knight.key)
        return {"knight": self._card(knight), "match": live and self._own_view(*live)}

    def detail(self, seat: Knight) -> dict[str, Any] | None:
        passes = [rider.last_pass for rider in self.sides_of(seat.key) if rider.last_pass]
        return {"courses": passes[-1]} if passes else None

    def _own_view(self, match: Match[Rider], rider: Rider) -> dict[str, Any]:
        opponent = self.seat(match.facing(rider).seat).name
        return {
            "bout": match.bout,
            "opponent": opponent,
            "order": rider.order,
            "kept": rider.keeps_order,
        }

    def _card(self, knight: Knight) -> dict[str, Any]:
        card = knight.model_dump(include={"name", "announced_as", "in_play"})
        return card | self.standing(knight) | {"honour": knight.honour, "prayer": knight.prayer}
