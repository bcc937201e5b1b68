"""`(garde tierce, j’attaque)`, `(garde prime, vanne)`: the act of a post in the préparation."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from parsers.moves.escrime.terms import GARDE, GARDE_NAME, VOCABULARY, ZONE, Garde, garde_in
from parsers.moves.french.mood import LATER, is_meant, is_supposed
from parsers.moves.french.narration import Context, is_anothers_deed, is_authors_deed
from parsers.moves.french.phrases import FIRST_PERSON, JE, POLITENESS
from parsers.moves.french.rewriting import blanked, covered
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.rp import prose_of, story_of


class Deed(StrEnum):
    ATTACK = "attaque"
    VANNE = "vanne"


_DEED = phrase(
    r"(?P<attack>(?<!\bcontre )(?<!\bavant d )attaquer?|att|atk|(?<=lance l )assaut)"
    r"|vanner?|moquerie|raillerie"
)
_GARDE_ALONE = phrase(rf"{GARDE}|{GARDE_NAME}")
_GARDE = phrase(GARDE)
_BRACKETS = phrase(r"[(\[] [^()\[\]]{1,160} [)\]]|[-/] (?:[\w,]+ ){0,6}\w+(?: [.!])?$")
_AROUND_AN_ACT = phrase(
    rf"{POLITENESS}|{ZONE}|[^\w\s]|\+?\d|{JE}|garde|acte|action|choix|et|puis|donc|ou|en|de|la|le|l"
    r"|ma|une|me|a|au|lui|vous|te|mets|prends|choisis|passe|lance|rends|reponds|par|avec|encore"
    r"|direct|directement|aussi|mon tour|toujours|nouvelle|derniere|petite|contre|initiative|sans"
    r"|pas|ne|n|\w+ieme|premiere|ere|e|eme|avant d attaquer|se|met|prend"
)
_TAUNTS = r"(?:lui |vous |te )?(?:lance|envoie|rends?|balance|decoche) (?:une|la|sa|ma|cette) vanne"
_TOLD = phrase(
    rf"(?:{JE} (?:l |vous |t )?)?(?P<attack>attaqu(?:e|a)|pass[ea] a l attaque)"
    rf"|(?:{JE} )?(?:(?:le |la |vous |te )?vann[ea]|{_TAUNTS})"
)
_A_NOUN = frozenset(
    "l la une ma ta sa mon ton son votre cette d de en contre quelle belle premiere".split()
)
_SOMETHING_ELSE = phrase(
    rf"(?:le|la|les|l|une?|des|mon|ma|mes|ce|cette|votre|vos) (?!{ZONE}|premiere?|adversaire)\w+"
)
_SOMEONE_ELSES = frozenset("votre ta cette une quelle leur".split())
_ABOUT_AN_ACT = phrase(r"attaqu\w+|vann\w+|tierce|quinte")


@dataclass(frozen=True)
class ActMove:
    """`gardes` holds None for one that the game lacks. `declared` is false for mere prose."""

    deeds: frozenset[Deed]
    gardes: frozenset[Garde | None]
    declared: bool


def read_act(text: Text, context: Context) -> ActMove | None:
    """What is set apart outranks the prose, where a vanne may well speak of attacking."""
    text = text.mended(VOCABULARY)
    text = blanked(text, filter(_is_quoted, _in_brackets(text)), ";")
    bracketed, bare = list(_in_brackets(text)), list(_bare_sentences(text))
    gardes = _gardes(bracketed) or _gardes(bare) or _gardes_told(text, context)
    deeds = _deeds(bracketed) or _deeds(bare) or _deeds_told(text, context, narrated=bool(gardes))
    if not (deeds or gardes):
        return None
    is_formula = any(_gardes([sentence]) and _deeds([sentence]) for sentence in bare)
    return ActMove(deeds, gardes, is_formula or bool(_deeds(bracketed) or _gardes(bracketed)))


def vanne_in(message: str) -> str:
    """The words to judge: the post, less its act and its out-of-character remarks."""
    story = story_of(message).mended(VOCABULARY)
    return prose_of(story, without=list(_in_brackets(story)) or _bare_sentences(story))


def hints_at_act(text: Text) -> bool:
    return bool(text.mended(VOCABULARY).find(_ABOUT_AN_ACT))


def _in_brackets(text: Text) -> Iterator[Span]:
    """Or after a last dash."""
    return (span for span in text.find_all(_BRACKETS) if _is_declaration(span, spare_words=2))


def _is_quoted(brackets: Span) -> bool:
    """`On met bien (j'attaque) à la fin ?`"""
    is_within = bool(brackets.before.words) and "".join(brackets.after.words[:1]).isalpha()
    return is_within and is_supposed(brackets)


def _bare_sentences(text: Text) -> Iterator[Span]:
    start = 0
    while start < len(text.words):
        sentence = Span(text, start, start + 1).onwards
        if _is_declaration(sentence, spare_words=0) and "?" not in sentence.words:
            yield sentence
        start = sentence.end


def _is_declaration(span: Span, spare_words: int) -> bool:
    """Whether it names an act or a garde, and next to nothing else."""
    named = [*span.find_all(_DEED), *span.find_all(_GARDE_ALONE)]
    if not named:
        return False
    known = covered((*named, *span.find_all(_AROUND_AN_ACT)))
    # `(une seconde)` and `(quelle attaque !)` are asides.
    is_plain = span.find(_GARDE) or "j" in span.words or "je" in span.words
    is_aside = not span.find(_DEED) and not is_plain and not {"tierce", "quinte"} & {*span.words}
    return not is_aside and len(span.words) - len(known) <= (spare_words if is_plain else 0)


def _alone(span: Span) -> Text:
    """A declaration is not swayed by the mood of the sentence in which it stands."""
    return Text(span.text.source, span.text.tokens[span.start : span.end])


def _deeds(declarations: list[Span]) -> frozenset[Deed]:
    found = (word for span in declarations for word in _alone(span).find_all(_DEED))
    return frozenset(_deed(word) for word in found if is_meant(word) or "ou" in word.before.words)


def _deed(words: Span) -> Deed:
    return Deed.ATTACK if words.group("attack") else Deed.VANNE


def _gardes(declarations: list[Span]) -> frozenset[Garde | None]:
    found = (words for span in declarations for words in _alone(span).find_all(_GARDE_ALONE))
    return frozenset(garde_in(words) for words in found)


def _gardes_told(text: Text, context: Context) -> frozenset[Garde | None]:
    return frozenset(
        garde
        for words in text.find_all(_GARDE)
        if (garde := garde_in(words))
        and not _SOMEONE_ELSES.intersection(words.before.words[-1:])
        and is_meant(words)
        and not is_anothers_deed(words, context)
        and is_authors_deed(words, context)
    )


def _deeds_told(text: Text, context: Context, *, narrated: bool) -> frozenset[Deed]:
    """In the first person; or in the third, along with a garde."""
    return frozenset(
        _deed(verb)
        for verb in text.find_all(_TOLD)
        if (narrated or verb.words[0] in FIRST_PERSON or _follows_i(verb))
        and not _A_NOUN.intersection(verb.before.words[-1:])
        and not verb.after.opening(_SOMETHING_ELSE)
        and not verb.sentence.find(LATER)
        and is_meant(verb)
        and is_authors_deed(verb, context)
    )


def _follows_i(verb: Span) -> bool:
    """`Je salue et attaque.`"""
    lead = verb.before.words
    return lead[-1:] in (["et"], ["puis"]) and bool(FIRST_PERSON & {*lead})
