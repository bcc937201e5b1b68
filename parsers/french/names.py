"""Finding which player a few words name."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import dropwhile, takewhile

from parsers.french.folding import fold, tidy
from parsers.french.grammar import RANKS, TITLES
from parsers.french.text import Span, tokens_of

PARTICLES = frozenset("de d du des le la l les von van".split())
HONOURS = TITLES | RANKS
SHORTEST_BEGINNING = 3
_LONGEST_NAME = 8
_LONGEST_REMEMBERED = 100
_ELIDES = re.compile(r"[aeiou]|y[^aeiou]|h(?:el|er|il|on|or)")
_CONTRACTIONS = {"de le ": "du ", "de les ": "des ", "à le ": "au ", "à les ": "aux "}


@dataclass(frozen=True)
class Named:
    """The players that some words fit: one is an answer, none or several are not."""

    written: str
    keys: tuple[int, ...]

    @property
    def key(self) -> int | None:
        return self.keys[0] if len(self.keys) == 1 else None


class Names:
    """Names by key. `otherwise` is tried when none fits: former names, names to be announced by."""

    def __init__(self, names: Mapping[int, str], otherwise: "Names | None" = None) -> None:
        self._written = dict(names)
        self._words = {key: name_words(name) for key, name in names.items()}
        self._otherwise = otherwise

    def named(self, written: str, *, beginnings: bool = True) -> Named:
        """Who all of `written` names: in full, else by a word, else by the beginning of one."""
        written = written.strip()
        # Only the exact spelling can tell `Aliénor` from `Alienor`.
        keys = tuple(key for key, name in self._written.items() if name == written)
        return Named(written, keys or self._fitting(name_words(written), beginnings))

    def loosely(self, written: str) -> Named:
        """The same, where a land may follow: `Oriane de Montfort` may be Oriane."""
        named, first = self.named(written), re.split(r" d(?:e |u |['’])", written)[0]
        shorter = self.named(first, beginnings=False)
        has_no_land = all(PARTICLES.isdisjoint(self._words[key]) for key in shorter.keys)
        return Named(written, shorter.keys) if has_no_land and not named.keys else named

    def items(self) -> list[tuple[int, str]]:
        """Every name that is known, with its key; each player's own comes first."""
        return [*self._written.items(), *(self._otherwise.items() if self._otherwise else ())]

    def spelt_out(self, named: Named) -> Named:
        """With his full name in the place of what was written, if it fits one player."""
        return named if named.key is None else Named(self._written[named.key], named.keys)

    def opening(self, span: Span) -> Named:
        """Who the first words of `span` name, when prose may follow the name."""
        words = list(takewhile(str.isalnum, span.first(_LONGEST_NAME).words))
        for count in range(len(words), 0, -1):
            named = self.named(span.first(count).written)
            if named.keys:
                return named
        return Named(span.first(len(words)).written, ())

    def having_word(self, word: str) -> set[int]:
        """Whose name holds this very word, particles and titles aside."""
        if word in PARTICLES or word in TITLES or not word.isalpha():
            return set()
        return set(self._bearers.get(word, ()))

    @cached_property
    def _bearers(self) -> dict[str, list[int]]:
        bearers: dict[str, list[int]] = {}
        for key, words in self._words.items():
            for word in words:
                bearers.setdefault(word, []).append(key)
        return bearers

    def _fitting(self, words: list[str], beginnings: bool) -> tuple[int, ...]:
        bare = without_title(words)
        telling = [word for word in bare if word not in PARTICLES]
        if not telling:
            return tuple(key for key, name in self._words.items() if words and name == words)
        ranks: list[Callable[[list[str]], bool]] = [
            lambda name: name == words,
            lambda name: "".join(without_title(name)) == "".join(bare),
            lambda name: all(word in name for word in telling),
            lambda name: beginnings and all(_begins(word, name) for word in telling),
        ]
        for fits in ranks:
            if keys := tuple(key for key, name in self._words.items() if fits(name)):
                return keys
        return self._otherwise._fitting(words, beginnings) if self._otherwise else ()


def name_words(name: str) -> list[str]:
    return list(_words_of(name) if len(name) > _LONGEST_REMEMBERED else _remembered(name))


def _words_of(name: str) -> tuple[str, ...]:
    words = (token.word.lstrip("+-") for token in tokens_of(tidy(name)))
    return tuple(word for word in words if word.isalnum())


_remembered = lru_cache(maxsize=4096)(_words_of)


def without_title(words: list[str]) -> list[str]:
    return list(dropwhile(HONOURS.__contains__, words)) or words[-1:]


def untitled(name: str) -> str:
    """`messire Thibaut` as the forum may know him."""
    title, _, rest = name.partition(" ")
    return rest if rest and fold(title) in TITLES else name


def after(name: str, word: str) -> str:
    """`de Gauvain`, `d’Aliénor`, `qu’Ysabeau`."""
    if word.endswith("e") and _ELIDES.match(fold(name)):
        return f"{word[:-1]}’{name}"
    joined = f"{word} {name}"
    for apart, contracted in _CONTRACTIONS.items():
        if joined.startswith(apart):
            return contracted + joined.removeprefix(apart)
    return joined


def _begins(word: str, name: list[str]) -> bool:
    return word in name or (
        len(word) >= SHORTEST_BEGINNING and any(part.startswith(word) for part in name)
    )
