"""The duel en armure: a fighter's order for a round."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

from parsers.french import grammar as g
from parsers.french.model import NUMBER, Mood, Role
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.french.verbs import Tense
from parsers.moves import common, duels
from parsers.moves.armure_annonce import GEAR_WORDS, WEAPON, Annonce, Weapon, read_annonce
from parsers.moves.duels import Allotting, Part
from parsers.moves.reading import BLANK, Context, Post, Reading, Vocabulary, reading
from parsers.moves.sign_up import CHARACTERISTICS, as_reading, read_sign_up

LEVEL = "niveau"


class Zone(StrEnum):
    HEAD = "tête"
    CHEST = "torse"
    WEAPON_ARM = "bras d’arme"
    SHIELD_ARM = "bras du bouclier"
    LEGS = "jambes"

    @property
    def with_article(self) -> str:
        return Part[self.name]


class Hand(StrEnum):
    MAIN = "principale"
    SECOND = "seconde"


class Action(StrEnum):
    """In the order in which they take effect."""

    GET_UP = "se relever"
    PICK_UP = "récupérer"
    VANNE = "vanne"
    CHARGE = "charge"
    DODGE = "esquive"

    @property
    def plain(self) -> str:
        said = {Action.GET_UP: "je me relève", Action.PICK_UP: "je récupère mon arme"}
        return said.get(self, self.value)


@dataclass(frozen=True)
class Mention:
    """A part of the body, which may be no zone, and the weapon that is to strike it."""

    part: Part
    by: Weapon | None = None
    # `la tête ou le torse`
    is_alternative: bool = False

    @property
    def zone(self) -> Zone | None:
        return Zone.__members__.get(self.part.name)


@dataclass(frozen=True)
class Order(Allotting):
    actions: tuple[Action, ...] = ()
    aimed: tuple[Mention, ...] = ()
    guarded: tuple[Mention, ...] = ()
    vannes: tuple[str, ...] = ()
    # He has no blow to aim in this round.
    is_aimless: bool = False

    @property
    def given(self) -> dict[str, Any]:
        return {part: value for part, value in super().given.items() if part != "is_aimless"}

    def completed_by(self, answer: Self) -> Self:
        actions = tuple(one for one in Action if one in (*self.actions, *answer.actions))
        return replace(super().completed_by(answer), actions=actions)

    @property
    def missing(self) -> tuple[str, ...]:
        zones = ("aimed", "guarded")[self.is_aimless :] if not self.only_keeps else ()
        lacking = tuple(part for part in zones if not getattr(self, part))
        return (*lacking, *["attack", "defence"] * bool(self.unlabelled))

    @property
    def plain(self) -> str:
        actions = [action.plain for action in self.actions if action is not Action.VANNE]
        aimed = [f"{m.part} avec {m.by.mine}" if m.by else m.part for m in self.aimed]
        zones = (
            duels.zones_worded("je vise", aimed),
            duels.zones_worded("je protège", [mention.part for mention in self.guarded]),
        )[self.is_aimless and not aimed :]
        vanne = f"vanne : « {self.vannes[0] if len(self.vannes) == 1 else BLANK} »"
        return self.worded(
            [*self.points, *actions, *zones, *[vanne] * (Action.VANNE in self.actions)]
        )


@dataclass(frozen=True)
class Scene:
    may_equip: bool
    has_announced: bool
    has_no_blow: bool


_ACTION, _COST = "action", "cost"
_AN_ARM = "arme/epee/hache/marteau/fleau/dague/lame"
_ACTIONS = {
    Action.GET_UP: "se RELEVER|se REDRESSER|se REMETTRE debout|se REMETTRE sur pied|debout|relever"
    "|releve",
    Action.PICK_UP: f"RECUPERER|RAMASSER|RECUPERER/RAMASSER/REPRENDRE {_AN_ARM}|recuperation|recup",
    Action.VANNE: "vanne|VANNER|LANCER vanne",
    Action.CHARGE: "charge|CHARGER|au pas de charge",
    Action.DODGE: "esquive|ESQUIVER",
}
_WORDS = (
    Slot(LEVEL, (NUMBER,), "niveau|niv|lvl|lv|level|n"),
    duels.PARTS,
    *duels.ZONES,
    *duels.POINTS,
    duels.KEEPING,
    Words(_ACTION, _ACTIONS),
    Slot(_COST, (NUMBER,), "|".join(_ACTIONS.values())),
    Words("looks after", "se CHARGER"),
)
_VANNE_WORDS = re.compile(
    r"""
      (?P<lead>\bvann?es?\b [^\n«"“]{0,40}?) [«"“] (?P<words>(?:[^«»"“”]|«[^«»]*»){1,2000}) [»"”]
    | [«"“] (?P<early>[^«»"“”]{1,2000}) [»"”] (?P<trail>[\ ,:-]*\([^()\n]{0,20}\bvanne\))
    | (?P<label>\bvann?e\ ?:) (?!\ *(?:non|aucune|oui)\b) (?P<line>[^\n«"“\[]+)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NO_VANNE = re.compile(r"(?:pas de|sans|ni|aucune) \Z", re.IGNORECASE)
_AN_ORDER = re.compile(r"\d|\bje (?:vise|prot[eè]ge)\b", re.IGNORECASE)


def _vannes_in(source: str) -> tuple[str, list[str]]:
    """The words of a vanne are published, and never read as an order."""
    vannes = []

    def take_out(found: re.Match[str]) -> str:
        if _NO_VANNE.search(source[max(found.start() - 8, 0) : found.start()]):
            return found[0]
        words = (found["words"] or found["early"] or found["line"]).strip()
        # With no quotation marks, nothing tells where they end and the order goes on.
        vannes.append("" if found["line"] and _AN_ORDER.search(words) else words)
        is_kept = found["line"] and not vannes[-1]
        return found[0] if is_kept else f"{found['lead'] or ''} ; vanne ; "

    return _VANNE_WORDS.sub(take_out, source), vannes


def _without_vannes(source: str, context: Context) -> str:
    return source if context.is_public else _vannes_in(source)[0]


def _read(post: Post) -> Iterator[Reading]:
    context = post.context
    is_open = context.sign_ups_open or not context.is_playing
    found = read_sign_up(post, ("force", "intelligence", "charisme", LEVEL)) if is_open else None
    yield from as_reading(found)
    annonce = read_annonce(post) if context.is_playing or found else None
    is_whole = annonce is not None and not annonce.move.missing
    if found:
        yield from [annonce] if annonce and is_whole else ()
    elif order := (context.is_seated or not context.is_public) and _order(post, is_whole):
        yield order
    elif annonce and (is_whole or context.scene.may_equip):
        yield annonce


def _order(post: Post, beside_an_annonce: bool) -> Reading | None:
    form = post.form
    form.doubt = None
    aimed, guarded = duels.read_zones(form, post.context, Order)
    aimed = aimed or _struck_by_a_weapon(form)
    move = Order(aimed=_mentions(form, aimed, armed=True), guarded=_mentions(form, guarded))
    move = duels.with_points(move, form)
    # The story has no say in an order that stands whole beside it.
    is_set_out = all(fills and form.best(fills)[0].rank for fills in (aimed, guarded))
    actions = [fill for fill in _actions(form) if fill.rank or not is_set_out]
    # Each is a part of its own: one that is doubted is asked about, and never just left out.
    chosen = form.take([fill for fill in actions if fill.rank])
    chosen += form.take([fill for fill in actions if not fill.rank and fill.value not in chosen])
    for fill in (fill for fill in actions if fill.doubt and fill.value not in chosen):
        chosen += form.take([fill] if fill.clause.mood is Mood.HEDGED else [])
    named = {fill.value for fill in guarded}
    is_aimless = not (aimed or post.context.scene.has_no_blow)
    if is_aimless and any(t.senses[duels.BODY] not in named for t in form.terms(duels.BODY)):
        form.waver(Doubt.LEFTOVER)  # else his blow would go to the torse
    if form.has_condition(_ACTION):
        form.waver(Doubt.MOOD)
    vannes = () if post.context.is_public else tuple(_vannes_in(post.source)[1])
    move = replace(
        move,
        actions=tuple(action for action in Action if action in chosen),
        vannes=vannes if Action.VANNE in chosen else (),
        is_aimless=post.context.scene.has_no_blow and Action.PICK_UP not in chosen,
    )
    is_plain = duels.is_an_order_in_public(move, [form.best(aimed), form.best(guarded)])
    if beside_an_annonce and not (aimed or guarded):
        return None
    is_said = bool(move.given.keys() - {"unlabelled"})
    return (
        reading(move, form.doubt) if is_plain or (is_said and not post.context.is_public) else None
    )


def _actions(form: Form) -> Iterator[Fill]:
    for fill in form.said(_ACTION):
        word, clause = fill.term.words[0], fill.clause
        before = [one.text for one in form.message.before(fill.term, 1)]
        after = form.message.after(fill.term, 3)
        has_object = (
            bool(after)
            and after[0].text in g.DETERMINERS | g.OF
            and any(w.is_foreign or (w.term and duels.BODY in w.term.senses) for w in after)
        )
        is_a_thing = word.role is Role.NOUN and (len(clause.foreign) > 1 or before[:1] == ["de"])
        is_a_thing |= word.role is Role.NOUN and clause.mood is Mood.HEDGED and clause.holds(g.IT)
        is_another = has_object and fill.value in (Action.GET_UP, Action.PICK_UP)
        is_done = word.tenses == {Tense.PARTICIPLE} and clause.verb is not None
        if not (is_a_thing or is_another or is_done or form.is_his(fill.term) is False):
            is_in_a_story = word.role is Role.NOUN and fill.rank == 0
            yield replace(fill, doubt=fill.doubt or (Doubt.STORY if is_in_a_story else None))


def _struck_by_a_weapon(form: Form) -> list[Fill]:
    """`La hache au torse, l'épée aux jambes`"""
    guarded = {fill.term for fill in form.filled(duels.GUARD)}
    return [
        fill
        for fill in form.said(duels.BODY)
        if fill.term not in guarded and fill.rank and _weapon_of(form, fill)
    ]


def _mentions(form: Form, fills: list[Fill], *, armed: bool = False) -> tuple[Mention, ...]:
    form.take(fills)
    best = {fill.value: fill for fill in form.best(fills)}
    return tuple(
        Mention(
            part, _weapon_of(form, fill) if armed and len(best) > 1 else None, fill.is_alternative
        )
        for part, fill in best.items()
    )


def _weapon_of(form: Form, fill: Fill) -> Weapon | None:
    weapons = [term for term in fill.term.clause.terms if WEAPON in term.senses]
    weapons = [term for term in weapons if form.is_his(term) is not False]
    return weapons[0].senses[WEAPON] if len(weapons) == 1 else None


VOCABULARY = Vocabulary(
    (*common.WORDS, *CHARACTERISTICS, *_WORDS, *GEAR_WORDS),
    _read,
    (*common.MOVES, Order, Annonce),
    notations=duels.INITIALS,
    without_free_text=_without_vannes,
    parts=(*duels.SIDES, _ACTION),
)
