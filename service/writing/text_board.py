"""A board in plain ASCII, which any forum's code block keeps aligned."""

from collections.abc import Mapping
from typing import Any

from service.rules.boards import Board


def text_board(data: Mapping[str, Any]) -> str:
    board = Board.model_validate(data)
    signs = dict.fromkeys(board.blocked, "#") | dict.fromkeys(board.bodies, "+")
    signs |= {token.cell: token.text for token in board.tokens}

    def sign(x: int, y: int) -> str:
        return signs.get((x, y), "." if board.columns else str(y * board.width + x + 1))

    rows = [[sign(x, y) for x in range(board.width)] for y in range(board.height)]
    if board.columns:
        rows = [["", *board.columns], *([n, *row] for n, row in zip(board.rows, rows, strict=True))]
    size = max(len(cell) for row in rows for cell in row)
    return "\n".join(" ".join(cell.rjust(size) for cell in row) for row in rows)
