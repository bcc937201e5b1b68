"""The coups and parades of an order: which zone and which style belongs to which."""

from dataclasses import dataclass, field, replace

from parsers.moves.escrime.lexemes import ORDINALS, Sort, prose_in
from parsers.moves.escrime.terms import NO_ZONE, ZONE, Style, Zone, style_at, zone_in
from parsers.moves.french.numbers import NUMBER, number_in
from parsers.moves.french.text import Span, phrase

MOST_COUPS = 20
_NUMBER = phrase(NUMBER)
_NO_ZONE = phrase(NO_ZONE)
_BRACKETS = phrase(r"\( (?:[^()]|\([^()]*\))*\)")
_AIMED = phrase(rf"(?:(?:a|au|aux|sur|vers|dans|le|l|son) ){{0,2}}{ZONE}")


class Unclear(Exception):
    """Words of an order that cannot be read in one way only."""

    def __init__(self, reason: str, words: Span) -> None:
        super().__init__(reason)
        self.reason = reason
        self.written = words.written[:80]


@dataclass(frozen=True)
class StyleMove:
    """`style` is None for a parade circulaire that does not say which."""

    style: Style | None
    zone: Zone | None = None
    points: float | None = None


@dataclass
class CoupMove:
    number: int | None = None
    zone: Zone | None = None
    styles: list[StyleMove] = field(default_factory=list)
    # `Attaque 2` needs a zone; `Coup 2` does not.
    must_strike: bool = False


@dataclass
class _Heading:
    """`Parades :`, `Attaque 2`, `deux attaques`, and what has come under it."""

    words: Span
    parries: bool = False
    count: int | None = None
    zones: int = 0
    # Its zones are on the lines below, or numbered.
    is_list: bool = False


