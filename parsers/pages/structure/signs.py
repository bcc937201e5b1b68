"""What an engine writes whatever its theme, and what themes call the parts of a post."""

import re
from dataclasses import dataclass
from functools import lru_cache

from bs4 import Tag

from parsers.pages.markup import attribute, classes


@dataclass(frozen=True)
class Signs:
    """In each pattern, the one group that matches is a number.

    `anchor` is an id, a name or a class that belongs to a post, and `button` the address of an
    act on one. `member` is the address of a profile, or of a new PM.
    `bodies` are the ids and classes of a post's text, without their figures, the surest first.
    `names` are the classes that the engine puts on a member's name.
    """

    anchor: re.Pattern[str]
    button: re.Pattern[str]
    member: re.Pattern[str]
    bodies: tuple[str, ...]
    names: frozenset[str]


class Unsettled(Exception):
    """The structure of the page leaves a doubt."""


def _words(spelt: str) -> frozenset[str]:
    return frozenset(spelt.split())


TEXT = _words("content contents contenu body corps message msg text texte txt entry")
# What follows a text, or is added to it.
ADDITION = _words(
    "sig sign signature signatures notice edited edit editedby lastedit thanks thank likes like "
    "vote votes reactions rating attachbox attachments ad ads advert adsense"
)
PROFILE = _words("profile profil profiles poster user userinfo member membre avatar author auteur")
# What a member fills in, in his profile.
FIELD = _words("field fields champ champs rpg sheet fiche feuille joined")
NAME = _words("name username pseudo nick nickname nom author auteur")
QUOTE = _words("quote quotes citation blockquote")
_KNOWN = TEXT | ADDITION | PROFILE | FIELD | NAME | QUOTE
# Such classes give a look or a state, and say nothing of what a tag is.
_UTILITY = re.compile(r"(?<!\S)(?:text|has|no|is|with|justify|align|fa|icon)-\S+")
_PREFIX = re.compile(r"^(?:post|topic|forum|mini)(?=.)")


def number(pattern: re.Pattern[str], text: str, *, whole: bool = False) -> int | None:
    found = pattern.fullmatch(text) if whole else pattern.search(text)
    return int(next(filter(None, found.groups()), 0)) or None if found else None


def labels(tag: Tag) -> list[str]:
    """Its id and its classes, without their figures."""
    return [_bare(name) for name in (attribute(tag, "id"), *classes(tag)) if name]


def words(tag: Tag) -> frozenset[str]:
    """Those in its id and its classes: "postSignature_2" has "signature"."""
    return _words_in(" ".join((attribute(tag, "id"), *classes(tag))))


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    return re.sub(r"[-_]*\d+", "", name)


@lru_cache(maxsize=4096)
def _words_in(names: str) -> frozenset[str]:
    found = set()
    for name in _UTILITY.sub("", names).split():
        for word in re.findall(r"[A-Z]?[a-z]+", name):
            found.add(word.lower())
            found.add(word := _PREFIX.sub("", word.lower()))
            halves = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
            found.update(*(pair for pair in halves if _KNOWN.issuperset(pair)))
    return frozenset(found)
