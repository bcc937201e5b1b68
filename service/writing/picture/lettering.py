"""The fonts, and fitting any text into a given width."""

import unicodedata
from functools import cache
from importlib.resources import files
from io import BytesIO

from PIL import ImageFont

from service.writing.terminal import printable

Font = ImageFont.FreeTypeFont
# Noto Sans, Noto Sans Bold and Noto Sans Symbols 2.
REGULAR, BOLD, SYMBOLS = "regular.ttf", "bold.ttf", "symbols.ttf"
_MOST_LINES = 3
_MOST_CHARACTERS = 300


@cache
def font(face: str, size: int) -> Font:
    return Font(BytesIO(_file(face)), size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _file(face: str) -> bytes:
    return (files("heraut_data") / face).read_bytes()


def legible(text: str) -> str:
    """On one line, with ornate letters made plain, since the font has none."""
    plain = unicodedata.normalize("NFKC", text[:_MOST_CHARACTERS])
    return printable(" ".join(plain.split()))


def length(text: str, face: Font) -> float:
    """Without kerning, which is slow to measure and only ever saves a pixel or two."""
    return sum(_advance(character, face) for character in text)


@cache
def _advance(character: str, face: Font) -> float:
    return face.getlength(character)


def wrapped(text: str, face: Font, width: float) -> list[str]:
    """Broken between words where it can be, and cut short if it needs too many lines."""
    lines, line = list[str](), ""
    for character in text:
        line += character
        if length(line, face) > width:
            head, space, tail = line.rpartition(" ")
            lines.append(head if space else line[:-1])
            line = tail if space else character
    lines += [line] if line or not lines else []
    if len(lines) > _MOST_LINES:
        return [*lines[: _MOST_LINES - 1], lines[_MOST_LINES - 1][:-2] + "…"]
    return lines
