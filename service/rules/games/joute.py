"""The joute: a tournament of passes, with secret orders and a few dice.

are all used before one comes back.
"""

import re
from collections.abc import Callable
from random import Random
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, PlainSerializer

from parsers.errors import Invalid, _
from parsers.french.folding import fold
from parsers.french.names import Names
from parsers.moves import joute
from parsers.moves.joute import HIMSELF, Prayer, Zone
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core.capabilities import Simulated
from service.rules.core.characteristics import bands, grid_values
from service.rules.core.dice import Dice, Roll
from service.rules.core.events import Channel, Message
from service.rules.core.notices import Refusal, WrongChannel
from service.rules.core.options import AnySpelling, HouseRule, Whole, YesOrNo
from service.rules.core.state import Seat, Stage, Style, Words
from service.rules.core.waits import Example, Length, prompt_waits
from service.rules.kits.points import Means, Points, points_of
from service.rules.kits.tournament import DuelOptions, Match, Side, Tournament, TournamentState

# The joute's options, and what it remembers.

FORCES = {"libre": range(11), "petite": range(8), "grande": range(7, 11)}


ZONE_VALUES = dict(zip(map(str, Zone), (5, 4, 3, 2, 1), strict=True))
_MOST_ZONES = 12


def _zones(value: object) -> dict[str, object]:
    """A table, or `tête = 3, écu = 0`, merged into the usual one."""
    pairs = [
        re.split(r"[=:]", one, maxsplit=1) for one in re.split(r"[,;]", str(value)) if one.strip()
    ]
    pairs = [list(pair) for pair in value.items()] if isinstance(value, dict) else pairs
    zones: dict[str, object] = dict(ZONE_VALUES)
    for name, *points in pairs:
        name = name.strip().lower()
        if not (points and re.fullmatch("[a-z]{2,20}", fold(name))):
            raise Invalid(_("give each zone one word and its value, such as tête = 3"))
        zones[next((zone for zone in zones if fold(zone) == fold(name)), name)] = points[0]
    return zones


def _write_zones(zones: dict[str, int]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in zones.items())


class JouteOptions(DuelOptions):
    zones: Annotated[
        dict[str, Annotated[Whole, Field(ge=0, le=20)]],
        Field(max_length=_MOST_ZONES),
        BeforeValidator(_zones),
        PlainSerializer(_write_zones),
        HouseRule,
    ] = Field(ZONE_VALUES, description="ce que vaut chaque zone ; un nouveau nom en ajoute une")
    priere: Annotated[YesOrNo, HouseRule] = Field(
        True, title="Prière", description="une prière vaut un dé"
    )
    categorie: Annotated[Literal["libre", "petite", "grande"], AnySpelling] = Field(
        "libre",
        title="Catégorie",
        description="libre, petite (Force 0 à 7) ou grande (Force 7 à 10)",
    )
    passes_max: Whole = Field(
        5, ge=1, le=50, title="Passes, au plus", description="nombre de passes avant de départager"
    )


class Annonce(BaseModel):
    """The choices of one post; None leaves an earlier choice standing."""

    post: int | None
    honour: Words | None = None
    prayer: Prayer | None = None


class Knight(Seat):
    force: int
    charisme: int
    intelligence: int
    annonces: list[Annonce] = []

    @property
    def honour(self) -> str:
        return next((a.honour for a in reversed(self.annonces) if a.honour is not None), HIMSELF)

    @property
    def prayer(self) -> Prayer:
        return next((a.prayer for a in reversed(self.annonces) if a.prayer), Prayer.NONE)

    def means(self, halvings: int = 0) -> Means:
        def halved(value: int) -> int:
            return -(-value >> halvings)

        return Means(
            attack=halved(self.force),
            defence=halved(self.charisme),
            budget=halved(self.intelligence),
        )


class Order(BaseModel, frozen=True):
    points: Points
    aim: str
    guard: str


class Course(BaseModel):
    """One knight's part in a resolved pass, with every term of the sums."""

    name: str
    style: Style
    means: Means
    order: Order
    by_default: bool
    prayer: Prayer
    prayer_roll: Roll | None
    # Negative where the opponent protected the zone.
    zone_value: int
    attack: int
    defence: int
    # His attack less the opposing defence.
    margin: int = 0
    unhorsed: bool = False
    wound_roll: Roll | None = None
    wounded: bool = False


class Rider(Side):
    order: Order | None = None
    halvings: int = 0
    margins: int = 0
    last_pass: list[Course] = []
    # For a winner, who gained the renommée: a seat's key, or someone who does not joust.
    honoured: int | Words | None = None


class JouteState(TournamentState[Knight, Rider]):
    # Those honoured who do not joust, each as first written.
    outsiders: list[Words] = []


# The arithmetic of one pass.

WORST_SAFE_ROLL = 3


def default_order(means: Means) -> Order:
    attack = means.budget // 2
    points = Points(attack=attack, defence=means.budget - attack)
    return Order(points=points, aim=Zone.CHEST, guard=Zone.CHEST)


