"""The Maître de Danse's commands, and his notes: `thème lune, rime étendue, faute -1`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from parsers.french.folding import fold
from parsers.french.names import Named
from parsers.french.numbers import NUMBER, number_in
from parsers.french.spelling import Keywords
from parsers.french.text import Span, Text, phrase
from parsers.moves.bal import LONGEST_WORD, VOCABULARY, bare_word
from parsers.moves.bal_ornaments import Declared, ornaments_declared
from parsers.moves.commands import NOTE, Command, Takes, Verb, read_approval
from parsers.moves.notes import VALIDATE, read_addressee
from parsers.moves.reader import post_of
from parsers.moves.reading import Context
from parsers.moves.rp import theme_pattern

NOTHING = "rien"
NO_THEME = "hors sujet"
BOTH_THEMES = "deux thèmes"

# A mark is read by its own words, singular or plural, unless it is listed here.
_WORDINGS = {
    NOTHING: r"rien(?: a signaler)?|ras|neant|aucune marque",
    NO_THEME: r"hors (?:sujet|theme)|(?:aucun|sans|pas de) themes?",
    BOTH_THEMES: r"(?:les )?(?:deux|2) themes?",
    "cohérence": r"coheren(?:ce|te?)",
    "sans faute": r"(?:sans|aucune|pas de|zero) fautes?",
    **{
        f"faute -{n}": rf"fautes? (?:d expression )?(?:[:(-] )*(?:moins )?-?{n}"
        for n in range(1, 5)
    },
    "subjonctif": r"(?:imparfait du )?subjonctifs?(?: imparfait| present| passe)?",
    "trait d’esprit": r"traits? d ?esprit",
    "mot rare": r"mot rare",
    "mots rares": r"(?:plusieurs |des )?mots rares",
    "syntaxe complexe": r"syntaxe(?: complexe)?",
    "rime": r"rimes?(?: simples?)?",
    "métaphore filée": r"(?:metaphores? )?filee?s?",
    "jeu de mots": r"jeux? de mots?",
    "réalisme historique": r"realisme(?: historique)?",
}
# Several times what every mark at once would take.
_LONGEST_NOTE = 2000
_BETWEEN = phrase(r"[^\w\s]|et|plus|avec")
_PHRASE = phrase(rf"phrase (?:[:=(] |a |de |vaut )?(?P<value>{NUMBER}|une?)")
_POINTS = phrase(r"(?:[:(] )?(?P<points>[+-]\d+)")
_A_THEME = phrase(r"themes?")
_A_FAULT = phrase(r"fautes?(?! de titre)")
_ARTICLE = r"(?:(?:de|du|d) )?(?:(?:le|la|les|l) )?"


@dataclass
class Marking:
    """A note as written, repeats included: the rules say what may go together."""

    marks: list[str] = field(default_factory=list)
    themes: list[str] = field(default_factory=list)
    phrases: list[float] = field(default_factory=list)
    ornaments: list[Declared] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)

    @property
    def attempted(self) -> list[str]:
        """What the unreadable marks were meant to be: a `theme`, a `faute`, or some `other`."""
        texts = map(Text.of, self.unknown)
        kinds = (
            "theme" if t.find(_A_THEME) else "faute" if t.find(_A_FAULT) else "other" for t in texts
        )
        return sorted(set(kinds))


@dataclass(frozen=True)
class Note:
    """With `ok`, `marking` amends the marks that he was shown, and `removed` follows `sauf`."""

    named: Named
    marking: Marking
    removed: Marking | None


@dataclass(frozen=True)
class Challenge:
    """Marks that count double, or else free words."""

    marks: tuple[str, ...] = ()
    words: str = ""


class MarkReader:
    """`points` has every mark by its wording. `rime +1` is read, but not `rime +2`."""

    def __init__(self, points: Mapping[str, int | None], themes: Sequence[str] = ()) -> None:
        self._points = points
        marks = [NOTHING, NO_THEME, BOTH_THEMES, *points]
        self._marks = {
            mark: phrase(rf"(?:une? )?(?:{_WORDINGS.get(mark) or theme_pattern(mark)})")
            for mark in marks
        }
        self._themes = {
            theme: phrase(rf'(?P<said>themes? (?:: )?)?(?:[«"(] )?{_ARTICLE}{theme_pattern(theme)}')
            for theme in themes
        }
        words = {word for said in (*marks, *themes, "phrase") for word in Text.of(said).words}
        keywords = words - {"themes", "fautes"}
        self._vocabulary = Keywords(
            [*([word] for word in sorted(keywords)), ["theme", "themes"]],
            others=("rimes", "fautes"),
        )

    def note(self, body: str, context: Context) -> Marking:
        marking = Marking()
        written = Text.of(body[:_LONGEST_NOTE])
        mended = written.mended(self._vocabulary)
        position = 0
        while position < len(written.words):
            item = written.whole.since(position).item
            position = (
                self._take(item, marking)
                or _take_ornaments(item, marking, context)
                or self._take(Span(mended, item.start, item.end), marking)
                or _pass_over(item, marking)
            )
        return marking

    def marks_in(self, text: Text) -> Iterator[tuple[str, Span]]:
        """Every mark that a sentence names, and where."""
        rest = text.mended(self._vocabulary).whole
        while rest.words:
            found = self._mark_at(rest)
            if found:
                yield found
            rest = rest.since(found[1].end if found else rest.start + 1)

    def _take(self, item: Span, marking: Marking) -> int | None:
        """Add what `item` opens with to the marking, and tell where it ends."""
        theme, mark = _longest(item, self._themes), self._mark_at(item)
        if theme and (theme[1].group("said") or not mark):
            marking.themes.append(theme[0])
            return theme[1].end
        if given := item.opening(_PHRASE):
            marking.phrases.append(number_in((given.group("value") or given).words))
            return given.end
        if mark is None:
            return None
        name, words = mark
        points = item.since(words.end).opening(_POINTS)
        if points and number_in(points.words[-1:]) != self._points.get(name):
            return None
        marking.marks.append(name)
        return (points or words).end

    def _mark_at(self, span: Span) -> tuple[str, Span] | None:
        return _longest(span, self._marks)


def _longest(span: Span, patterns: Mapping[str, re.Pattern[str]]) -> tuple[str, Span] | None:
    found = [(name, words) for name, p in patterns.items() if (words := span.opening(p))]
    return max(found, key=lambda pair: pair[1].end, default=None)


def _take_ornaments(item: Span, marking: Marking, context: Context) -> int | None:
    """Up to the `et` or the bracket after which marks go on."""
    if item.opening(_BETWEEN):
        return None
    ends = [n for n in range(item.start, item.end) if item.text.words[n] in ("et", ")")]
    for end in (*ends[:1], _end_with_its_name(item, context)):
        written = Span(item.text, item.start, end).written
        fills = list(ornaments_declared(post_of(f"({written})", VOCABULARY, context).form))
        if fills and not any(fill.doubt for fill in fills):
            marking.ornaments += [fill.value for fill in fills]
            return end
    return None


def _end_with_its_name(item: Span, context: Context) -> int:
    """A name may hold the comma that seems to end the item."""
    starts = range(max(item.start, item.end - _WORDS_TO_A_NAME), item.end)
    ends = range(min(len(item.text.words), item.end + _WORDS_TO_A_NAME), item.end + 1, -1)
    spans = (Span(item.text, start, end) for end in ends for start in starts)
    names = {name for _, name in context.players.items()}
    return next((one.end for one in spans if one.written in names), item.end)


def _pass_over(item: Span, marking: Marking) -> int:
    if between := item.opening(_BETWEEN):
        return between.end
    marking.unknown.append(item.written)
    return item.end


_AND = re.compile(r"\s+(?:et|avec)\s+|\s*[,&+/]\s*", re.IGNORECASE)
_LONGEST_NAME = 100
_WORDS_TO_A_NAME = 8
_QUOTED = re.compile(r"[«\"“]\s*(\S.*)[»\"”]", re.DOTALL)
_AROUND_A_MARK = phrase(
    r"[^\w\s]|l|le|la|les|du|de|des|et|a|au|en|pour|ce|cette|dans|mouvement|points?|sont|est|sera"
    r"|compt\w+|va(?:ut|lent|udra)|doubl\w+|x|2|deux|fois"
)
_LETTERS = r"[^\W\d_]+"
_FEW_WORDS = re.compile(rf"{_LETTERS}(?:[ '’-]{_LETTERS})*")
_BETWEEN_THEMES = re.compile(r"[,;/&+]|\bet\b|\s[-–—]\s", re.IGNORECASE)


def read_themes(written: str) -> tuple[str, str] | None:
    """`lune, épée`, `la lune et l'épée`, `lune épée`. None unless they are two, and differ."""
    parts = [part for part in _BETWEEN_THEMES.split(written) if part.strip()]
    themes = [bare_word(part) for part in (parts if len(parts) > 1 else written.split())]
    if len(themes) != 2 or fold(themes[0]) == fold(themes[1]):
        return None
    well_formed = all(_FEW_WORDS.fullmatch(t) and len(t) <= LONGEST_WORD for t in themes)
    return (themes[0], themes[1]) if well_formed else None


def _read_pair(command: Command, context: Context) -> tuple[Named, Named] | None:
    """`X et Y`, where either name may itself hold an `et`."""
    argument, players = command.argument, context.players
    pairs = [
        (players.named(argument[: link.start()]), players.named(argument[link.end() :]))
        for link in _AND.finditer(argument, 0, _LONGEST_NAME)
    ]
    return max(pairs, key=lambda pair: sum(bool(named.keys) for named in pair), default=None)


def _read_addressee(command: Command, context: Context) -> tuple[Named, str]:
    return read_addressee(command, context.players)


def verbs(points: Mapping[str, int | None]) -> tuple[Verb, ...]:
    """`points` has every mark by its wording."""

    def read_note(command: Command, context: Context) -> Note:
        named, body = read_addressee(command, context.players)
        reader = MarkReader(points, context.scene.themes)
        author = replace(context, author=context.players.spelt_out(named).written)
        if approval := read_approval(body):
            return Note(
                named, reader.note(approval.added, author), reader.note(approval.removed, author)
            )
        return Note(named, reader.note(body, author), None)

    def read_challenge(command: Command, context: Context) -> Challenge | None:
        """`ironie`, `l'ironie compte double`, or `« a sentence in quotes »`."""
        if quoted := _QUOTED.fullmatch(command.argument):
            return Challenge(words=quoted[1].rstrip())
        text = Text.of(command.argument)
        found = list(MarkReader(points).marks_in(text))
        named = {index for _, words in found for index in range(words.start, words.end)}
        others = (Span(text, i, i + 1) for i in range(len(text.words)) if i not in named)
        if not found or not all(word.opening(_AROUND_A_MARK) for word in others):
            return None
        return Challenge(marks=tuple(mark for mark, _ in found))

    return (
        # `thème lune` and `thèmes lune et épée` are marks, on a line of their own under `note X :`.
        Verb(
            "thèmes",
            r"(?:les )?themes(?: du bal)?(?: sont| seront|(?= :| \w+ ,))|theme(?= : \w+ (?:,|et) )",
            read=lambda command, _: read_themes(command.argument),
        ),
        Verb("couple", r"(?:(?:former|fixer) (?:le |un )?)?couple(?! d honneur)", read=_read_pair),
        Verb(
            "passe supplémentaire",
            r"(?:(?:ajouter|j ajoute|j accorde) )?(?:une )?"
            r"(?:passe (?:supplementaire|de plus)|(?:seconde|deuxieme) passe)",
            Takes.NOTHING,
        ),
        Verb(
            "encourager",
            r"encourager|encouragez|(?:j )?encourage|encouragements?(?: a| pour)?",
            read=_read_addressee,
        ),
        Verb(
            "rappel",
            r"(?:rappeler|(?:je )?rappelle|rappel)(?: a l ordre)?(?: a| pour| de| d)?",
            read=_read_addressee,
        ),
        Verb("défi", r"(?:(?:je )?lancer? (?:un|le) )?(?:nouveau )?defis?", read=read_challenge),
        Verb("départage", r"departager|(?:je )?departage", read=_read_addressee),
        VALIDATE,
        replace(NOTE, read=read_note),
    )
