"""What stands on a cell. Each sign is drawn large, then reduced, which smooths its edges."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from service.writing.picture.lettering import BOLD, SYMBOLS, font, legible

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
