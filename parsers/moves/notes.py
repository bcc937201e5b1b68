"""The arbiter's note: whom it is for, and numeric marks such as `poésie 4, humour : 2/5`."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace

from parsers.french.names import Named, Names
from parsers.french.numbers import NUMBER, number_in
from parsers.french.spelling import Keywords
from parsers.french.text import Span, Text, in_character, phrase
from parsers.moves.commands import NOTE, POLITENESS, Command, Takes, Verb, read_approval
from parsers.moves.reading import Context

VALIDATE = Verb(
    "valider", r"(?:valider|(?:je )?valide)(?: les? (?:notes|decompte))?", Takes.NOTHING
)

_TO_ORDER = re.compile(r"(?<!\s)\s+[àa] l['’]ordre\b", re.IGNORECASE)
_IN_FAVOUR = re.compile(
    r"^(?:pour |à |en faveur d(?:e |['’])|(?:l['’])?(?:or|argent) ?(?:[àa:]|pour) )"
)
_HIS_TEXT = re.compile(
    r"^(?:du |de )?(?:l[ea] |l['’])?(?:stand|[ée]choppe|rp|tirade|r[ée]plique) d(?:e |['’])",
    re.IGNORECASE,
)

# Several times what every mark at once would take.
_LONGEST_NOTE = 2000
_VALUE = rf"(?P<value>une?(?! \w)|{NUMBER}|une?)"
# In `imitation 4 en poésie`, the number is the next mark's.
_OWN_POINTS = r"(?P<value>[+-]?\d+)(?! en| pour)"
_ARTICLE = r"(?:(?:le|la|l|les|une?) )?"
_TO_VALUE = r"(?:(?:[:=()…-]|a|de|vaut) )*"
_DENIAL = r"(?:pas (?:de|d)|sans|aucune?)"
_BETWEEN = phrase(rf"[^\w\s]|et|plus|avec|mais|puis|merci bien|{POLITENESS}")


def read_addressee(command: Command, players: Names) -> tuple[Named, str]:
    """`X : the rest`, with or without its colon."""
    target, body = command.target_and_body()
    target = _TO_ORDER.sub("", _HIS_TEXT.sub("", _IN_FAVOUR.sub("", target)))
    named = players.named(target)
    if named.keys:
        return named, body
    text = Text.of(command.argument)
    opening = players.opening(text.whole)
    if not opening.keys or (body and ":" in command.argument.split("\n")[0]):
        return named, body
    last = text.tokens[len(Text.of(opening.written).words) - 1]
    return opening, text.source[last.end :].lstrip(" ,-–—")


@dataclass
class Scores:
    """A note as written, repeats included. A mark that is named without a number has None."""

    given: list[tuple[str, float | None]] = field(default_factory=list)
    denied: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ScoredNote:
    """With `ok`, `scores` amend the marks that he was shown, and `exceptions` follow `sauf`."""

    named: Named
    scores: Scores
    exceptions: Scores | None


class ScoreReader:
    """`marks` gives each mark's name a pattern of the folded words that stand for it.

    `flags` take no number but their own points. The others may be written `out_of` their best.
    """

    def __init__(
        self,
        marks: Mapping[str, str],
        flags: Container[str] = (),
        out_of: Mapping[str, int] | None = None,
    ) -> None:
        self._forms: list[tuple[str, re.Pattern[str]]] = []
        for name, words in marks.items():
            mark = rf"{_ARTICLE}(?:{words})"
            best = (out_of or {}).get(name, 5)
            most = {5: "5|cinq", 10: "10|dix"}.get(best, best)
            value = rf"{_VALUE}(?: (?:/|sur) (?:{most}))?(?: points?| pts?)?"
            forms = [
                rf"(?P<denied>{_DENIAL} {mark}|{mark} {_TO_VALUE}(?:non|aucune?))",
                rf"{mark} {_TO_VALUE}{_OWN_POINTS if name in flags else value}",
                rf"{value} (?:(?:en|de|d|pour|a) )?{mark}",
                rf"{mark}(?: {_TO_VALUE}oui)?",
            ]
            self._forms += [(name, phrase(form)) for form in forms]
        self._any_mark = phrase("|".join(marks.values()))
        keywords = {word for name in marks for word in Text.of(name).words}
        self._vocabulary = Keywords([word] for word in sorted(keywords))

    @property
    def verb(self) -> Verb:
        return replace(NOTE, read=self._note)

    def _note(self, command: Command, context: Context) -> ScoredNote:
        named, written = read_addressee(command, context.players)
        if approval := read_approval(written):
            return ScoredNote(named, self.read(approval.added), self.read(approval.removed))
        return ScoredNote(named, self.read(written), None)

    def read(self, note: str) -> Scores:
        """An out-of-character remark that names no mark is no part of the note."""
        whole = self._read(note)
        if not whole.unknown or len(note) > _LONGEST_NOTE:
            return whole
        bare = in_character(note)
        return self._read(bare) if self._marks_named(bare) == self._marks_named(note) else whole

    def _marks_named(self, note: str) -> int:
        text = Text.of(note).mended(self._vocabulary)
        return sum(1 for _ in text.find_all(self._any_mark))

    def _read(self, note: str) -> Scores:
        scores = Scores()
        rest = Text.of(note[:_LONGEST_NOTE]).mended(self._vocabulary).whole
        while rest.words:
            rest = rest.since(self._take(rest, scores) or _pass_over(rest, scores))
        if len(note) > _LONGEST_NOTE:
            scores.unknown.append("…")
        return scores

    def _take(self, rest: Span, scores: Scores) -> int | None:
        """Add the mark with which `rest` opens, and tell where it ends."""
        for name, form in self._forms:
            found = rest.opening(form)
            if found is None:
                continue
            value = found.group("value")
            if "denied" in form.groupindex:
                scores.denied.append(name)
            else:
                scores.given.append((name, number_in(value.words) if value else None))
            return found.end
        return None


def _pass_over(rest: Span, scores: Scores) -> int:
    if between := rest.opening(_BETWEEN):
        return between.end
    item = rest.item
    scores.unknown.append(item.written)
    return item.end
