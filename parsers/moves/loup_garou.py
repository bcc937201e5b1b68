"""The loup-garou: votes, night orders, the chasseur's shot and the pack's messages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from parsers.french.folding import fold
from parsers.french.model import NAME, Role
from parsers.french.names import Named
from parsers.french.slots import Doubt, Fill, Slot, Words
from parsers.moves import common
from parsers.moves.balls import Unvote
from parsers.moves.reading import BLANK, Context, Move, Post, Reading, Sure, Vocabulary, reading
from parsers.moves.sign_up import as_reading, read_sign_up


class Act(StrEnum):
    DEVOUR = "Je dévore"
    PROBE = "Je sonde"
    PROTECT = "Je protège"
    SAVE = "Je sauve"
    POISON = "J’empoisonne"
    NOTHING = "Je ne fais rien"


@dataclass(frozen=True)
class Aimed(Move):
    """A move that names one player."""

    targets: tuple[Named, ...] = ()

    @property
    def missing(self) -> tuple[str, ...]:
        return () if len(self.targets) == 1 else ("targets",)

    @property
    def target(self) -> str:
        return self.targets[0].written if len(self.targets) == 1 else BLANK


@dataclass(frozen=True)
class Vote(Aimed):
    is_lasting = True

    @property
    def plain(self) -> str:
        return f"Je vote contre {self.target}"


@dataclass(frozen=True)
class Shot(Aimed):
    @property
    def plain(self) -> str:
        return f"Je tire sur {self.target}"


@dataclass(frozen=True)
class NightOrder(Aimed):
    is_secret = True
    act: Act | None = None

    @property
    def missing(self) -> tuple[str, ...]:
        return () if self._names_nobody else super().missing

    @property
    def plain(self) -> str:
        return str(self.act) if self._names_nobody else f"{self.act} {self.target}"

    @property
    def _names_nobody(self) -> bool:
        return self.act in (Act.SAVE, Act.NOTHING) and not self.targets

    def replaces(self, earlier: Move) -> bool:
        """The sorcière's two potions stand side by side."""
        potions = {Act.SAVE, Act.POISON}
        return isinstance(earlier, NightOrder) and {self.act, earlier.act} != potions


@dataclass(frozen=True)
class CountAsked(Move):
    @property
    def plain(self) -> str:
        return "Décompte"


@dataclass(frozen=True)
class ToThePack(Move):
    is_secret = is_a_text = True
    text: str = ""

    @property
    def plain(self) -> str:
        return f"Meute : {self.text or BLANK}"

    @property
    def is_repeatable(self) -> bool:
        return False


_VOTE, _UNVOTE, _SHOT = "vote", "unvote", "shot"
_CUES = {
    Act.DEVOUR: "DEVORER|MANGER|CROQUER|TUER|ATTAQUER|EGORGER|BOUFFER|victime|proie",
    Act.PROBE: "SONDER|ESPIONNER|OBSERVER|REGARDER/VOIR/CONNAITRE role/carte",
    Act.PROTECT: "PROTEGER|VEILLER|DEFENDRE|protection",
    Act.SAVE: "SAUVER|SOIGNER|GUERIR|RESSUSCITER|potion vie",
    Act.POISON: "EMPOISONNER|poison|potion mort",
}
_WORDS: tuple[Words | Slot, ...] = (
    *(Slot(act, (NAME,), cues) for act, cues in _CUES.items()),
    Words(Act.NOTHING, "FAIRE rien|rien FAIRE"),
    Slot(_VOTE, (NAME,), "VOTER contre?|REVOTER contre?|vote contre?|ma voix contre"),
    Words(_UNVOTE, "RETIRER/ANNULER/REPRENDRE/ENLEVER vote|RETIRER ma voix"),
    Slot(_SHOT, (NAME,), "TIRER|ABATTRE|FAIRE feu"),
)
_PACK = re.compile(r"(?:^|(?<=[.!?]))[^\w\n]*(?:(?:à|a|pour) la )?meute\s*:", re.I | re.M)


