"""The attitude of an order: `Ruse`, `je choisis la garde`, `Oriane monte à l’assaut`."""

from dataclasses import dataclass
from enum import IntEnum, auto

from parsers.moves.attitudes.words import Attitude
from parsers.moves.french.mood import CLAUSE_BREAK, clause_before, is_negated, is_supposed
from parsers.moves.french.narration import (
    Context,
    is_anothers_deed,
    is_anothers_speech,
    is_authors_deed,
)
from parsers.moves.french.phrases import POLITENESS
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.musing import is_mused


class Plainness(IntEnum):
    NARRATED = auto()  # `elle se met en garde`, `en garde !`
    ACTED = auto()  # `je me mets en garde`
    NAMED = auto()  # `Garde`, `je choisis la garde`
    LABELLED = auto()  # `attitude : garde`, `(garde)`


@dataclass(frozen=True)
class Choice:
    attitude: Attitude
    span: Span
    plainness: Plainness


ANY_ATTITUDE = "|".join(Attitude)
_MENTION = phrase(rf"{ANY_ATTITUDE}|ruser(?:ai|a)?|rusant|rusa|(?<=sur [ms]es )gardes")
_ARTICLE = r"(?:(?:la|l|le|une?|en|de|d|du|pour|sur|par) ){0,2}"
_SMALL_TALK = (
    rf"{POLITENESS}|allez|bon|eh bien|ben|euh|oui|bien|soit|encore|toujours|finalement"
    r"|evidemment|bien sur|plutot|du coup|en fait|simple(?:ment)?|juste|seulement|pour moi"
    r"|(?:pour )?(?:cette fois|ce (?:coup|tour))(?: ci)?|a nouveau|de nouveau|re|go|\d+"
    r"|pour (?:cet|l|le|ce) (?:\w+ )?(?:echange|tour|round)"
)
# Bounded, since `cher héraut` is one piece of small talk or two, and each doubles the search.
_NOTHING_BEFORE = phrase(rf"(?:(?:{_SMALL_TALK}|{ANY_ATTITUDE}) ){{0,8}}(?:(?:la|l|une?) )?\w+$")
_NOTHING_AFTER = phrase(rf"(?:{_SMALL_TALK}|\+|avec|sans|pour|en|je|j|plutot|au lieu)")
_ADVERBS = r"(?:(?:donc|alors|encore|plutot|toujours|cette fois|[a-z]+ment) ){0,2}"
_CHOOSES = phrase(
    r"(?:choisi\w*|jou(?:e|er|erai|era)|opt(?:e|er|erai)|adopt(?:e|er|erai)|(?:ce|ca) sera|va"
    rf"|(?:pren(?:ds|drai|dre)(?= la | l | assaut| ruse))|je (?:prends|mets|dis|pars|garde|fais)"
    rf"|je (?:tente|annonce|reste sur)|mettez(?: moi)?|notez) {_ADVERBS}{_ARTICLE}\w+$"
)
_LABEL = phrase(
    r"(?:attitude|choix|ordre|posture|echange|tour|round|action)(?: \w+){0,4} "
    rf"(?:[:=-]|est|sera) {_ARTICLE}\w+$|(?:attitude|choix|posture) {_ARTICLE}\w+$"
)

_OTHER_SENSE_BEFORE = phrase(
    r"(?:sa|son|ta|ton|votre|leur|cet|cette|ce|dernier|derniere|precedente?|premier|le(?= garde)"
    r"|un(?= garde)|du|au|(?:prenez|prenne|prend|prit|prendre|sans prendre)(?= garde)"
    r"|(?<!\bje )prends(?= garde)|(?:vous|te|le|la) \w+ en(?= garde)"
    r"|(?:baiss|abaiss|perc|tromp|dejou|forc|contourn|attend|par|contr|esquiv|bloqu|redout"
    r"|crain|subi|essui|repouss|flair)(?:e|er|ant|s|t|re|a|ait) (?:la|l|ma|une?))"
    r" (?:(?:prochaine?|propre|belle|bel|fameuse?|eventuel\w*) )?\w+$"
)
_OTHER_SENSE_AFTER = phrase(
    r"adverse|ennemie?|precedente?|mon (?:adversaire|rival)"
    r"|(?:de|d) (?:mon|ma|son|sa|l|la|en face)|du (?!coup)\w+"
    r"|(?:bat|battra|domine|gagne|perd|l emporte|m a|n a|a (?:echoue|rate)|etait|ne|n"
    r"|c est(?! (?:mon|ma|ce|parti)))"
)
_KEEPS_SOMETHING = phrase(
    r"cet|cette|ce|ces|ca|mon|ma|mes|son|sa|ses|le|la|les|l|une?|des|bien|toujours|espoir"
    rf"|confiance|en (?:tete|memoire|reserve)|a l esprit|{ANY_ATTITUDE}"
)
_KEEPER = frozenset({"je", "il", "elle", "on", "qui", "et", "dieu", "vous", "te", "me", "nous"})
_RULED_OUT = phrase(
    r"(?:plutot (?:que|qu)|au lieu|a la place|contre|face a|apres|marre|assez|fini\w*|non|sauf"
    r"|annul\w+|oubli\w+|remplac\w+|chang\w+(?= (?:ma|mon) )|(?:avais|avait) \w+|passe(?= de | d )"
    r"|(?:ai|a) (?:joue|tente|fait)|aurai[st](?: \w+){1,2}|bat|domine|abandonne|quitte|delaisse)"
    r" (?:(?:la|l|le|les|une?|en|de|d|du|a|ma|mon) ){0,2}\w+$"
)
_OPPONENT_WILL = phrase(
    r"(?:il|elle|adversaire|rivale?|tu|vous) (?:\w+ ){0,2}?"
    r"(?:va|vas|allez|risque|devrait|doit|aime|adore|(?:jou|fe|choisi|se|tente|prend)\w*rai?t?"
    r"|\w+ (?:toujours|souvent|tout le temps))"
    r"|(?:adversaire|rivale?|tu) (?:joue|choisi|est|reste|a)\w*|(?:comme|puisqu|qu) (?:il|elle)"
)
_NOT_NOW = phrase(
    r"(?:tour|echange|round|coup) (?:precedent|d avant|dernier)"
    r"|(?:dernier|precedent) (?:tour|echange)|a chaque fois|tout le temps|tout a l heure"
)
_HESITATES = phrase(r"(?:hesit|balanc|choisir)\w* entre")
_NO_STORY = phrase(rf"{_SMALL_TALK}|{ANY_ATTITUDE}|la|l|et|donc|alors|[^\w\s«\"]")
_FIRST_PERSON = frozenset({"je", "j", "moi"})
_BRACKETS = frozenset("()[]")


