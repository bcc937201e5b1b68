"""Who is meant after `j'invite` or `je me présente à`: a player, or somebody yet to sign up."""

from parsers.moves.french.mood import CLAUSE_BREAK
from parsers.moves.french.names import (
    HONOURS,
    PARTICLES,
    Named,
    Names,
    name_words,
    without_title,
)
from parsers.moves.french.narration import Context
from parsers.moves.french.phrases import POLITENESS
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.naming import Mention, player_at

_LONGEST_NAME = 8
_TITLE = "|".join(sorted(HONOURS))
_PRAISE = (
    r"tres|toute|si|plus|belle|beau|bel|douce|doux|tendre|chere?|jolie?|gente?|gentil(?:le)?|noble"
    r"|charmante?|ravissante|gracieu(?:x|se)|delicieuse|sublime|divine|jeune|preux|vaillant|fier"
    r"|fiere|galant|elegante?|brave|bon|bonne|amie?|epou(?:x|se)|femme|mari|mie|promise?|fiancee?"
    r"|cousine?|soeur|frere|voisine?|bien aimee?"
)
_LEAD = phrase(
    rf"(?:(?:l|l[ea]|m(?:on|a)|ce|cet|cette|notre)(?: (?:{_PRAISE}|{_TITLE}|et))*"
    rf"|(?:{_PRAISE})(?: (?:{_PRAISE}|et))*)(?: ,)?(?= [\w«\"])(?! (?:de|du|des|d) )"
)
_PRAISED = phrase(_PRAISE)
_OPENING_QUOTE = phrase(r'[«"]')
_NAME_END = phrase(
    r"[^\w\s]|et|ou|a|au|aux|pour|qui|que?|car|comme|avec|en|si|s|dont|afin|ce|cette|mais|puis"
    r"|donc|je|j|parce|sur|dans|chez|bien|sans|plutot|alors|aussi|merci|svp|stp|charisme"
    r"|(?:evidem|naturelle|finale|humble|officielle|egale)ment"
)
_NOBODY = phrase(
    r"tou(?:s|te?s?)|une?|les|des|du|de|d|personne|quiconque|celles?|celui|ceux|chacune?|chaque"
    r"|quelqu\w*|n|pas|plus|jamais|rien|moi|toi|vous|nous|lui|elles?|eux|[mts](?:on|a|es)|ces"
    r"|[nv]o(?:tre|s)|leurs?|l|l[ea]|demain|bientot|apres|ensuite|encore|deja|toujours|ici|\d+"
)
_INTERJECTION = phrase(
    rf"{POLITENESS}|\w+ment|oui|non|eh|ah|oh|bon|bien|alors|allez|allons|soit|enfin|tenez|venez"
    r"|ainsi|sinon|aussi|bref|pardon|cavalier|volontiers|dame|madame|mesdames"
)
_APPROACHED = phrase(rf"(?:devant|vers|(?:aupres|pres|\w*approch\w+) (?:de|d)|(?={_TITLE}))")


def guest_at(span: Span, players: Names) -> Mention | None:
    """The player whom `span` opens with, else whatever looks like a name there."""
    span = span.past(_OPENING_QUOTE)
    bare = span if _is_glued(span, span.start + 1) else span.past(_LEAD)
    for start in (span, bare):
        player = player_at(start, players)
        if player and _is_whole(player):
            return player
    stranger = _stranger_at(bare, introduced=bare.start > span.start)
    return stranger and (_without_fief(stranger, players) or stranger)


def is_capitalised(named: Named) -> bool:
    return any(character.isupper() or character.isdigit() for character in named.written)


def fits(written: str, players: Names) -> tuple[int, ...]:
    """Who a name fits that was given before they signed up: `Oriane de Montfort` may be Oriane."""
    named = players.named(written)
    mention = None if named.keys else guest_at(Text.of(written).whole, players)
    return mention.named.keys if mention else named.keys


def spoken_to(verb: Span, context: Context) -> list[Named]:
    """Who `vous` or `lui` is: named in the sentence, else in the one before."""
    sentence = verb.sentence
    earlier = Span(verb.text, max(sentence.start - 1, 0), sentence.start).sentence
    for words in (sentence, earlier):
        found = {named.keys or named.written: named for named in _named_in(words, context)}
        if found:
            return list(found.values())
    return []


