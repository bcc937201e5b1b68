"""Role-players narrate: telling when the subject of a verb is the post's own author."""

from dataclasses import dataclass
from functools import cached_property

from parsers.moves.french.mood import clause_before
from parsers.moves.french.names import HONOURS, TITLES, Names
from parsers.moves.french.phrases import FIRST_PERSON
from parsers.moves.french.text import Span, phrase

_THIRD_PERSON = frozenset({"il", "elle"})
_SOMEONE_ELSE = frozenset("on tu ils elles chacun chacune tous nul personne quiconque".split())
_PREPOSITIONS = frozenset("a au de d du vers devant avec pour sur chez par contre apres".split())
_ONLOOKING = phrase(
    r"(?:regard|observ|laiss|invit|encourag|pouss|exhort|conseill|ecout|entend)\w+"
    r"|voit|vit|voyait|voir|voyant|vois"
)
_ALL_BUT_DOES = phrase(
    r"(?:faill(?:it|i)|aurait (?:\w+ )?(?:voulu|aime|pu|du)|(?:song|renonc)\w+ a"
    r"|(?:envisag|rev|oubli|manqu|feign)\w+ de?|(?:mine|semblant) de?|trop \w+ pour)(?: s| se)?$"
)
_SOMEONES_OWN = phrase(r"(?:mon|ma|ton|ta|son|sa|votre|notre|leur|un|une|les|des|ces) \w+")
_A_CHARACTER = phrase(
    r"(?:le|la|l|notre) (?:\w+ )?(?:jeune|homme|femme|cavaliere?|jouteu\w+|danseu\w+|guerriere?"
    rf"|combattante?|nouveau venu|nouvelle venue|{'|'.join(sorted(HONOURS))})"
)
_OTHERS_CLAUSE = phrase(r"(?:\w+ ){1,3}(?:que|qu) (?!il|elle|je|j )\w+")
_SAYS = phrase(
    r"(?P<verb>di(?:s|t|tes|sait|sent|ra)|cri(?:e|a|ait|ez)|repet\w+|murmur\w+|lanc(?:a|ait)"
    r"|repond\w*|hurl\w+|declar(?:a|ait)|ecri\w+) (?:\w+ ){0,3}[:«\"]"
)
_A_RELATIVE = phrase(
    r"(?:mon|ma|ton|ta|son|sa|votre) (?:pere|mere|frere|soeur|oncle|tante|cousine?|aieule?"
    r"|grand \w+|ecuyer|rivale?)"
)
_WATCHES_SOMEONE = phrase(
    r"(?:regard|observ|contempl|epi|devisage)\w+ (?:sa|son) (?:rivale?|adversaire)"
)
_SENTENCES_BACK = 3


@dataclass(frozen=True)
class Context:
    """What a grammar must know of a game: who writes, and who plays."""

    author: str
    players: Names

    def is_authors_word(self, word: str) -> bool:
        return bool(self._author.having_word(word))

    @cached_property
    def _author(self) -> Names:
        return Names({0: self.author})

    def names_another(self, span: Span) -> bool:
        return any(
            self.players.having_word(word) and not self.is_authors_word(word) for word in span.words
        )


def is_authors_deed(verb: Span, context: Context) -> bool:
    """Whether the author does this: `Gauvain vint s'inscrire`, not `Margot regarde Gauvain…`."""
    if is_anothers_speech(verb, context):
        return False
    if FIRST_PERSON.intersection(verb.words[:1]):
        return True
    clause = clause_before(verb)
    if clause.find(_ONLOOKING) or clause.find(_ALL_BUT_DOES):
        return False
    if clause.words[-1:] in (["qui"], ["vous"]):
        return False
    lead = verb.before
    subject = _nearest_person(lead, context)
    if subject is not None:
        return subject
    if _THIRD_PERSON.intersection(lead.words):
        return _pronoun_is_author(lead, context)
    return bool(lead.opening(_A_CHARACTER)) and not clause.opening(_SOMEONES_OWN)


def is_anothers_deed(verb: Span, context: Context) -> bool:
    """For phrases that need no subject: whether another player is plainly this one's."""
    lead = verb.before
    joined = lead.words[-1:] == ["et"]
    named = context.names_another(lead if joined else clause_before(verb))
    return named and not is_authors_deed(verb, context)


def is_anothers_speech(words: Span, context: Context) -> bool:
    """`Mahaut cria : « … »`, `ma mère me disait : « … »`, `dis « … »`."""
    says = words.before.find(_SAYS)
    verb = says and says.group("verb")
    if verb is None:
        return False
    if verb.before.words[-2:] == ["m", "a"] or verb.before.words[-1:] == ["me"]:
        return not FIRST_PERSON.intersection(verb.before.words)
    is_order = verb.folded in ("dis", "dites", "criez", "ecris", "ecrivez")
    return (is_order or context.names_another(verb.before)) and not is_authors_deed(verb, context)


def _pronoun_is_author(sentence: Span, context: Context) -> bool:
    for _ in range(_SENTENCES_BACK):
        if sentence.start == 0:
            break
        sentence = Span(sentence.text, sentence.start - 1, sentence.start).before
        # After `Thibaut observa Mahaut`, the story turns to the one who is looked at.
        looks = sentence.find(_ONLOOKING)
        if sentence.find(_WATCHES_SOMEONE) or (looks and context.names_another(looks.after)):
            return False
        if any(map(context.is_authors_word, sentence.words)):
            return True
        if context.names_another(sentence) or sentence.opening(_A_RELATIVE):
            return False
    return True


def _nearest_person(lead: Span, context: Context) -> bool | None:
    """True for the author, False for another, None if the words name nobody."""
    words = lead.words
    pronoun = False
    for index in reversed(range(len(words))):
        word = words[index]
        if word in FIRST_PERSON or context.is_authors_word(word):
            return not lead.since(lead.start + index + 1).opening(_OTHERS_CLAUSE)
        if word in _SOMEONE_ELSE and not pronoun:
            return False
        pronoun = pronoun or word in _THIRD_PERSON or word in ("et", "puis")
        if context.players.having_word(word):
            governed = next((w for w in reversed(words[:index]) if w not in TITLES), None)
            if not (governed and (pronoun or governed in _PREPOSITIONS)):
                return False
    return None
