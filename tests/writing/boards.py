"""One board of each kind."""

from random import Random
from string import ascii_uppercase

from service.rules.core.boards import Board, Key, Token

SYMBOLS = dict(zip("RDTFCP", "♚♛♜♝♞♟", strict=True))
NAMES = "Aliénor Gauvain Mahaut Thibaut Éloïse Cœur-de-Lion Ysabeau Perceval Brunehaut".split()


def chess():
    rows = ["t.fdrf.t", "ppp..ppp", "..c..c..", "...pP...", "........", ".....C..", "PPP.PPPP"]
    tokens = [
        Token(cell=(x, y), text=text, side=int(text.islower()), symbol=SYMBOLS[text.upper()])
        for y, row in enumerate([*rows, "TCFDRF.T"])
        for x, text in enumerate(row)
        if text != "."
    ]
    return Board(
        width=8,
        height=8,
        columns=tuple("abcdefgh"),
        rows=tuple("87654321"),
        chequered=True,
        tokens=tokens,
        moves=[((3, 4), (4, 3)), ((6, 0), (5, 2)), ((6, 7), (5, 5))],
        losses=[(4, 3)],
        legend=[Key(text="R", label="Blancs", side=0), Key(text="r", label="Noirs", side=1)],
    )


def numbered(side=6, sides=4):
    cells = Random(1).sample([(x, y) for x in range(side) for y in range(side)], 3 * sides + 3)
    keys = [Key(text=ascii_uppercase[n], label=NAMES[n % 9], side=n) for n in range(sides)]
    tokens = [
        Token(cell=c, text=k.text, side=k.side) for c, k in zip(cells, keys * 3, strict=False)
    ]
    return Board(
        width=side, height=side, tokens=tokens, blocked=cells[-2:], losses=[cells[-3]], legend=keys
    )


def island():
    cells = Random(2).sample([(x, y) for x in range(20) for y in range(20)], 90)
    names = [NAMES[n % 9] for n in range(43)]
    keys = [Key(text=f"{'AGMTECYPB'[n % 9]}{n // 9}", label=names[n], side=n) for n in range(43)]
    return Board(
        width=20,
        height=20,
        columns=tuple(ascii_uppercase[:20]),
        rows=[str(n) for n in range(1, 21)],
        tokens=[Token(cell=cells[k.side], text=k.text, side=k.side) for k in keys],
        blocked=cells[43:83],
        bodies=cells[83:],
        moves=[((abs(x - 2), abs(y - 1)), (x, y)) for x, y in cells[:30]],
        losses=cells[88:],
        legend=keys,
    )