def _read(post: Post) -> Iterator[Reading]:
    context = post.context
    if context.sign_ups_open or not context.is_seated:
        yield from as_reading(read_sign_up(post))
    if fold(post.source).strip(" \n.!?") == "decompte":
        yield Sure(CountAsked())
    yield from _vote(post)
    if targets := _named(post, _SHOT, Shot):
        yield reading(Shot(targets), post.form.doubt)
    # In the topic, a night order may be a bluff.
    if not context.is_public:
        yield from _night_orders(post)
        if found := _PACK.search(post.source):
            yield Sure(ToThePack(post.source[found.end() :].strip()))


def _vote(post: Post) -> Iterator[Reading]:
    form = post.form
    taken_back = form.best(form.said(_UNVOTE, requests=True))
    if targets := _named(post, _VOTE, Vote, after=taken_back[-1].term.start if taken_back else -1):
        yield reading(Vote(targets), form.doubt)
    elif taken_back:
        yield reading(Unvote(), taken_back[-1].doubt)


def _night_orders(post: Post) -> Iterator[Reading]:
    form, draft = post.form, post.context.draft
    found: list[tuple[Fill | None, Reading]] = []
    for act in Act:
        is_asked_for = isinstance(draft, NightOrder) and draft.act is act
        targets = _named(post, act, NightOrder if is_asked_for else None) if act in _CUES else ()
        cues = form.best([fill for fill in form.said(act) if _is_a_deed(fill) or targets])
        if act is Act.PROTECT and not targets and any(_is_reflexive(post, fill) for fill in cues):
            targets = (post.context.players.named(post.context.author, beginnings=False),)
        if targets or cues:
            doubt = form.doubt if targets else cues[-1].doubt
            found.append((cues[-1] if cues else None, reading(NightOrder(targets, act), doubt)))
    last = max((cue.clause.draft for cue, _ in found if cue), default=0)
    kept = [(cue, one) for cue, one in found if cue is None or cue.clause.draft == last]
    # `Je dévore Colin. S'il se protège…`: a verb with no name, beside a whole order, is talk.
    kept = [(cue, one) for cue, one in kept if not one.move.missing] or kept
    yield from (one for _, one in sorted(kept, key=lambda f: f[0].term.start if f[0] else 0))


def _is_a_deed(cue: Fill) -> bool:
    return cue.term.words[0].role is not Role.NOUN or len(cue.term.words) > 1


def _is_reflexive(post: Post, cue: Fill) -> bool:
    return any(word.text == "me" for word in post.form.message.before(cue.term, 1))


def _named(post: Post, slot: str, kind: type[Move] | None, after: int = -1) -> tuple[Named, ...]:
    """Those whom he names for a slot, with their doubt in `form.doubt`."""
    form, context = post.form, post.context
    form.doubt = None
    fills = []
    for fill in form.filled(slot, alone=bool(kind and context.lacks(kind))):
        named: Named = fill.term.senses[NAME]
        named = named if named.keys else context.players.loosely(named.written)
        # A player is hanged by the votes against him: `pour` may mean either.
        is_for = slot == _VOTE and any(w.text == "pour" for w in form.message.before(fill.term, 2))
        doubt = fill.doubt or (Doubt.LEFTOVER if is_for else None)
        if fill.term.start > after and (named.keys or fill.rank):
            fills.append(replace(fill, value=named, doubt=doubt))
    return tuple(form.take(fills))


def _without_the_packs_words(source: str, context: Context) -> str:
    found = None if context.is_public else _PACK.search(source)
    return source[: found.start()] if found else source


VOCABULARY = Vocabulary(
    (*common.WORDS, *_WORDS),
    _read,
    (*common.MOVES, Vote, Unvote, CountAsked, NightOrder, Shot, ToThePack),
    without_free_text=_without_the_packs_words,
)
