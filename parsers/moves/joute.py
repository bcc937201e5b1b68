"""The joute: `Attaque 11, Défense 8, je vise la tête, je protège le torse`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from parsers.french.folding import fold
from parsers.french.slots import Slot, Words
from parsers.moves import common, duels
from parsers.moves.duels import Allotting, Part
from parsers.moves.joute_annonce import WORDS, Annonce, read_annonce
from parsers.moves.reading import Post, Reading, Vocabulary, reading
from parsers.moves.sign_up import CHARACTERISTICS, as_reading, read_sign_up


class Zone(StrEnum):
    HEAD = "tête"
    NECK = "cou"
    CHEST = "torse"
    SHOULDER = "épaule"
    FLANK = "flanc"


def with_article(zone: str) -> str:
    """An organiser's own zone may be of either gender."""
    if zone in list(Zone):
        return Part[Zone(zone).name]
    return f"l’{zone}" if fold(zone)[0] in "aeiou" else f"la zone {zone}"


@dataclass(frozen=True)
class Order(Allotting):
    aimed: tuple[str, ...] = ()
    guarded: tuple[str, ...] = ()

    @property
    def missing(self) -> tuple[str, ...]:
        zones = ("aimed", "guarded") if not self.only_keeps else ()
        lacking = tuple(part for part in zones if len(getattr(self, part)) != 1)
        return (*lacking, *["attack", "defence"] * bool(self.unlabelled))

    @property
    def plain(self) -> str:
        aimed, guarded = (
            [with_article(zones[0])] if len(zones) == 1 else []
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
    # There is one zone for each: `mon coup au flanc` gives way to `je vise le cou`.
    firm = ([fill for fill in fills if duels.is_by_its_verb(fill)] or fills for fills in zones)
    aimed, guarded = (_zones(form.take(fills)) for fills in firm)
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


def _zones(parts: list[str]) -> tuple[str, ...]:
    """None at all, if one of them is no zone of the joute."""
    if any(isinstance(part, Part) and part.name not in Zone.__members__ for part in parts):
        return ()
    return tuple(Zone[part.name] if isinstance(part, Part) else part for part in parts)


@lru_cache(maxsize=16)
def vocabulary_with(own_zones: tuple[str, ...]) -> Vocabulary:
    """The name of an organiser's own zone loses any other sense that it had for an order."""
    names = {fold(zone).removesuffix("s"): zone for zone in own_zones}

    def without_them(phrases: str) -> str:
        return "|".join(phrase for phrase in phrases.split("|") if phrase not in names)

    usual = {part: without_them(phrases) for _kind, part, phrases in duels.PARTS.senses()}
    parts = Words(duels.BODY, usual | {zone: name for name, zone in names.items()})
    zones = [
        replace(one, hints=without_them(one.hints)) if isinstance(one, Slot) else one
        for one in duels.ZONES
    ]
    words = (*common.WORDS, *CHARACTERISTICS, parts, *zones, *duels.POINTS, duels.KEEPING, *WORDS)
    return Vocabulary(
        words, _read, (*common.MOVES, Order, Annonce), duels.INITIALS, parts=duels.SIDES
    )


VOCABULARY = vocabulary_with(())
