"""The loup-garou: votes, night orders, the chasseur's shot and the pack's messages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from parsers.french.model import NAME, Role
from parsers.french.slots import Fill, Slot, Words
from parsers.moves import ballot, common
from parsers.moves.ballot import Aimed, named_for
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
class ToThePack(Move):
    is_secret = is_a_text = True
    text: str = ""

    @property
    def plain(self) -> str:
        return f"Meute : {self.text or BLANK}"

    @property
    def is_repeatable(self) -> bool:
        return False


_SHOT = "shot"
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
    Slot(_SHOT, (NAME,), "TIRER|ABATTRE|FAIRE feu"),
)
_PACK = re.compile(r"(?:^|(?<=[.!?]))[^\w\n]*(?:(?:à|a|pour) la )?meute\s*:", re.I | re.M)


def _read(post: Post) -> Iterator[Reading]:
    context = post.context
    if context.sign_ups_open or not context.is_seated:
        yield from as_reading(read_sign_up(post))
    yield from ballot.read_ballot(post)
    if targets := named_for(post, _SHOT, Shot):
        yield reading(Shot(targets), post.form.doubt)
    # In the topic, a night order may be a bluff.
    if not context.is_public:
        yield from _night_orders(post)
        if found := _PACK.search(post.source):
            yield Sure(ToThePack(post.source[found.end() :].strip()))


def _night_orders(post: Post) -> Iterator[Reading]:
    form, draft = post.form, post.context.draft
    found: list[tuple[Fill | None, Reading]] = []
    for act in Act:
        is_asked_for = isinstance(draft, NightOrder) and draft.act is act
        targets = named_for(post, act, NightOrder if is_asked_for else None) if act in _CUES else ()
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


def _without_the_packs_words(source: str, context: Context) -> str:
    found = None if context.is_public else _PACK.search(source)
    return source[: found.start()] if found else source


VOCABULARY = Vocabulary(
    (*common.WORDS, *_WORDS, *ballot.WORDS),
    _read,
    (*common.MOVES, *ballot.MOVES, NightOrder, Shot, ToThePack),
    without_free_text=_without_the_packs_words,
)
