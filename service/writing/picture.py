"""A board as a picture: its cells, what stands on them, and its legend."""

import math
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import product
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from service.rules.core.boards import Board, Cell, Key, Token
from service.writing.terminal import printable
from service.writing.text_board import BLOCKED, BODY, keys_of, number_of

# The fonts, and fitting any text into a given width.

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


# What stands on a cell. Each sign is drawn large, then reduced, which smooths its edges.

Point = tuple[float, float]
INK, WHITE, BLOOD = "#2b2118", "#fffdf7", "#a3141c"
_STONE, _JOINT, _BONE = "#6b675e", "#959084", "#5c5347"
_FINE = 3
# Dark and light in turn. With five shapes, no two of 60 sides have the same shape and colour.
_COLOURS = (
    "#1f4788", "#f4c542", "#8e1f2f", "#a9dcf0", "#1d5c3f", "#fffdf7",
    "#5a2d82", "#f5a873", "#26262b", "#b9e08f", "#74451c", "#f3b9d3",
)  # fmt: skip
_WHITE_PIECES, _BLACK_PIECES = "♔♕♖♗♘♙", "♚♛♜♝♞♟"
_HOLLOW = str.maketrans(_BLACK_PIECES, _WHITE_PIECES)
_SOLID = str.maketrans(_WHITE_PIECES, _BLACK_PIECES)


def _polygon(corners: int, radius: float, turn: float = 0) -> list[Point]:
    angles = (math.tau * (corner + turn) / corners for corner in range(corners))
    return [(0.5 + radius * math.cos(a), 0.5 + radius * math.sin(a)) for a in angles]


_SHIELD = [(0.1, 0.1), (0.9, 0.1), (0.9, 0.58), (0.77, 0.8), (0.5, 0.97), (0.23, 0.8), (0.1, 0.58)]
_BANNER = [(0.1, 0.08), (0.9, 0.08), (0.9, 0.95), (0.5, 0.78), (0.1, 0.95)]
_SHAPES = (_polygon(48, 0.45), _polygon(4, 0.56, 0.5), _SHIELD, _polygon(6, 0.49), _BANNER)


class _Sketch:
    """A square of `size` pixels, drawn on with coordinates from 0 to 1."""

    def __init__(self, size: int) -> None:
        self.side = size * _FINE
        self._image = Image.new("RGBA", (self.side, self.side))
        self.pen = ImageDraw.Draw(self._image)

    def shape(self, points: list[Point], fill: str) -> None:
        self.pen.polygon(self._scaled(points), fill)
        self.line([*points, *points[:2]], INK, 0.035)

    def line(self, points: list[Point], colour: str, width: float) -> None:
        self.pen.line(self._scaled(points), colour, round(width * self.side), joint="curve")

    def done(self) -> Image.Image:
        return self._image.reduce(_FINE)

    def _scaled(self, points: list[Point]) -> list[Point]:
        return [(x * self.side, y * self.side) for x, y in points]


@lru_cache(maxsize=256)
def counter(text: str, side: int, size: int, *, chequered: bool = False) -> Image.Image:
    sketch, text = _Sketch(size), legible(text)
    if chequered:
        shape, fill, is_dark = _SHAPES[0], INK if side else WHITE, bool(side)
    else:
        shape, fill = _SHAPES[side % len(_SHAPES)], _COLOURS[side % len(_COLOURS)]
        is_dark = side % 2 == 0
    sketch.shape(shape, fill)
    face = font(BOLD, round(sketch.side * 0.5))
    if face.getlength(text) > sketch.side * 0.7:
        face = font(BOLD, round(sketch.side * 0.38))
    middle = (sketch.side / 2, sketch.side * 0.47)
    sketch.pen.text(middle, text, WHITE if is_dark else INK, face, "mm")
    return sketch.done()


