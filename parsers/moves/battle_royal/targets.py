"""`Colin`, `le mercenaire`, `l'Ogre`, `le n° 3`, `M`: the figurine that an order aims at."""

from collections.abc import Mapping

from parsers.moves.battle_royal import wordings
from parsers.moves.battle_royal.cells import with_cells
from parsers.moves.battle_royal.words import MERCENAIRE
from parsers.moves.french.names import PARTICLES, Named, Names, name_words
from parsers.moves.french.text import Span, Text, phrase, run_of
from parsers.moves.naming import Mention, player_at

_TO_A_SIGN = run_of("le|la|du|au|n|no|num|numero|joueur|joueuse|figurine|pion")
_NO = ("n°", "N°")
_SIGN = phrase(r"\d+|m")
# Before any other word, a number counts something: `2 fois`, `20 cm`.
_AFTER_A_SIGN = phrase(
    r"[^\w\s](?! \d+(?: [^\w\s)]|$))|et|ou|puis|en|avec|sans|si|apres|je|j|merci|svp|posture|cible"
    r"|qui|pour|car|parce|mercenaire|gains?|competences?"
)
_NUMBERS_A_LIST = phrase(r"[)/]|[.-] \w+")
_SOMEONE = phrase(r"(?<!je )(?<!vais )(?:l[ea]?|une?|s(?:on|a)|ce|cette) \w+")
_FARTHEST_RECALLED = 12
_BRACKET = phrase(r"\(")


def with_numbers(text: Text) -> Text:
    """The `n` of `n° 3` is spelt out, so that it denies nothing."""
    tokens = [
        token._replace(word="numero") if text.source[token.start : token.end + 1] in _NO else token
        for token in text.tokens
    ]
    return Text(text.source, tokens)


class Targets:
    """`signs` gives the figurine that each sign of the board stands for."""

    def __init__(self, players: Names, mercenaire: str, signs: Mapping[str, int]) -> None:
        self._players = players
        self._monster = Names({MERCENAIRE: "mercenaire merco"}, Names({MERCENAIRE: mercenaire}))
        self._signs = {sign.lower(): key for sign, key in signs.items()}

    def at(self, span: Span) -> Mention | None:
        """Where a name and a sign disagree, it fits both figurines, and so neither."""
        span = span.past(wordings.TO_A_NAME)
        name, sign = self.by_name(span), self._by_sign(span)
        found = name or sign
        if found is None:
            return None
        if name and sign and sign.named.keys and not _outweighs(name, sign):
            found = _either(name, sign, span)
        gloss = found.rest.past(_BRACKET)
        if name is None and (other := self.by_name(gloss)) and not gloss.opens_line:
            is_whole = gloss.start == found.rest.start or other.rest.words[:1] == [")"]
            return _either(found, other, span) if is_whole else found
        other = self._by_sign(gloss) if gloss.start > found.rest.start else None
        return _either(found, other, span) if other else found

    def by_name(self, span: Span) -> Mention | None:
        if monster := span.opening(wordings.THE_MERCENAIRE):
            return Mention(Named(monster.written, (MERCENAIRE,)), span.since(monster.end))
        span = span.until(wordings.SHOUTED_LABEL)
        found = player_at(span, self._players) or player_at(span, self._monster)
        if found is None:
            return None
        # A name such as `Agent K9` has lost a word to what looks like a cell.
        name = Text.of(found.named.written)
        end = found.rest.start - len(name.words) + len(with_cells(name).words)
        return Mention(found.named, Span(span.text, end, span.after.end))

    def recalled(self, verb: Span) -> Named | None:
        """`Colin m'a insultée, je le charge`, if the sentence opens with him and names no other."""
        if not verb.before.find(wordings.BY_A_PRONOUN):
            return None
        first = self.by_name(verb.before.past(wordings.IT_IS))
        if first is None or verb.start - first.rest.start > _FARTHEST_RECALLED:
            return None
        between = (verb.before.since(start) for start in range(first.rest.start, verb.start))
        is_alone = not any(words.opening(_SOMEONE) or self.by_name(words) for words in between)
        return first.named if is_alone else None

    def _by_sign(self, span: Span) -> Mention | None:
        sign = span.past(_TO_A_SIGN).opening(_SIGN)
        if sign is None or sign.written == "m":
            return None
        rest, lead = sign.after, span.before.words[-1:]
        if sign.start == span.start and lead != ["("]:
            is_a_measure = lead == ["a"] and sign.folded != "m"
            if is_a_measure or _is_listed(sign):
                return None
        if rest.words and not rest.opening(_AFTER_A_SIGN) and not self.by_name(rest):
            return None
        key = self._signs.get(sign.folded.lstrip("0"))
        written = Span(span.text, span.start, sign.end).written
        return Mention(Named(written, () if key is None else (key,)), rest)


def _outweighs(name: Mention, sign: Mention) -> bool:
    """`Joueur3` is that player's name, whereas `3` may be Lulu_3 or the third figurine."""
    words = name_words(name.named.written)
    is_a_sign = all(word in PARTICLES or _SIGN.fullmatch(word) for word in words)
    return name.rest.start >= sign.rest.start and not is_a_sign


def _is_listed(sign: Span) -> bool:
    """`2) posture` and `M. Dupont`, but not `je charge 2. Posture : attaque`."""
    if not sign.following.opening(_NUMBERS_A_LIST):
        return False
    if sign.folded == "m":
        return sign.after.words == ["."] and not sign.following.since(sign.end + 1).opens_line
    return sign.opens_line or (sign.after.words[:1] == [")"] and "(" not in sign.before.words)


def _either(one: Mention, other: Mention, span: Span) -> Mention:
    keys = tuple(dict.fromkeys(one.named.keys + other.named.keys))
    agreed = tuple(key for key in one.named.keys if key in other.named.keys)
    return Mention(
        Named(Span(span.text, span.start, other.rest.start).written, agreed or keys), other.rest
    )
