"""The Jinja environment in which every value is made inert, unless a template produced it."""

from collections.abc import Callable, Iterator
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
from service.writing import french
from service.writing.text_board import text_board, text_legend

BUILT_IN = Path(templates.__file__).parent / "forum"


class BBCode(str):
    """Markup of our own. Any operation on it gives a plain `str`, which is made inert again."""


class Typography(Extension):
    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_text = token.type == "data"
            yield Token(token.lineno, token.type, french.typeset(token.value)) if is_text else token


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
        listed=french.listed,
        in_turn=french.in_turn,
        after=after,
        upper_first=french.upper_first,
        counted=french.counted,
        spelt=french.spelt,
        figure=french.figure,
        signed=french.signed,
        duration=french.duration,
        text_board=text_board,
        text_legend=text_legend,
        day=partial(french.day, zone=ZoneInfo(zone)),
        moment=partial(french.moment, zone=ZoneInfo(zone)),
    )
    return jinja


def _finalize(value: object) -> str:
    return value if isinstance(value, BBCode) else inert(str(value))