def _named_in(sentence: Span, context: Context) -> list[Named]:
    text, found, end = sentence.text, [], sentence.start
    for index in range(sentence.start, sentence.end):
        rest = sentence.since(index)
        mention = guest_at(rest, context.players) if index >= end else None
        if mention is None or any(map(context.is_authors_word, name_words(mention.named.written))):
            continue
        before = Span(text, max(index - 2, sentence.start), index)
        if mention.named.keys:
            is_name = is_capitalised(mention.named) or bool(
                context.players.having_word(rest.words[0])
            )
        else:
            is_name = _is_addressed(before, rest, mention)
        if is_name:
            found.append(mention.named)
            end = mention.rest.start
    return found


def _is_addressed(before: Span, words: Span, stranger: Mention) -> bool:
    """`dame Oriane`, `devant Oriane`, or `Oriane` between commas."""
    name = stranger.named.written
    if not name.split()[-1][0].isupper():
        return False
    if words.words[0] in HONOURS or any(s.end == before.end for s in before.find_all(_APPROACHED)):
        return True
    opens = not before.words or before.words[-1] in ',«"'
    closes = not stranger.rest.words or stranger.rest.opening(CLAUSE_BREAK)
    return bool(opens and closes and " " not in name and not words.opening(_INTERJECTION))


def _without_fief(stranger: Mention, players: Names) -> Mention | None:
    """`Oriane de Montfort` is Oriane, but not Oriane de Brie."""
    words = without_title(name_words(stranger.named.written))
    if len(words) < 3 or words[1] not in PARTICLES:
        return None
    keys = players.named(words[0], beginnings=False).keys
    has_another = any(players.spell([words[0], particle]) for particle in PARTICLES)
    return (
        Mention(Named(stranger.named.written, keys), stranger.rest)
        if keys and not has_another
        else None
    )


def _is_whole(player: Mention) -> bool:
    """`dame` alone is not Dame Blanche, nor is `marie-anne` Marie."""
    is_title = HONOURS.issuperset(name_words(player.named.written))
    return not is_title and not _is_glued(player.rest, player.rest.start)


def _is_glued(span: Span, index: int) -> bool:
    tokens = span.text.tokens
    if not 0 < index < span.end:
        return False
    return span.text.source[tokens[index - 1].end : tokens[index].start] in ("-", "_")


def _stranger_at(span: Span, *, introduced: bool) -> Mention | None:
    if not span.words or not span.words[0].isalnum():
        return None
    text, end = span.text, span.start
    while end < min(span.end, span.start + _LONGEST_NAME):
        is_over = span.since(end).opening(_NAME_END) or (
            end > span.start and text.tokens[end].opens_line
        )
        if is_over and not (_is_glued(span, end) or _is_glued(span, end + 1)):
            break
        end += 1
    name = Span(text, span.start, end)
    if name.written.isupper() or name.written.islower():
        return _uncapitalised(name, span, introduced=introduced)
    capitals = [index for index in range(name.start, end) if _has_capital(text, index)]
    if not capitals:
        return None
    lead = Span(text, name.start, capitals[0])
    if lead.words and not _is_glued(span, name.start + 1):
        if not introduced and not HONOURS.issuperset(lead.words):
            return None
    elif name.opening(_NOBODY) and len(capitals) == 1 and not _is_glued(span, name.start + 1):
        return None
    end = _word_end(span, capitals[-1])
    return _stranger(Span(text, name.start, end), span)


def _uncapitalised(name: Span, span: Span, *, introduced: bool) -> Mention | None:
    """With no capital to go by, a name is one word after its titles, or two around a particle."""
    first = next((i for i, word in enumerate(name.words) if word not in HONOURS), None)
    bare = name.since(name.start + (first or 0))
    end = _word_end(span, bare.start)
    is_common = bare.opening(_NOBODY) or bare.opening(_PRAISED)
    if first is None or (is_common and not _is_glued(span, bare.start + 1)):
        return None
    # After a bare article comes a common noun: `la galerie`.
    if introduced and not first and name.before.words[-1:] in (["la"], ["le"], ["l"]):
        return None
    if end < name.end and name.text.words[end] not in PARTICLES:
        return None
    return _stranger(name, span)


def _has_capital(text: Text, index: int) -> bool:
    return any(map(str.isupper, Span(text, index, index + 1).written))


def _word_end(span: Span, index: int) -> int:
    """`Anne-laure_72` is one word."""
    tokens, end = span.text.tokens, index + 1
    while end < span.end and (
        _is_glued(span, end)
        or (tokens[end].word.isdigit() and tokens[end].start == tokens[end - 1].end)
    ):
        end += 1
    return end


def _stranger(name: Span, span: Span) -> Mention | None:
    if HONOURS.issuperset(name.words):
        return None
    return Mention(Named(name.written, ()), span.since(name.end))
