"""A board as anyone may see it. `service.writing` turns it into text and into a picture."""

from pydantic import BaseModel

# Column and row, from 0 at the top left.
Cell = tuple[int, int]


class Token(BaseModel, frozen=True):
    """`text` is one or two ASCII characters, and alone tells it from another side's.

    `side` picks its colour. A picture shows `symbol`, such as `♞`, in the place of the text.
    """

    cell: Cell
    text: str
    side: int
    symbol: str = ""


class Key(BaseModel, frozen=True):
    """A line of the legend. Without a `side`, it explains a sign."""

    text: str
    label: str
    side: int | None = None


class Board(BaseModel, frozen=True):
    width: int
    height: int
    # Their names, left to right and top to bottom. With none, cells are numbered from 1.
    columns: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    # Chequered, and with two sides, white (0) and black (1).
    chequered: bool = False
    tokens: tuple[Token, ...] = ()
    # Décor, or removed cells.
    blocked: tuple[Cell, ...] = ()
    bodies: tuple[Cell, ...] = ()
    # The last moves, each from and to, and where something was just taken or killed.
    moves: tuple[tuple[Cell, Cell], ...] = ()
    losses: tuple[Cell, ...] = ()
    legend: tuple[Key, ...] = ()
