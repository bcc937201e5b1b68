"""A role-play text that an arbiter judges: what it is made of, and what it speaks of."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.message import Analysis
from parsers.french.model import Mood, Place, Sentence, Voice
from parsers.french.slots import Doubt, Words
from parsers.french.text import Text, phrase, remarks_in
from parsers.moves.reading import Move, Post, Reading, reading

FEWEST_WORDS = 8
DISOWNS = "disowns"
WORDS = (
    Words(
        DISOWNS,
        "ce/c/ceci n? etait/est pas mon/ma rp/stand/echoppe/tirade/replique/vanne"
        "|RETIRER/ANNULER mon/ma rp/tirade/replique",
    ),
)
_FRAMED = (Mood.PAST, Mood.SUPPOSED)
_DISOWNED = (Mood.STATED, Mood.PAST)
# Words of real life that a story may have too.
_WEAK = frozenset("retard absent absente absence malade travail desole desolee semaine".split())
_OF_THE_GAME = frozenset("arbitre theme themes regle regles echeance delai".split())


@dataclass(frozen=True)
class Disowning(Move):
    """He withdraws his judged text."""

    what: str = "rp"

    @property
    def plain(self) -> str:
        return f"Ce n’était pas mon {self.what}"


@dataclass(frozen=True)
class Scene:
    """`owes_rp`: he has none in the part of the ball that is being danced, or has just closed."""

    owes_rp: bool
    themes: tuple[str, ...]


def read_disowning(post: Post, what: str = "rp") -> Iterator[Reading]:
    """`Ce n'est pas ma réplique, madame` is only conversation."""
    form = post.form
    for term in form.terms(DISOWNS):
        clause = term.clause
        is_told = clause.place in (Place.STORY, Place.SPEECH)
        is_in_play = is_told or any(word.text in g.TITLES for word in clause.sentence.words)
        is_present = any(word.text == "est" for word in term.words)
        is_meant = clause.speaker is not Voice.OTHER and clause.mood in _DISOWNED
        # Its own imperfect is no memory, but it yields to whatever frames it.
        earlier = clause.sentence.clauses[: clause.sentence.clauses.index(clause)]
        is_meant &= not any(one.mood in _FRAMED and not one.verb for one in earlier)
        is_meant &= not (clause.is_superseded and len(form.message.sentences) > 1)
        sequel = form.message.words[term.end : term.end + 1]
        is_meant &= not any(Marker.WHO in word.markers for word in sequel)
        if is_meant and not (is_present and (is_in_play or form.message.after(term))):
            yield reading(Disowning(what), Doubt.STORY if is_told else None)
            return


def disowns_in_an_aside(post: Post) -> bool:
    """Only then is the rest of the post the real rp."""
    return any(term.clause.place is Place.ASIDE for term in post.form.terms(DISOWNS))


def read_rp(post: Post, without: Collection[Sentence] = ()) -> tuple[str, Doubt | None]:
    """Its prose, or nothing if it is too short or is about real life."""
    message, scene = post.form.message, post.context.scene
    prose = prose_of(message, without)
    if post.context.is_backstage or not is_long_enough(prose):
        return "", None
    if post.context.is_private:
        return prose if themes_in(prose, scene.themes) else "", None
    clauses = [clause for clause in message.clauses if clause.place is not Place.ASIDE]
    is_in_a_story = any(clause.place in (Place.STORY, Place.SPEECH) for clause in clauses)
    asked = [clause for clause in clauses if clause.mood is Mood.ASKED]
    if post.context.is_entered:
        return prose, None
    if not is_in_a_story and any(clause.holds(frozenset({"arbitre"})) for clause in asked):
        return "", None
    real = (clause for clause in clauses if clause.holds(g.REAL_LIFE))
    signs = {word.text for clause in real for word in clause.words if word.among(g.REAL_LIFE)}
    weight = len(signs) + len(signs - _WEAK) + any(c.holds(_OF_THE_GAME) for c in clauses) * 2
    weight += any(clause.holds(_OF_THE_GAME | g.REAL_LIFE - _WEAK) for clause in asked)
    if weight < 2 or (weight < 5 and is_in_a_story):
        return prose, None
    if themes_in(prose, scene.themes):
        return prose, None if weight < 5 else Doubt.STORY
    return ("", None) if weight > 2 else (prose, Doubt.STORY)


def prose_of(message: Analysis, without: Collection[Sentence] = ()) -> str:
    """The story as written, less its remarks and the declarations that stand in it."""
    spans = remarks_in(message.plain)
    spans += [(sentence.words[0].start, sentence.words[-1].end) for sentence in without]
    kept, position = [], 0
    for start, end in sorted(spans):
        kept.append(message.source[position:start])
        position = max(position, end)
    kept.append(message.source[position:])
    lines = (" ".join(line.split()) for line in " ".join(kept).split("\n"))
    return "\n".join(line for line in lines if any(map(str.isalnum, line)))


def is_long_enough(prose: str) -> bool:
    """Words are counted between spaces: `l'épée` and `voulez-vous` are one each."""
    words = (word for word in prose.split() if any(map(str.isalnum, word)))
    return len(list(islice(words, FEWEST_WORDS))) == FEWEST_WORDS


def theme_pattern(theme: str) -> str:
    """A theme's folded words, singular or plural."""
    return " ".join(f"{re.escape(_singular(word))}[sx]?" for word in Text.of(theme).words)


def themes_in(prose: str, themes: Iterable[str]) -> list[str]:
    text = Text.of(prose)
    return [theme for theme in themes if text.find(phrase(theme_pattern(theme)))]


def theme_spans(prose: str, theme: str) -> list[tuple[int, int]]:
    """Nowhere, if reading the prose has moved its offsets."""
    text = Text.of(prose)
    found = text.find_all(phrase(theme_pattern(theme))) if text.source == prose else ()
    return [(text.tokens[span.start].start, text.tokens[span.end - 1].end) for span in found]


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 4 and word[-1] in "sx" else word