def read_choices(text: Text, context: Context) -> list[Choice]:
    """The attitudes that the author takes. A plain choice outweighs the tale told around it."""
    choices = [
        Choice(_attitude(mention), mention, _plainness(mention))
        for mention in text.find_all(_MENTION)
        if _is_an_attitude(mention) and _is_taken(mention, context)
    ]
    plainest = max((choice.plainness for choice in choices), default=Plainness.NARRATED)
    least = Plainness.NAMED if plainest is Plainness.LABELLED else min(plainest, Plainness.ACTED)
    near = {i for choice in choices if choice.plainness >= least for i in statement(choice.span)}
    return [choice for choice in choices if choice.span.start in near]


def statement(words: Span) -> range:
    """The tokens of their sentence, short of any bracket."""
    sentence = words.sentence
    brackets = [i for i, word in enumerate(sentence.words, sentence.start) if word in _BRACKETS]
    return range(
        max((i + 1 for i in brackets if i < words.start), default=sentence.start),
        min((i for i in brackets if i >= words.end), default=sentence.end),
    )


def tells_no_story(choice: Choice, context: Context) -> bool:
    """`Ruse, merci` and `je joue Ruse`, but not `La ruse, voilà l'arme des faibles`."""
    extent = statement(choice.span)
    words = Span(choice.span.text, extent.start, extent.stop)
    own = is_in_first_person(choice.span) or is_authors_deed(choice.span, context)
    chosen = own and _clause_to(choice.span).find(_CHOOSES)
    return bool(chosen) or sum(len(w.words) for w in words.find_all(_NO_STORY)) == len(extent)


def is_in_first_person(words: Span) -> bool:
    return bool(_FIRST_PERSON.intersection((*words.before.words, *words.words)))


def _attitude(mention: Span) -> Attitude:
    return next(a for a in Attitude if a.startswith(mention.folded[:3]))


def _clause_to(mention: Span) -> Span:
    return Span(mention.text, clause_before(mention).start, mention.end)


def _is_an_attitude(mention: Span) -> bool:
    """Not `sa garde`, `la garde de mon épée`, `prenez garde`, or `je garde mon calme`."""
    clause = _clause_to(mention)
    if clause.find(_OTHER_SENSE_BEFORE) or mention.after.opening(_OTHER_SENSE_AFTER):
        return False
    is_verb = mention.folded == Attitude.GARDE and not _KEEPER.isdisjoint(mention.before.words[-1:])
    after_a_name = mention.folded == Attitude.GARDE and mention.written.islower()
    governed = clause.words[-2:-1] in (["en"], ["la"], ["ma"]) or clause.find(_CHOOSES)
    has_object = mention.after.opening(_KEEPS_SOMETHING)
    blessing = clause.words[-2:-1] in (["vous"], ["te"], ["nous"]) or "dieu" in clause.words
    keeps = has_object and (is_verb or (after_a_name and len(clause.words) > 1 and not governed))
    return not (keeps or (is_verb and blessing))


def _is_taken(mention: Span, context: Context) -> bool:
    clause = _clause_to(mention)
    if is_negated(mention) or is_supposed(mention) or is_mused(mention) or clause.find(_RULED_OUT):
        return False
    whole_clause = Span(mention.text, clause.start, mention.after.until(CLAUSE_BREAK).end)
    if whole_clause.find(_NOT_NOW) or mention.before.find(_HESITATES):
        return False
    if is_anothers_speech(mention, context):
        return False
    forecast = clause.find(_OPPONENT_WILL)
    own = _FIRST_PERSON.intersection(clause.since(forecast.end).words) if forecast else True
    addressed = context.names_another(clause) and clause.words[0] in ("contre", "face", "pour")
    return bool(own) and (addressed or not is_anothers_deed(mention, context))


def _plainness(mention: Span) -> Plainness:
    clause, lead = _clause_to(mention), mention.before
    alone = clause.opening(_NOTHING_BEFORE) and (
        not mention.after.until(CLAUSE_BREAK).words or mention.after.opening(_NOTHING_AFTER)
    )
    bracketed = sum(map(lead.words.count, "([")) > sum(map(lead.words.count, ")]"))
    under_label = Span(mention.text, max(mention.start - 8, 0), mention.end).find(_LABEL)
    if (under_label and not lead.find(_NOT_NOW)) or (alone and bracketed):
        return Plainness.LABELLED
    if alone or clause.find(_CHOOSES):
        return Plainness.NAMED
    return Plainness.ACTED if is_in_first_person(mention) else Plainness.NARRATED
