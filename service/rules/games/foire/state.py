"""What a foire remembers."""

from typing import Annotated

from parsers.pages.model import Image
from service.rules.core.authored import Authored
from service.rules.core.options import Options
from service.rules.core.state import Seat
from service.rules.kits.contests.contest import Contest, ContestState, Piece

MOST_IMAGES = 3


class Stand(Piece):
    # The échoppe, détail 1 and détail 2, as far as they go.
    images: Annotated[tuple[Image, ...], Authored()]
    left_out: int
    claims_masterpiece: bool

    def shows_the_same(self, other: "Stand") -> bool:
        content = {"text", "images", "claims_masterpiece"}
        return self.model_dump(include=content) == other.model_dump(include=content)


class Artisan(Seat):
    # None once it is withdrawn, after the deadline.
    stand: Stand | None
    # The one that it replaced, which comes back if it is withdrawn.
    former: Stand | None = None


class FoireState(ContestState[Artisan]):
    # What each artisan has won on this forum, by member.
    wins: dict[int, list[str]] = {}
    # Posts that were stands when they vanished: a moderator may only have been holding them.
    vanished: list[int | None] = []


Fair = Contest[Options, FoireState, Artisan]
