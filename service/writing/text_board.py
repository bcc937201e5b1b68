"""A board in plain ASCII, which any forum's code block keeps aligned, and its legend."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from service.rules.core.boards import Board, Cell, Key

BLOCKED, BODY = "#", "+"
_EMPTY = "."
# No line starts with a space: some forums trim a code block.
_CORNER = "/"
_PHONE_WIDTH = 44
# phpBB shows about this many lines of a code block, and scrolls the rest.
_LINES_IN_SIGHT = 14


def text_board(data: Mapping[str, Any]) -> str:
    board = Board.model_validate(data)
    signs = dict.fromkeys(board.blocked, BLOCKED) | dict.fromkeys(board.bodies, BODY)
    signs |= {token.cell: token.text for token in board.tokens}

    def sign(cell: Cell) -> str:
        return signs.get(cell, _EMPTY if board.columns else str(number_of(board, cell)))

    rows = [[sign((x, y)) for x in range(board.width)] for y in range(board.height)]
    names = [""] * board.height
    if board.columns:
        rows, names = [list(board.columns), *rows], [_CORNER, *board.rows]
        if len(rows) > _LINES_IN_SIGHT:
            rows, names = [*rows, rows[0]], [*names, _CORNER]
    margin = max(map(len, names))
    widths = _widths(rows, _PHONE_WIDTH - margin)
    return "\n".join(
        f"{name:{margin}} {''.join(map(str.ljust, row, widths))}".strip()
        for name, row in zip(names, rows, strict=True)
    )


def _widths(rows: list[list[str]], room: int) -> list[int]:
    """With too little room, a column keeps its space only where two signs would run together."""
    size, count = max(len(sign) for row in rows for sign in row), len(rows[0])
    is_tight = size > 1 and count * (size + 1) > room
    widths = [size if is_tight else size + 1] * count
    for row in rows:
        for x, (sign, following) in enumerate(pairwise(row)):
            if len(sign) == size and following.isalnum():
                widths[x] = size + 1
    return widths


def text_legend(data: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each key, with the numbers of the `cells` that its tokens hide on a numbered board."""
    board = Board.model_validate(data)
    hidden = dict[str, list[int]]()
    for token in () if board.columns else board.tokens:
        hidden.setdefault(token.text, []).append(number_of(board, token.cell))
    keys = keys_of(board)
    explained = {key.text for key in keys}
    keys += [Key(text=text, label="") for text in hidden if text not in explained]
    return [{**key.model_dump(), "cells": sorted(hidden.get(key.text, ()))} for key in keys]


def keys_of(board: Board) -> list[Key]:
    """The game's legend, and the signs in use that it leaves unexplained."""
    usual = (
        (BLOCKED, "obstacle" if board.columns else "case retirée", board.blocked),
        (BODY, "corps", board.bodies),
    )
    explained = {key.text for key in board.legend}
    more = (Key(text=s, label=label) for s, label, cells in usual if cells and s not in explained)
    return [*board.legend, *more]


def number_of(board: Board, cell: Cell) -> int:
    return cell[1] * board.width + cell[0] + 1
