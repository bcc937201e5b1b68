"""What an organiser may set for a foire, and what it remembers."""

from typing import Annotated

from pydantic import Field

from parsers.moves.foire import MASTERPIECE
from parsers.pages.model import Image
from service.rules.core.figures import Figures, Table
from service.rules.core.options import Options
from service.rules.core.state import Authored, Seat
from service.rules.kits.judged_texts import Contest, ContestState, Piece

MOST_IMAGES = 3
OF_IMAGES = {"ensemble": 5, "détail": 5, "objet": 5, MASTERPIECE: 10}
_HIGHEST = OF_IMAGES | dict.fromkeys(
    ("expérience", "rêve", "confiance", "attestation", "éloquence"), 5
)


class FoireOptions(Options):
    marques: Annotated[Table, Figures(_HIGHEST, least=1, new_names="[a-z]{3,20}")] = Field(
        _HIGHEST, description="la plus haute note de chacune ; un nouveau nom en ajoute une"
    )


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


Fair = Contest[FoireOptions, FoireState, Artisan]