@lru_cache(maxsize=64)
def piece(symbol: str, side: int, size: int) -> Image.Image:
    """The side decides between white and black, whichever form of the symbol is given."""
    sketch = _Sketch(size)
    face, solid = font(SYMBOLS, round(sketch.side * 0.98)), symbol.translate(_SOLID)
    foot, rim = (sketch.side / 2, sketch.side * 0.86), max(sketch.side // 45, 1)
    sketch.pen.text(foot, solid, WHITE, face, "ms", stroke_width=rim)
    sketch.pen.text(foot, solid if side else symbol.translate(_HOLLOW), INK, face, "ms")
    return sketch.done()


@lru_cache(maxsize=8)
def wall(size: int) -> Image.Image:
    sketch = _Sketch(size)
    sketch.pen.rectangle((0, 0, sketch.side, sketch.side), _STONE)
    for start in (0.25, 0.75, 1.25, 1.75):
        sketch.line([(start + 0.1, -0.1), (start - 1.1, 1.1)], _JOINT, 0.05)
    return sketch.done()


@lru_cache(maxsize=8)
def grave(size: int) -> Image.Image:
    sketch = _Sketch(size)
    sketch.line([(0.5, 0.18), (0.5, 0.84)], _BONE, 0.12)
    sketch.line([(0.28, 0.4), (0.72, 0.4)], _BONE, 0.12)
    return sketch.done()


@lru_cache(maxsize=8)
def loss(size: int) -> Image.Image:
    """A frame and a corner cross, which leave in sight whatever holds the cell now."""
    sketch = _Sketch(size)
    sketch.pen.rectangle((0, 0, sketch.side - 1, sketch.side - 1), None, BLOOD, sketch.side // 14)
    sketch.pen.rectangle((sketch.side * 0.66, 0, sketch.side, sketch.side * 0.34), BLOOD)
    sketch.line([(0.73, 0.07), (0.93, 0.27)], WHITE, 0.05)
    sketch.line([(0.73, 0.27), (0.93, 0.07)], WHITE, 0.05)
    return sketch.done()


def draw_arrow(image: Image.Image, start: Point, end: Point, width: float, colour: str) -> None:
    """From `start` to the very tip, in pixels."""
    tail, tip = complex(*start), complex(*end)
    step = (tip - tail) / abs(tip - tail) * width
    neck = tip - 2.8 * step
    edge = [(tail, 0.5j), (neck, 0.5j), (neck, 1.6j)]
    points = [*(p + k * step for p, k in edge), tip, *(p - k * step for p, k in reversed(edge))]
    xs, ys = [p.real for p in points], [p.imag for p in points]
    left, top = int(min(xs)), int(min(ys))
    mask = Image.new("L", (int(max(xs) - left + 2) * _FINE, int(max(ys) - top + 2) * _FINE))
    outline = [((x - left) * _FINE, (y - top) * _FINE) for x, y in zip(xs, ys, strict=True)]
    ImageDraw.Draw(mask).polygon(outline, 215)
    image.paste(colour, (left, top), mask.reduce(_FINE))


# The legend under the board, in as many columns as its lines allow.

MOVE = "#17406f"
_SIGN, _GAP, _TEXT, _LINE = 26, 7, 15, 19
_MOST_COLUMNS = 4


class _Entry(NamedTuple):
    sign: Image.Image | None
    label: str


def draw_legend(board: Board, width: int, paper: str) -> Image.Image:
    face, entries = font(REGULAR, _TEXT), _entries(board, paper)
    if not entries:
        return Image.new("RGB", (width, 0))
    # One long name is wrapped, and does not take the columns from the others.
    usual = sorted(length(entry.label, face) for entry in entries)[len(entries) * 4 // 5]
    columns = max(1, min(_MOST_COLUMNS, int(width // (usual + _SIGN + 3 * _GAP))))
    step, depth = width // columns, math.ceil(len(entries) / columns)
    placed, bottom, y = [], 0, 0
    for rank, entry in enumerate(entries):
        y = y if rank % depth else 0
        lines = wrapped(entry.label, face, step - _SIGN - 2 * _GAP)
        placed.append((rank // depth * step, y, entry.sign, lines))
        y += _SIGN + 3 + (len(lines) - 1) * _LINE
        bottom = max(bottom, y)
    image = Image.new("RGB", (width, bottom), paper)
    pen = ImageDraw.Draw(image)
    for x, y, sign, lines in placed:
        if sign:
            image.paste(sign, (x, y), sign)
        for rank, line in enumerate(lines):
            pen.text((x + _SIGN + _GAP, y + _SIGN / 2 + rank * _LINE), line, INK, face, "lm")
    return image


def _entries(board: Board, paper: str) -> list[_Entry]:
    keys = keys_of(board)
    if board.chequered:  # the pieces are drawn, so their letters need no explaining
        keys = [key for key in keys if key.side is not None or not key.text.isalpha()]
    entries = [_entry(board, key) for key in keys]
    if board.moves:
        arrow = Image.new("RGBA", (_SIGN, _SIGN), paper)
        draw_arrow(arrow, (1, _SIGN / 2), (_SIGN - 1, _SIGN / 2), 4, MOVE)
        entries.append(_Entry(arrow, "dernier mouvement"))
    if board.losses:
        entries.append(_Entry(loss(_SIGN), "prise" if board.chequered else "perte"))
    return entries


def _entry(board: Board, key: Key) -> _Entry:
    label = legible(key.label)
    if key.side is not None:
        text = "" if board.chequered else key.text
        return _Entry(counter(text, key.side, _SIGN, chequered=board.chequered), label)
    if key.text in (BLOCKED, BODY):
        return _Entry((wall if key.text == BLOCKED else grave)(_SIGN), label)
    if len(key.text) > 2:
        return _Entry(None, legible(f"{key.text} : {key.label}"))
    sign = Image.new("RGBA", (_SIGN, _SIGN))
    middle = (_SIGN / 2, _SIGN / 2)
    ImageDraw.Draw(sign).text(middle, legible(key.text), INK, font(BOLD, _TEXT), "mm")
    return _Entry(sign, label)


# The whole picture: the cells in their frame, what stands on them, and the legend below.

_PAPER, _FRAME, _GOLD = "#f8f1e0", "#43301f", "#ecd9a6"
_LIGHT, _SHADED, _DARK, _RULE, _FADED = "#f0e2c0", "#e7d6ae", "#b98d5f", "#cbb78c", "#66553c"
_SPAN, _SMALLEST_CELL, _LARGEST_CELL = 640, 32, 68
_NARROWEST, _MARGIN = 440, 16


@lru_cache(maxsize=16)
def png_of(board: Board) -> bytes:
    field = _Field(board).draw()
    width = max(field.width, _NARROWEST)
    legend = draw_legend(board, width - 2 * _MARGIN, _PAPER)
    below = legend.height and legend.height + 2 * _MARGIN
    image = Image.new("RGB", (width, field.height + below), _PAPER)
    image.paste(field, ((width - field.width) // 2, 0))
    image.paste(legend, (_MARGIN, field.height + _MARGIN))
    file = BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()


class _Field:
    def __init__(self, board: Board) -> None:
        self._board = board
        fitting = _SPAN // max(board.width, board.height)
        self._size = size = max(
            _SMALLEST_CELL if board.columns else 52, min(_LARGEST_CELL, fitting)
        )
        self._edge = edge = 28 if board.columns else 12
        extent = (board.width * size + 2 * edge, board.height * size + 2 * edge)
        self._image = Image.new("RGB", extent, _FRAME)
        self._pen = ImageDraw.Draw(self._image)

    def draw(self) -> Image.Image:
        board, size = self._board, self._size
        self._cells()
        self._coordinates()
        for cell in board.blocked:
            self._put(wall(size), cell)
        for cell in board.bodies:
            self._put(grave(size), cell)
        for start, end in board.moves:
            self._arrow(start, end)
        for token in board.tokens:
            self._token(token)
        for cell in board.losses:
            self._put(loss(size), cell)
        if not board.columns:
            self._numbers()
        return self._image

    def _cells(self) -> None:
        board, size = self._board, self._size
        other, rule = (_DARK, None) if board.chequered else (_SHADED, _RULE)
        for x, y in product(range(board.width), range(board.height)):
            left, top = self._at((x, y))
            fill = other if (x + y) % 2 else _LIGHT
            self._pen.rectangle((left, top, left + size, top + size), fill, rule)

    def _coordinates(self) -> None:
        face, near = font(BOLD, 15), self._edge / 2
        for x, name in enumerate(self._board.columns):
            for top in (near, self._image.height - near):
                self._pen.text((self._at((x, 0), 0.5)[0], top), name, _GOLD, face, "mm")
        for y, name in enumerate(self._board.rows):
            for left in (near, self._image.width - near):
                self._pen.text((left, self._at((0, y), 0.5)[1]), name, _GOLD, face, "mm")

    def _numbers(self) -> None:
        board, face = self._board, font(REGULAR, self._size // 4)
        for cell in product(range(board.width), range(board.height)):
            if cell not in board.blocked:
                left, top = self._at(cell, 0.08)
                self._pen.text((left, top), str(number_of(board, cell)), _FADED, face, "lt")

    def _token(self, token: Token) -> None:
        board, size = self._board, self._size
        # On a numbered board it leaves the top of the cell to the number.
        small = size if board.columns else size * 3 // 4
        if token.symbol:
            sign = piece(token.symbol, token.side, small)
        else:
            sign = counter(token.text, token.side, small, chequered=board.chequered)
        left, top = self._at(token.cell)
        self._image.paste(sign, (left + (size - small) // 2, top + size - small), sign)

    def _arrow(self, start: Cell, end: Cell) -> None:
        if start != end:
            tail, goal = complex(*self._at(start, 0.5)), complex(*self._at(end, 0.5))
            # Short of the middle, where the token that moved would hide its head.
            tip = goal - (goal - tail) / abs(goal - tail) * self._size * 0.4
            ends = (tail.real, tail.imag), (tip.real, tip.imag)
            draw_arrow(self._image, *ends, self._size / 10, MOVE)

    def _put(self, sign: Image.Image, cell: Cell) -> None:
        self._image.paste(sign, self._at(cell), sign)

    def _at(self, cell: Cell, inset: float = 0) -> tuple[int, int]:
        x, y = (self._edge + round((rank + inset) * self._size) for rank in cell)
        return x, y
