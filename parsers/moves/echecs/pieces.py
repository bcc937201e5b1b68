"""The sides and the pieces, by their French names."""

from enum import StrEnum


class Side(StrEnum):
    WHITE = "blancs"
    BLACK = "noirs"

    @property
    def other(self) -> "Side":
        return Side.BLACK if self is Side.WHITE else Side.WHITE


class Role(StrEnum):
    """What a piece is."""

    KING = "roi"
    QUEEN = "dame"
    ROOK = "tour"
    BISHOP = "fou"
    KNIGHT = "cavalier"
    PAWN = "pion"

    @property
    def letter(self) -> str:
        return self[0].upper()


BY_LETTER = {role[0]: role for role in Role}
