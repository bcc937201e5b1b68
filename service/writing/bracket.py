"""Where each part of a tournament's bracket is drawn."""

from dataclasses import dataclass, field
from statistics import mean
from typing import Any

WIDTH, ROW, _GAP, _TOP = 170, 26, 36, 30
_PITCH = 2 * ROW + 14


@dataclass
class Box:
    """A match, a whole series, or a bye. `origins` are the boxes that its fighters come from."""

    names: list[str]
    winner: str | None
    x: int
    y: float = 0
    origins: list["Box"] = field(default_factory=list)

    @property
    def top(self) -> float:
        return self.y - ROW * len(self.names) / 2


@dataclass(frozen=True)
class Drawing:
    boxes: list[Box]
    headings: dict[int, str]
    width: int
    height: float
    box_width: int = WIDTH
    row: int = ROW


def drawn(bracket: list[dict[str, Any]]) -> Drawing:
    columns: list[list[Box]] = []
    for number, played in enumerate(bracket):
        x = number * (WIDTH + _GAP)
        series = {tuple(match["names"]): match["winner"] for match in played["matches"]}
        column = [Box([name], name, x) for name in played["byes"]]
        column += [Box(list(names), winner, x) for names, winner in series.items()]
        for box in column if columns else ():
            box.origins = [earlier for earlier in columns[-1] if earlier.winner in box.names]
        columns.append(column)
    boxes = [box for column in columns for box in column]
    followed = {id(origin) for box in boxes for origin in box.origins}
    rows = 0

    def place(box: Box) -> None:
        nonlocal rows
        for origin in box.origins:
            place(origin)
        rows += not box.origins
        box.y = mean(o.y for o in box.origins) if box.origins else _TOP + (rows - 0.5) * _PITCH

    for last in (box for column in reversed(columns) for box in column if id(box) not in followed):
        place(last)
    headings = {number * (WIDTH + _GAP): played["name"] for number, played in enumerate(bracket)}
    return Drawing(boxes, headings, len(bracket) * (WIDTH + _GAP) - _GAP, _TOP + rows * _PITCH)