class Coups:
    """Takes the lexemes of an order in turn. `linked` says that no prose lies before one."""

    def __init__(self) -> None:
        self.coups: list[CoupMove] = []
        self.parades: list[Zone] = []
        # Where the brackets of the current coup end.
        self.brackets_end = 0
        self._heading: _Heading | None = None
        self._coup: CoupMove | None = None
        self._unanswered: list[_Heading] = []
        self._styles_go_below = False

    def open_coup(self, words: Span, *, must_strike: bool) -> None:
        self.interrupt()
        self._heading = _Heading(words)
        self._add(CoupMove(_count_in(words), must_strike=must_strike), words)
        self._enter_brackets(words)

    def open_item(self, words: Span) -> None:
        heading = self._heading
        if heading and heading.parries and (heading.is_list or not heading.zones):
            heading.is_list = True
        else:
            self.open_coup(words, must_strike=False)

    def open_list(self, sort: Sort, words: Span) -> None:
        coup = self._coup
        if sort is Sort.STRIKE and coup and coup.number and coup.zone is None:
            return  # `Coup 1 : j'attaque le torse`
        self.interrupt()
        self._heading = _Heading(words, sort is Sort.PARADE, _count_in(words))

    def interrupt(self) -> None:
        heading, self._heading, self._coup = self._heading, None, None
        if heading is None:
            return
        if not heading.zones:
            self._unanswered.append(heading)
        elif heading.count and heading.count > 1 and heading.count != heading.zones:
            if heading.parries or heading.zones > 1:
                raise Unclear("count_differs", heading.words.onwards)
            self._repeat(heading.count, heading.words)

    def close(self) -> None:
        """A heading with nothing under it may be prose, or announce what comes later."""
        self.interrupt()
        for heading in self._unanswered:
            found = len(self.parades if heading.parries else [c for c in self.coups if c.zone])
            is_terse = not prose_in(heading.words.sentence) and not heading.words.after.find(
                _NUMBER
            )
            if heading.count and heading.count > 1 and found and heading.words.words[-1][-1] == "s":
                if found != heading.count:
                    raise Unclear("count_differs", heading.words)
            elif not found and is_terse and (heading.parries or not self.coups):
                raise Unclear("zone_missing", heading.words)

    def expects_zone(self, words: Span, *, linked: bool) -> bool:
        heading = self._heading
        if heading is None:
            return False
        begins_here = heading.words.start >= words.before.start
        if not heading.zones:
            heading.is_list = heading.is_list or (linked and not begins_here)
            return linked or begins_here
        return linked and (heading.is_list or not _opens_its_line(words, heading.words))

    def take_zone(self, words: Span) -> None:
        heading, coup, zone = self._heading, self._coup, zone_in(words)
        if heading is None or zone is None:
            raise Unclear("unknown_zone", words)
        times = _count_in(words) or 1
        heading.zones += times
        if heading.parries:
            self.parades += [zone] * min(times, 2)
            return
        if coup and coup.zone is None:
            coup.zone = zone
        elif coup and (coup.number or words.start < self.brackets_end):
            raise Unclear("two_zones", Span(words.text, heading.words.start, words.end))
        else:
            self._add(CoupMove(zone=zone), words)
        self._repeat(times, words)
        self._enter_brackets(words)

    def take_style(self, words: Span) -> None:
        if unknown := words.find(_NO_ZONE):
            raise Unclear("unknown_zone", unknown)
        number = words.find(_NUMBER)
        style = Style.ESQUIVE if "esquive" in words.words else style_at(words)
        move = StyleMove(style, zone_in(words), number_in(number.words) if number else None)
        coup, heading = self._coup, self._heading
        is_aimed = move.zone is None and words.after.opening(_AIMED)
        if is_aimed and words.start >= self.brackets_end and (coup is None or coup.zone):
            # `une fente au ventre` is an attack by itself.
            if heading is None or heading.parries or (coup and coup.number):
                self.interrupt()
            self._heading = self._heading or _Heading(words)
            self._heading.is_list = True
            coup = self._add(CoupMove(must_strike=True), words)
        elif coup is None and heading and not heading.parries and not heading.zones:
            coup = self._add(CoupMove(must_strike=True), words)
        elif coup is None or heading is None or self._floats(words, heading):
            if len(self.coups) != 1:
                raise Unclear("style_without_coup", words)
            coup = self.coups[0]
        coup.styles.append(move)

    def _floats(self, style: Span, heading: _Heading) -> bool:
        """On a line of its own below several coups, it might be meant for any of them."""
        if heading.is_list or not _opens_its_line(style, heading.words):
            return False
        is_bracketed = style.start < self.brackets_end
        self._styles_go_below = self._styles_go_below or len(self.coups) == 1
        return not (is_bracketed or self._styles_go_below or not heading.zones)

    def _add(self, coup: CoupMove, words: Span) -> CoupMove:
        if len(self.coups) >= MOST_COUPS:
            raise Unclear("too_many_coups", words)
        self.coups.append(coup)
        self._coup = coup
        return coup

    def _repeat(self, times: int, words: Span) -> None:
        """`deux attaques au torse`: which of them would a style be for?"""
        coup = self.coups[-1]
        if times > 1 and (coup.styles or coup.number):
            raise Unclear("count_differs", words.onwards)
        for _ in range(times - 1):
            self._add(replace(coup, styles=[]), words)
            self._coup = None

    def _enter_brackets(self, words: Span) -> None:
        brackets = words.following.opening(_BRACKETS)
        if brackets is None:
            return
        self.brackets_end = brackets.end
        if prose := prose_in(brackets):
            raise Unclear("unknown_style", Span(words.text, prose[0], prose[-1] + 1))


def _count_in(words: Span) -> int | None:
    numbers = (int(w[:6]) if w.isdecimal() else ORDINALS.get(w) for w in words.words)
    return next((number for number in numbers if number is not None), None)


def _opens_its_line(words: Span, heading: Span) -> bool:
    """Whether a line break lies between the two."""
    tokens = words.text.tokens
    return any(tokens[i].opens_line for i in range(words.start, heading.end - 1, -1)[:200])
