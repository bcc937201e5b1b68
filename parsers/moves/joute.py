"""The joute: `Attaque 11, Défense 8, je vise la tête, je protège le torse`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from parsers.moves import common, duels, joute_annonce
from parsers.moves.duels import Allotting, Part
from parsers.moves.joute_annonce import Annonce, read_annonce
from parsers.moves.reading import Post, Reading, Vocabulary, reading
from parsers.moves.sign_up import CHARACTERISTICS, as_reading, read_sign_up


class Zone(StrEnum):
    HEAD = "tête"
    NECK = "cou"
    CHEST = "torse"
    SHOULDER = "épaule"
    FLANK = "flanc"

    @property
    def with_article(self) -> str:
        return Part[self.name]


@dataclass(frozen=True)
class Order(Allotting):
    aimed: tuple[Zone, ...] = ()
    guarded: tuple[Zone, ...] = ()

    @property
    def missing(self) -> tuple[str, ...]:
        zones = ("aimed", "guarded") if not self.only_keeps else ()
        lacking = tuple(part for part in zones if len(getattr(self, part)) != 1)
        return (*lacking, *["attack", "defence"] * bool(self.unlabelled))

    @property
    def plain(self) -> str:
        aimed, guarded = (
            [zones[0].with_article] if len(zones) == 1 else []
            for zones in (self.aimed, self.guarded)
        )
        zones = duels.zones_worded("je vise", aimed), duels.zones_worded("je protège", guarded)
        return self.worded([*self.points, *zones])


def _read(post: Post) -> Iterator[Reading]:
    context = post.context
    is_open = context.sign_ups_open or not context.is_playing
    found = read_sign_up(post, common.SHARED) if is_open else None
    yield from as_reading(found)
    annonce = read_annonce(post) if context.is_playing or found else []
    if not found and (context.is_seated or not context.is_public):
        yield from _order(post, beside_an_annonce=bool(annonce))
    yield from annonce


def _order(post: Post, *, beside_an_annonce: bool) -> Iterator[Reading]:
    form = post.form
    form.doubt = None
    zones = duels.read_zones(form, post.context, Order)
    aimed, guarded = (_zones(form.take(fills)) for fills in zones)
    move = duels.with_points(Order(aimed=aimed, guarded=guarded), form)
    move = move if move.attack or move.defence else _added_to_characteristics(move, post)
    is_plain = duels.is_an_order_in_public(move, [form.best(fills) for fills in zones])
    is_said = bool(move.given.keys() - {"unlabelled"} or any(zones))
    if is_plain or (is_said and not (post.context.is_public or beside_an_annonce)):
        yield reading(move, form.doubt)


def _added_to_characteristics(move: Order, post: Post) -> Order:
    """`+3 en force, +2 en charisme`"""
    attack, defence = (
        tuple(post.form.take([fill for fill in post.form.filled(name) if fill.value.signed]))
        for name in ("force", "charisme")
    )
    return replace(move, attack=attack, defence=defence)


def _zones(parts: list[Part]) -> tuple[Zone, ...]:
    """None at all, if one of them is no zone of the joute."""
    is_known = all(part.name in Zone.__members__ for part in parts)
    return tuple(Zone[part.name] for part in parts) if is_known else ()


_WORDS = (duels.PARTS, *duels.ZONES, *duels.POINTS, duels.KEEPING, *joute_annonce.WORDS)
VOCABULARY = Vocabulary(
    (*common.WORDS, *CHARACTERISTICS, *_WORDS),
    _read,
    (*common.MOVES, Order, Annonce),
    duels.INITIALS,
)
