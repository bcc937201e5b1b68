"""Telling a name from prose, where a move may be followed by either."""

from dataclasses import dataclass

from parsers.moves.french.names import Named, Names
from parsers.moves.french.text import Span, Text, phrase

_NOT_A_NAME = phrase(
    "[mts](?:on|a|es)|[nv]o(?:tre|s)|leurs?|ce[st]?|cette|une?|des|tou(?:s|te?s?)|que?|qui"
    "|chacune?|personne|lui|elles?|eux|moi|toi|vous|nous|peine|demi|nouveau|rien|blanc"
)
_EPITHET = phrase(r"(?:ce|cet|cette) \w+ (?:de|d)|(?:l|l[ea]|ce|cet|cette|m(?:on|a)|notre) \w+")
_NAME_END = phrase(r"[^\w\s]|et|ou|puis|car|qui|pour|chez|comme|parce")
_LONGEST_UNKNOWN = 4


@dataclass(frozen=True)
class Mention:
    """`named` fits no player if the words only look like a name. `rest` is what follows them."""

    named: Named
    rest: Span


def player_at(span: Span, players: Names) -> Mention | None:
    """The player whom the first words of `span` name. `Jehan le Noir` is not Jehan le Roux."""
    if found := _name_itself(span, players):
        return found
    epithet = span.opening(_EPITHET)
    rest = span.since(epithet.end) if epithet else span
    return _name_itself(rest, players) if epithet and rest.written[:1].isupper() else None


def name_at(span: Span, players: Names) -> Mention | None:
    """The same, else a stranger: a few words with a capital or a figure, or a single word."""
    if player := player_at(span, players):
        return player
    name = span.until(_NAME_END)
    is_proper = any(c.isupper() or c.isdigit() for c in name.written)
    if _opens_with_prose(span) or not 0 < len(name.words) <= (_LONGEST_UNKNOWN if is_proper else 1):
        return None
    return Mention(Named(name.written, ()), span.since(name.end))


def _name_itself(span: Span, players: Names) -> Mention | None:
    named = players.opening(span)
    length = len(Text.of(named.written).words)
    if not named.keys or (length == 1 and _opens_with_prose(span)):
        return None
    rest = span.since(span.start + length)
    runs_on = _is_capitalised(rest) and not rest.opens_line
    return None if runs_on and not rest.opening(_NAME_END) else Mention(named, rest)


def _opens_with_prose(span: Span) -> bool:
    return bool(span.opening(_NOT_A_NAME)) and not _is_capitalised(span)


def _is_capitalised(span: Span) -> bool:
    """In a text that is all capitals, they tell nothing."""
    return span.first().written.istitle()
