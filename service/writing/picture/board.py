"""The whole picture: the cells in their frame, what stands on them, and the legend below."""

from functools import lru_cache
from io import BytesIO
from itertools import product

from PIL import Image, ImageDraw

from service.rules.core.boards import Board, Cell, Token
from service.writing.picture import signs
from service.writing.picture.legend import MOVE, draw_legend
from service.writing.picture.lettering import BOLD, REGULAR, font
from service.writing.text_board import number_of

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
            self._put(signs.wall(size), cell)
        for cell in board.bodies:
            self._put(signs.grave(size), cell)
        for start, end in board.moves:
            self._arrow(start, end)
        for token in board.tokens:
            self._token(token)
        for cell in board.losses:
            self._put(signs.loss(size), cell)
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
            sign = signs.piece(token.symbol, token.side, small)
        else:
            sign = signs.counter(token.text, token.side, small, chequered=board.chequered)
        left, top = self._at(token.cell)
        self._image.paste(sign, (left + (size - small) // 2, top + size - small), sign)

    def _arrow(self, start: Cell, end: Cell) -> None:
        if start != end:
            tail, goal = complex(*self._at(start, 0.5)), complex(*self._at(end, 0.5))
            # Short of the middle, where the token that moved would hide its head.
            tip = goal - (goal - tail) / abs(goal - tail) * self._size * 0.4
            ends = (tail.real, tail.imag), (tip.real, tip.imag)
            signs.draw_arrow(self._image, *ends, self._size / 10, MOVE)

    def _put(self, sign: Image.Image, cell: Cell) -> None:
        self._image.paste(sign, self._at(cell), sign)

    def _at(self, cell: Cell, inset: float = 0) -> tuple[int, int]:
        x, y = (self._edge + round((rank + inset) * self._size) for rank in cell)
        return x, y