def run_pass(
    knights: list[Knight], riders: list[Rider], zones: dict[str, int], dice: Dice
) -> list[Course]:
    """Both lists have the first seat first, which is the order of the dice."""
    means = [knight.means(rider.halvings) for knight, rider in zip(knights, riders, strict=True)]
    orders = [rider.order or default_order(own) for rider, own in zip(riders, means, strict=True)]
    courses = []
    for own, other in ((0, 1), (1, 0)):
        knight, order = knights[own], orders[own]
        roll = None if knight.prayer is Prayer.NONE else dice.d6()
        grace = {knight.prayer: roll.value} if roll else {}
        zone_value = zones[order.aim] * (-1 if orders[other].guard == order.aim else 1)
        attack = means[own].attack + order.points.attack + grace.get(Prayer.ATTACK, 0)
        courses.append(
            Course(
                name=knight.name,
                style=knight.style,
                means=means[own],
                order=order,
                by_default=riders[own].order is None,
                prayer=knight.prayer,
                prayer_roll=roll,
                zone_value=zone_value,
                attack=attack + zone_value,
                defence=means[own].defence + order.points.defence + grace.get(Prayer.DEFENCE, 0),
            )
        )
    for striker, struck in (courses, reversed(courses)):
        striker.margin = striker.attack - struck.defence
        struck.unhorsed = striker.margin > 0
    if all(course.unhorsed for course in courses):
        for course in courses:
            course.wound_roll = dice.d6()
            course.wounded = course.wound_roll.value < WORST_SAFE_ROLL
    return courses


# What there is to tell of a pass. Each kind of event counts its own turns, so that its phrasings

# By the least margin of each, the hardest first.
_SHOCKS = ((5, "thrown"), (2, "unhorsed"), (1, "slips"), (-1, "sways"), (-4, "holds"))


def tale(courses: list[Course], bout: int, turn_of: Callable[[str], int]) -> dict[str, Any]:
    def told(kind: str) -> dict[str, Any]:
        return {"kind": kind, "take": turn_of(kind)}

    # The blow that unhorses is told last.
    strikers = sorted((0, 1), key=lambda seat: courses[seat].margin > 0)
    return {
        "start": told("first pass" if bout == 1 else "next pass"),
        "blows": [
            {
                "striker": seat,
                "take": turn_of("parried" if courses[seat].zone_value < 0 else "open"),
                "shock": told(_shock(courses[seat])),
            }
            for seat in strikers
        ],
        "end": told(f"{sum(course.unhorsed for course in courses)} down"),
    }


def _shock(course: Course) -> str:
    if course.margin > 0 and course.zone_value < 0:
        return "through the shield"
    return next((kind for least, kind in _SHOCKS if course.margin >= least), "unmoved")


# Legal moves for a knight: shown in refusals and help, and played by simulated players.

_HONOURS = (
    "Je défends l’honneur de dame Blanchefleur.",
    "Je porte les couleurs de dame Sibylle !",
    "Je défends mon propre honneur.",
    "C’est pour l’honneur de messire Renaud que je prends la lance.",
    "Je noue ce ruban à mon heaume, et je porte les couleurs de dame Mélisende.",
    "Je joute en l’honneur de dame Sibylle, qui me regarde des tribunes.",
)
_PRAYERS = (
    "Que Dieu soutienne mon bras !",
    "Plaise à Dieu que je reste en selle !",
    "Saint Georges, guidez ma lance !",
    "Que le Très-Haut me garde en selle !",
    "Je prie Aristote d’affermir mon bras.",
    "Christos, préservez-moi de la chute !",
)


def sign_up(forces: range, pick: Random) -> Example:
    force, charisme, intelligence = (
        pick.choice(forces[-6:]),
        pick.randint(5, 10),
        pick.randint(3, 8),
    )
    text = f"Je m’inscris (Force {force}, Charisme {charisme}, Intelligence {intelligence})"
    return Example("Pour vous inscrire", text, private=False)


def order(means: Means, pick: Random) -> Example:
    """Signed numbers, since they can be read in only one way."""
    attack = pick.randint(0, means.budget // 2)
    aim, guard = (joute.with_article(pick.choice(list(Zone))) for _zone in range(2))
    text = f"Attaque +{attack}, Défense +{means.budget - attack}, je vise {aim}, je protège {guard}"
    return Example("Pour la passe", text, private=True)


def annonce(pick: Random, *, prays: bool) -> Example:
    return Example(
        "Pour votre annonce",
        pick.choice(_HONOURS) + f" {pick.choice(_PRAYERS)}" * prays,
        private=False,
    )


# The joute as a game: its moves, its matches and its renommée.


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
            case joute.Annonce() if seat and seat.in_play:
                return self._take_annonce(message, seat, move)
            case _:
                return False
        return True

    def _take_annonce(self, message: Message, knight: Knight, move: joute.Annonce) -> bool:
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
            [self.seat(rider.seat) for rider in riders], riders, self.options.zones, self.dice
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
