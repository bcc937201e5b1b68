"""What follows `note Aliénor :`, as in `thème lune, rime étendue, faute -1, phrase 3`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from parsers.moves.bal.figures import Declared
from parsers.moves.bal.ornaments import opening_ornaments
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.narration import Context
from parsers.moves.french.numbers import NUMBER, number_in
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.rp import theme_pattern

NOTHING = "rien"
NO_THEME = "hors sujet"
BOTH_THEMES = "deux thèmes"
_BOTH_THEMES_POINTS = 2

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
_ITEM_END = phrase(r"[,;.]")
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


class MarkReader:
    """`points` has every mark by its wording. `rime +1` is read, but not `rime +2`."""

    def __init__(self, points: Mapping[str, int | None], themes: Sequence[str] = ()) -> None:
        self._points = {**points, BOTH_THEMES: _BOTH_THEMES_POINTS}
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
        self._vocabulary = Vocabulary(*sorted(keywords), "theme themes", others="rimes fautes")

    def note(self, body: str, context: Context) -> Marking:
        marking = Marking()
        written = Text.of(body[:_LONGEST_NOTE])
        mended = written.mended(self._vocabulary)
        position = 0
        while position < len(written.words):
            item = _item_at(written, position)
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


def attempted(unknown: str) -> str:
    """What an unreadable mark was meant to be: a `theme`, a `faute`, or some `other`."""
    words = Text.of(unknown)
    return "theme" if words.find(_A_THEME) else "faute" if words.find(_A_FAULT) else "other"


def _longest(span: Span, patterns: Mapping[str, re.Pattern[str]]) -> tuple[str, Span] | None:
    found = [(name, words) for name, p in patterns.items() if (words := span.opening(p))]
    return max(found, key=lambda pair: pair[1].end, default=None)


def _item_at(text: Text, start: int) -> Span:
    first = Span(text, start, start + 1)
    return Span(
        text, start, first.end if first.opening(_ITEM_END) else first.after.until(_ITEM_END).end
    )


def _take_ornaments(item: Span, marking: Marking, context: Context) -> int | None:
    found = opening_ornaments(item, context)
    if found is None:
        return None
    marking.ornaments += found.ornaments
    return found.span.end


def _pass_over(item: Span, marking: Marking) -> int:
    if between := item.opening(_BETWEEN):
        return between.end
    marking.unknown.append(item.written)
    return item.end
