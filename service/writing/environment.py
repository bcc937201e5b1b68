"""The Jinja environment in which every value is made inert, unless a template produced it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from zoneinfo import ZoneInfo

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateNotFound
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

import templates
from parsers.errors import Invalid, located
from parsers.french.names import after
from service.forums.dialect import inert
from service.validation import read_text
from service.writing.text_board import text_board, text_legend

# The grammar and typography that templates leave to filters.

NO_BREAK = "\u00a0"
_SMALL_NUMBERS = "un deux trois quatre cinq six sept huit neuf dix".split()
_DAYS = "lundi mardi mercredi jeudi vendredi samedi dimanche".split()
_MONTHS = (
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre".split()
)


def typeset(text: str) -> str:
    """Keep French punctuation from being left alone at the start of a line."""
    return re.sub(r" (?=[:;!?»])|(?<=«) |(?<=n°) ", NO_BREAK, text)


def listed(items: Iterable[object], conjunction: str = "et") -> str:
    *others, last = [str(item) for item in items] or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def in_turn(phrasings: Sequence[str], turn: int) -> str:
    """Two lists on one `turn` give every pairing, if their lengths share no factor."""
    return phrasings[turn % len(phrasings)]


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: float, singular: str, plural: str | None = None) -> str:
    noun = singular if abs(number) < 2 else plural or f"{singular}s"
    return f"{figure(number)}{NO_BREAK}{noun}"


def spelt(number: int, singular: str, plural: str | None = None, *, feminine: bool = False) -> str:
    """`counted`, for prose, where a small number is written out."""
    if not 1 <= number <= len(_SMALL_NUMBERS):
        return counted(number, singular, plural)
    word = "une" if feminine and number == 1 else _SMALL_NUMBERS[number - 1]
    return f"{word} {singular if number == 1 else plural or singular + 's'}"


def figure(number: float) -> str:
    return f"{number:g}".replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else figure(number)


def tabled(table: Mapping[str, int], written: Callable[[int], str] = figure) -> str:
    return ", ".join(f"{name} {written(value)}" for name, value in table.items())


def moment(iso: str, zone: ZoneInfo, *, seconds: bool = True) -> str:
    """`vendredi 1er janvier à 21 h 05`"""
    local = datetime.fromisoformat(iso).astimezone(zone)
    local = local if seconds else local.replace(second=0)
    hour = [str(local.hour), "h"]
    if local.minute or local.second:
        hour.append(f"{local.minute:02}")
    if local.second:
        hour += ["min", f"{local.second:02}", "s"]
    return f"{day(iso, zone)} à {NO_BREAK.join(hour)}"


def day(iso: str, zone: ZoneInfo) -> str:
    local = datetime.fromisoformat(iso).astimezone(zone)
    number = "1er" if local.day == 1 else local.day
    return f"{_DAYS[local.weekday()]} {number} {_MONTHS[local.month - 1]}"


def duration(seconds: float) -> str:
    parts, left = [], int(seconds)
    for unit, size in (("jour", 86400), ("heure", 3600), ("minute", 60), ("seconde", 1)):
        number, left = divmod(left, size)
        if number:
            parts.append(counted(number, unit))
    return listed(parts)


# The Jinja environment in which every value is made inert, unless a template produced it.

BUILT_IN = Path(templates.__file__).parent / "forum"


class BBCode(str):
    """Markup of our own. Any operation on it gives a plain `str`, which is made inert again."""


class Typography(Extension):
    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_text = token.type == "data"
            yield Token(token.lineno, token.type, typeset(token.value)) if is_text else token


class _Loader(BaseLoader):
    """Jinja's own takes nothing but UTF-8."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        path = self._folder / template
        if (saved := _saved_at(path)) is None:
            raise TemplateNotFound(template)
        try:
            source = read_text(path)
        except Invalid as error:
            raise located(str(path), error) from None
        return source, str(path), lambda: _saved_at(path) == saved


def _saved_at(path: Path) -> float | None:
    return path.stat().st_mtime if path.is_file() else None


@cache
def environment(zone: str, folder: Path) -> Environment:
    jinja = Environment(
        loader=_Loader(folder),
        undefined=StrictUndefined,
        finalize=_finalize,
        extensions=[Typography],
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=folder != BUILT_IN,
    )
    jinja.filters.update(
        listed=listed,
        in_turn=in_turn,
        after=after,
        upper_first=upper_first,
        counted=counted,
        spelt=spelt,
        figure=figure,
        signed=signed,
        tabled=tabled,
        tabled_signed=partial(tabled, written=signed),
        duration=duration,
        text_board=text_board,
        text_legend=text_legend,
        day=partial(day, zone=ZoneInfo(zone)),
        moment=partial(moment, zone=ZoneInfo(zone)),
    )
    return jinja


def _finalize(value: object) -> str:
    return value if isinstance(value, BBCode) else inert(str(value))
