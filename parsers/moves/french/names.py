"""Finding which player a few words name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import dropwhile, pairwise, takewhile

from parsers.moves.french.effort import spend
from parsers.moves.french.folding import fold
from parsers.moves.french.text import Span, Text

TITLES = frozenset(
    "dame madame messire messir sire sieur damoiselle demoiselle mademoiselle damoiseau "
    "seigneur monseigneur monsieur maitre dom mme mlle melle mgr".split()
)
RANKS = frozenset(
    "roi roy reine prince princesse duc duchesse comte comtesse vicomte vicomtesse baron baronne "
    "marquis marquise chevalier".split()
)
PARTICLES = frozenset("de d du des le la l les von van".split())
HONOURS = TITLES | RANKS
SHORTEST_BEGINNING = 3
_LONGEST_NAME = 8
_LONGEST_REMEMBERED = 100
# What it costs to look a name up, and to read each of its characters.
_A_LOOK_UP, _A_READING = 300, 10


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
        spend(_A_LOOK_UP + _A_READING * len(written))
        # Only the exact spelling can tell `Aliénor` from `Alienor`.
        keys = tuple(key for key, name in self._written.items() if name == written)
        return Named(written, keys or self._fitting(name_words(written), beginnings))

    def includes(self, name: str) -> bool:
        return name in self._written.values()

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
        spend(_A_READING)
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

    def spell(self, pair: list[str]) -> bool:
        """Whether these two words follow each other in someone's name."""
        return any([*two] == pair for words in self._words.values() for two in pairwise(words))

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
    return tuple(word for token in Text.of(name).words if (word := token.lstrip("+-")).isalnum())


_remembered = lru_cache(maxsize=4096)(_words_of)


def without_title(words: list[str]) -> list[str]:
    return list(dropwhile(HONOURS.__contains__, words)) or words[-1:]


def untitled(name: str) -> str:
    """`messire Thibaut` as the forum may know him."""
    title, _, rest = name.partition(" ")
    return rest if rest and fold(title) in TITLES else name


def _begins(word: str, name: list[str]) -> bool:
    return word in name or (
        len(word) >= SHORTEST_BEGINNING and any(part.startswith(word) for part in name)
    )
