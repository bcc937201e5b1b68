"""The legend under the board, in as many columns as its lines allow."""

import math
from typing import NamedTuple

from PIL import Image, ImageDraw

from service.rules.core.boards import Board, Key
from service.writing.picture import signs
from service.writing.picture.lettering import BOLD, REGULAR, font, legible, length, wrapped
from service.writing.text_board import BLOCKED, BODY, keys_of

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
            pen.text((x + _SIGN + _GAP, y + _SIGN / 2 + rank * _LINE), line, signs.INK, face, "lm")
    return image


def _entries(board: Board, paper: str) -> list[_Entry]:
    keys = keys_of(board)
    if board.chequered:  # the pieces are drawn, so their letters need no explaining
        keys = [key for key in keys if key.side is not None or not key.text.isalpha()]
    entries = [_entry(board, key) for key in keys]
    if board.moves:
        arrow = Image.new("RGBA", (_SIGN, _SIGN), paper)
        signs.draw_arrow(arrow, (1, _SIGN / 2), (_SIGN - 1, _SIGN / 2), 4, MOVE)
        entries.append(_Entry(arrow, "dernier mouvement"))
    if board.losses:
        entries.append(_Entry(signs.loss(_SIGN), "prise" if board.chequered else "perte"))
    return entries


def _entry(board: Board, key: Key) -> _Entry:
    label = legible(key.label)
    if key.side is not None:
        text = "" if board.chequered else key.text
        return _Entry(signs.counter(text, key.side, _SIGN, chequered=board.chequered), label)
    if key.text in (BLOCKED, BODY):
        return _Entry((signs.wall if key.text == BLOCKED else signs.grave)(_SIGN), label)
    if len(key.text) > 2:
        return _Entry(None, legible(f"{key.text} : {key.label}"))
    sign = Image.new("RGBA", (_SIGN, _SIGN))
    middle = (_SIGN / 2, _SIGN / 2)
    ImageDraw.Draw(sign).text(middle, legible(key.text), signs.INK, font(BOLD, _TEXT), "mm")
    return _Entry(sign, label)
