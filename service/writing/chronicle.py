"""A chronicle as one HTML file, which asks the network for nothing."""

import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from PIL import Image

import templates
from service.forums.addresses import forum_root
from service.rules.core.boards import Board
from service.writing import environment
from service.writing.bracket import drawn
from service.writing.html import as_html
from service.writing.picture import png_of
from service.writing.renderer import formatted

# The board in letters, its legend and the link to its picture: the picture takes their place.
_TEXT_BOARD = re.compile(
    r"\s*\[code\](?!.*\[code\]).*?\[/code\](?:\n\[(?:size=85|url=)[^\n]*)*", re.S
)


@dataclass(frozen=True)
class Picture:
    """One that was only linked to is not fetched, and has nothing but its `address`."""

    media_type: str = ""
    content: bytes = b""
    address: str = ""

    @property
    def source(self) -> str:
        return f"data:{self.media_type};base64,{b64encode(self.content).decode()}"


@dataclass(frozen=True)
class Entry:
    author: str
    time: datetime
    text: str
    pictures: list[Picture]
    is_backstage: bool
    is_heralds: bool = False
    board: Board | None = None


@dataclass(frozen=True)
class Chapter:
    title: str
    kind: str
    speech: str
    arbiters: list[str]
    opened_at: datetime
    finished_at: datetime | None
    entries: list[Entry]
    honours: dict[str, list[str]]
    bracket: list[dict[str, Any]]
    score: str
    scores: dict[str, int]


def page(chapters: Sequence[Chapter], zone: str, forum: str) -> str:
    local, root = ZoneInfo(zone), forum_root(forum)

    def words(entry: Entry) -> Markup:
        text = _TEXT_BOARD.sub("", entry.text) if entry.board else entry.text
        return as_html(environment.typeset(text.strip()), root if entry.is_heralds else ())

    jinja = Environment(
        loader=FileSystemLoader(Path(templates.__file__).with_name("chronicle")),
        autoescape=True,
        undefined=StrictUndefined,
        extensions=[environment.Typography],
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters.update(
        words=words,
        speech=lambda speech: as_html(formatted(speech), ("http://", "https://")),
        picture=_picture,
        drawn=drawn,
        figure=environment.figure,
        listed=environment.listed,
        day=lambda time: f"{environment.day(str(time), local)} {time.astimezone(local).year}",
        moment=lambda time: environment.moment(str(time), local, seconds=False),
    )
    return jinja.get_template("page.html").render(chapters=chapters)


def _picture(board: Board) -> Picture:
    """In few colours, since a long game shows dozens."""
    file = BytesIO()
    Image.open(BytesIO(png_of(board))).convert("RGB").quantize(64).save(file, "PNG", optimize=True)
    return Picture("image/png", file.getvalue())
