"""At whom an ornament is aimed: `à Ysabeau`, `sur la joue de Godefroy`, `(Aliénor)`."""

from typing import NamedTuple

from parsers.moves.bal.figures import (
    Figure,
    Someone,
    figure_of,
    head_of,
    is_determined,
    is_praise,
    mended,
)
from parsers.moves.french.names import Named
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Span, phrase
from parsers.moves.naming import name_at, player_at


class Aim(NamedTuple):
    target: Named | Someone
    rest: Span


_OF = r"(?:de|d|du)"
_TOWARDS = (
    rf"(?:(?:a l (?:adresse|intention|attention|encontre|egard|endroit)|a destination|en direction"
    rf"|aupres|(?:(?:sur|dans|a) )?(?:la|les?|aux?) (?:joues?|figure|face|visage|levres|jambes"
    rf"|front|bouche)(?: gauche| droite)?) {_OF}|a|au|pour|envers|vers|contre|sur|visant"
    r"|(?:, )?cible :|[:=-])"
)
_OF_HIS_WORDS = (
    rf"(?:au|du|a la|de la) (?:compliment|moquerie|(?:bon )?mot|trait|pique|raillerie) {_OF}"
)
_PREPOSITIONS = {
    **dict.fromkeys(Figure, phrase(rf"(?:: )?{_TOWARDS}")),
    **dict.fromkeys(
        (Figure.SOURIRE, Figure.RIRE), phrase(rf"(?:: )?(?:{_OF_HIS_WORDS}|avec|{_TOWARDS})")
    ),
}
_SOMETHING_OF = phrase(rf"(?:(?:sur|pour|de) )?(?:le|la|les|l|du|des) (?:\w+ )??\w+ {_OF}")
_WHOSE = phrase(_OF)
# After any other word, `de X` tells whose it was: `la gifle d'Aliénor`.
_AIMS_WITH_OF = phrase(r"\w*moqu(?!erie)\w+|\w*eloign\w+|(?:la|sa) main|(?:le|son) baiser")
_EPITHET = phrase(
    r"(?:bien |tres |tout )?(?!pas |point |jamais |ni |refus|annul|evit|esquiv|recu|interdit)"
    r"[a-z]{3,}"
)
_ARBITER = phrase(
    r"(?:(?:messire|monsieur|madame) )?(?:(?:l|le|la|notre) )?"
    r"(?:arbitre(?: de danse)?|maitre(?:sse)? (?:de danse|a danser|du bal|de ceremonie))"
)
_PARTNER = phrase(
    r"(?:mon|ma|son|sa|ses) (?:partenaire|cavaliere?|danseu(?:r|se)|dame"
    r"|levres|joues?|front|bouche|main)"
)
_SHORT_TITLE = phrase(r"(?:m|mr|mme|mlle|mgr) \.")
_OR = phrase(r"(?:, )?ou(?: bien| alors)?|/")
_SETS_APART = phrase(r"[,(\[]")
_CLOSER = phrase(r"[)\]]")


def target_after(head: Span, span: Span, context: Context) -> Aim | None:
    """Whom `span`, the words that follow an ornament's `head`, aims it at."""
    figure = figure_of(head)
    if span.opening(_WHOSE) and not span.opening(_PREPOSITIONS[figure]):
        aim = _after_of(head, span, context)
    else:
        aim = _plainly(span, figure, context)
        if aim is None and not is_praise(head):
            aim = _set_apart(span, figure, context)
    if aim is None or (isinstance(aim.target, Named) and not aim.target.keys):
        aim = _owner(head, span, context) or aim
    if aim and (either := aim.rest.opening(_OR)):
        other = addressee(aim.rest.since(either.end), figure, context)
        return Aim(Someone.UNDECIDED, other.rest) if other else aim
    return aim


def only_other(span: Span, context: Context) -> Named | None:
    """The one player, besides the author, whom some words speak of."""
    words = [word for word in span.words if not context.is_authors_word(word)]
    keys = {key for word in words for key in context.players.having_word(word)}
    return Named(span.written, tuple(keys)) if len(keys) == 1 else None


def addressee(span: Span, figure: Figure, context: Context) -> Aim | None:
    """A player, with or without a preposition."""
    return _player(span.past(_PREPOSITIONS[figure]), context)


def _set_apart(span: Span, figure: Figure, context: Context) -> Aim | None:
    """`compliment, Aliénor` and `compliment (Aliénor)`, but not `compliment, Aliénor rougit`."""
    mark = span.opening(_SETS_APART)
    if mark is None or figure is Figure.SALUT:
        return None
    inner = span.since(mark.end)
    aim = addressee(inner, figure, context)
    if aim is None and mark.folded != "," and inner.written[:1].isupper() and not head_of(inner):
        aim = _stranger(inner, context)
    if aim is None or (aim.rest.words and aim.rest.words[0].isalnum()):
        return None
    return aim if mark.folded == "," else Aim(aim.target, aim.rest.past(_CLOSER))


def _plainly(span: Span, figure: Figure, context: Context) -> Aim | None:
    prepositions = _PREPOSITIONS[figure]
    if preposition := span.opening(prepositions):
        rest = span.since(preposition.end)
        # `(sourit au public)` sets a mood.
        is_a_mood = figure in (Figure.SOURIRE, Figure.RIRE) and preposition.folded == "au"
        may_be_a_stranger = preposition.folded[0] in "a:" and not is_a_mood
        return _player(rest, context) or (_stranger(rest, context) if may_be_a_stranger else None)
    if direct := _player(span, context):
        return direct
    # `sourire complice à Godefroy`
    rest = span.past(_EPITHET)
    if preposition := rest.opening(prepositions):
        return _player(rest.since(preposition.end), context)
    return _stranger(span, context) if span.written[:1].isupper() and not head_of(span) else None


def _after_of(head: Span, span: Span, context: Context) -> Aim | None:
    aim = _player(span.since(span.start + 1), context)
    if aim is None or head.find(_AIMS_WITH_OF):
        return aim
    if is_determined(head):
        return None
    # `gifle d'Arcy`, where the particle is the name's own.
    is_his_particle = context.players.spell(span.words[:2])
    is_bare_moquerie = figure_of(head) is Figure.MOQUERIE and not aim.rest.words
    return aim if is_his_particle or is_bare_moquerie else None


def _owner(head: Span, span: Span, context: Context) -> Aim | None:
    """`complimente la robe de Renaude`"""
    is_phrase = figure_of(head) in (Figure.COMPLIMENT, Figure.MOQUERIE)
    thing = span.opening(_SOMETHING_OF) if is_phrase and not is_determined(head) else None
    return _player(span.since(thing.end), context) if thing else None


def _player(span: Span, context: Context) -> Aim | None:
    span = span.past(_SHORT_TITLE)
    for pattern, someone in ((_ARBITER, Someone.ARBITER), (_PARTNER, Someone.PARTNER)):
        if words := span.opening(pattern) or mended(span).opening(pattern):
            return Aim(someone, span.since(span.start + len(words.words)))
    mention = player_at(span, context.players)
    return Aim(mention.named, mention.rest) if mention else None


def _stranger(span: Span, context: Context) -> Aim | None:
    mention = name_at(span, context.players)
    return Aim(mention.named, mention.rest) if mention else None
