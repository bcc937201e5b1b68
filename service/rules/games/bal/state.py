"""What a bal remembers. Dancers are named by their seat's key, other members by their id."""

from enum import StrEnum

from pydantic import BaseModel

from parsers.moves.bal import Told
from parsers.moves.bal_ornaments import Figure
from parsers.moves.balls import Role
from service.rules.core.dice import Roll
from service.rules.core.game import Game
from service.rules.core.state import Seat, State, Words
from service.rules.games.bal.options import BalOptions

Couple = tuple[int, int]


class Exit(StrEnum):
    LEFT_OUT = "left_out"
    FORFEIT = "forfeit"
    EXCUSES = "excuses"
    FALL = "fall"


class Dancer(Seat):
    role: Role
    charisme: int
    partner: int | None = None
    exit: Exit | None = None
    # How many Mouvements were scored with him in: a replayed one must count him again.
    danced: int = 0

    def leave(self, how: Exit, danced: int) -> None:
        self.in_play, self.exit, self.danced = False, how, danced

    def is_in(self, movement: "Movement") -> bool:
        return self.in_play or movement.index < self.danced


class Note(BaseModel):
    themes: list[Words] = []
    marks: list[str] = []
    # The value of the compliment or moquerie, if the arbiter gave it.
    phrase: int | None = None


class Rp(BaseModel):
    author: int
    post: int | None
    text: Words
    # The ornaments that only its prose holds.
    told: tuple[Told, ...] = ()
    # Its place among all that was posted.
    rank: int
    edits: int = 0
    note: Note | None = None
    # Its scoring was taken back, and it has had no note since.
    under_review: bool = False


class Ornament(BaseModel):
    """`target` is None for the arbiter, and for a gesture that is aimed at nobody."""

    figure: Figure
    author: int
    target: int | None
    post: int | None
    rank: int
    in_rp: bool
    by_note: bool = False


class Geste(BaseModel):
    dancer: int
    encourages: bool


class Heading(StrEnum):
    PLACEMENT = "placement"
    CONVERSATION = "conversation"
    ELOQUENCE = "éloquence"
    ORNAMENTS = "ornements"
    MASTER = "maître"
    GALANTERIE = "galanterie"
    OTHER = "divers"


class Line(BaseModel):
    """One entry of a dancer's account. `reason` is a mark, or a key of `account.j2`."""

    dancer: int
    points: int
    heading: Heading
    reason: str
    other: int | None = None
    doubled: bool = False


class Sheet(BaseModel):
    """A Mouvement as it was scored."""

    before: dict[int, int]
    lines: list[Line] = []
    eliminated: dict[int, Exit] = {}
    goujats: list[int] = []

    def total(self, dancer: int, heading: Heading | None = None) -> int:
        own = (line for line in self.lines if line.dancer == dancer)
        return sum(line.points for line in own if heading in (None, line.heading))

    def after(self, dancer: int) -> int:
        return self.before[dancer] + self.total(dancer)


class Part(StrEnum):
    OUVERTURE = "Ouverture"
    PASSE = "Passe"
    SECONDE_PASSE = "Seconde Passe"
    FINAL = "Final"


class Step(StrEnum):
    THEMES = "themes"
    HOUR = "hour"
    HONOUR = "honour"  # only the couple d'honneur may post
    POSTING = "posting"
    MARKING = "marking"
    REVIEW = "review"  # a scoring was taken back, and waits for the arbiter's word
    SCORED = "scored"


class Movement(BaseModel):
    index: int
    part: Part
    step: Step = Step.THEMES
    wait: str = ""
    # The waits whose announcements first told of it, and opened its posting.
    called_by: str = ""
    opened_by: str = ""
    order: list[Couple] = []
    rolls: list[Roll] = []
    rps: list[Rp] = []
    ornaments: list[Ornament] = []
    gestes: list[Geste] = []
    doubled: list[str] = []
    challenges: list[Words] = []
    sheet: Sheet | None = None

    @property
    def has_opened(self) -> bool:
        return self.step not in (Step.THEMES, Step.HOUR)

    @property
    def takes_posts(self) -> bool:
        return self.step in (Step.HONOUR, Step.POSTING)

    def rp_of(self, dancer: int | None) -> Rp | None:
        return next((rp for rp in self.rps if rp.author == dancer), None)

    def tirade_before(self, dancer: Dancer) -> Rp | None:
        """The tirade that his rp answers, or would answer."""
        own, partners = self.rp_of(dancer.key), self.rp_of(dancer.partner)
        return partners if partners and (own is None or partners.rank < own.rank) else None

    def declared(self, author: int | None, *figures: Figure) -> list[Ornament]:
        return [o for o in self.ornaments if o.author == author and o.figure in figures]


class Vote(BaseModel):
    voter: int
    name: str
    dancer: int
    post: int | None


class Correction(BaseModel):
    dancer: int
    points: int
    # How many Mouvements had been scored.
    after: int


class BalState(State[Dancer]):
    # By sender, first come first.
    words: list[tuple[int, Words]] = []
    themes: tuple[Words, Words] | None = None
    # Until the close, those that the arbiter fixed.
    couples: list[Couple] = []
    honour: Couple | None = None
    second_passe: bool = False
    movements: list[Movement] = []
    # Only in a game that 0.1.0 stored: the Mouvement that a `rejouer` had put off.
    shelved: Movement | None = None
    votes: list[Vote] = []
    corrections: list[Correction] = []
    tied: list[int] = []
    # Those to whom the arbiter gave a tie.
    preferred: list[int] = []

    @property
    def current(self) -> Movement:
        return self.movements[-1]

    @property
    def sheets(self) -> list[Sheet]:
        return [movement.sheet for movement in self.movements if movement.sheet]

    @property
    def final_scored(self) -> bool:
        return any(m.part is Part.FINAL and m.sheet for m in self.movements)


Ball = Game[BalOptions, BalState, Dancer]
