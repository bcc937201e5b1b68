"""Scoring a Mouvement, in the order that the rules give."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from parsers.moves.bal_commands import BOTH_THEMES, NO_THEME
from parsers.moves.bal_ornaments import Figure
from parsers.moves.balls import Role
from service.rules.games.bal import preparation
from service.rules.games.bal.marks import (
    METAPHOR,
    SUSTAINED,
    is_eloquence,
)
from service.rules.games.bal.presence import Relations, carried
from service.rules.games.bal.state import (
    Ball,
    Couple,
    Exit,
    Heading,
    Line,
    Note,
    Ornament,
    Part,
    Rp,
    Sheet,
)

# A Mouvement's sheet, while it is being written.


class Account:
    def __init__(self, ball: Ball) -> None:
        self.ball = ball
        self.movement = ball.state.current
        self.dancers = [dancer for dancer in ball.seats if dancer.is_in(self.movement)]
        self.sheet = Sheet(before={d.key: carried(ball.state, d) for d in self.dancers})

    def counts(self, dancer: int | None) -> bool:
        return dancer in self.sheet.before

    def add(
        self,
        dancer: int | None,
        points: int,
        heading: Heading,
        reason: str,
        other: int | None = None,
        *,
        doubled: bool = False,
    ) -> None:
        """Once out, a dancer neither gains nor loses. A line of 0 says why nothing was due."""
        if dancer is not None and self.counts(dancer):
            self.sheet.lines.append(
                Line(
                    dancer=dancer,
                    points=points,
                    heading=heading,
                    reason=reason,
                    other=other,
                    doubled=doubled,
                )
            )


# Conversation and éloquence: what the arbiter's notes are worth.


@dataclass
class Worth:
    """Of one rp. Kept apart from the account, since an author who has left has no lines there."""

    # Its own conversation and éloquence.
    total: int = 0
    # What a compliment or a moquerie in it is worth, before any baise-main.
    phrase: int = 0


def score_speech(account: Account) -> dict[int, Worth]:
    """In a preview, an rp may have no note yet."""
    rps = account.movement.rps
    return {rp.author: _score(account, rp, rp.note) if rp.note else Worth() for rp in rps}


def themes_row(ball: Ball, note: Note, tirade: Note | None) -> tuple[str, int]:
    reason, row = _replique(note, tirade) if tirade else _tirade(note)
    return reason, ball.options.conversation[row] if row else 0


def mark_row(ball: Ball, rp: Rp, mark: str) -> tuple[str, int]:
    reason, points = (
        _sustained(ball, rp) if mark == SUSTAINED else (mark, ball.options.points[mark])
    )
    return reason, points * (2 if mark in ball.state.current.doubled else 1)


def _score(account: Account, rp: Rp, note: Note) -> Worth:
    dancer, worth = account.ball.seat(rp.author), Worth()
    tirade = account.movement.tirade_before(dancer)
    options = account.ball.options
    rows = [themes_row(account.ball, note, tirade.note if tirade else None)]
    rows += [(mark, options.points[mark]) for mark in note.marks if not is_eloquence(mark)]
    for reason, points in rows:
        account.add(dancer.key, points, Heading.CONVERSATION, reason)
        worth.total += points
    for mark in filter(is_eloquence, note.marks):
        reason, points = mark_row(account.ball, rp, mark)
        doubled = mark in account.movement.doubled
        account.add(dancer.key, points, Heading.ELOQUENCE, reason, doubled=doubled)
        if cost := options.bareme.get(f"{mark} du partenaire"):
            account.add(dancer.partner, cost, Heading.OTHER, mark, dancer.key)
        worth.total += points
        worth.phrase += max(points, 0)
    if note.phrase is not None:
        worth.phrase = note.phrase
    return worth


def _tirade(note: Note) -> tuple[str, str]:
    """Its reason, and its row among the options."""
    rows = [("no_theme", NO_THEME), ("one_theme", "un thème"), ("both_themes", BOTH_THEMES)]
    return rows[len(note.themes)]


def _replique(note: Note, tirade: Note) -> tuple[str, str]:
    if len(tirade.themes) == 1 and set(note.themes) - set(tirade.themes):
        return "theme_taken_up", "thème repris"
    if not tirade.themes and len(note.themes) == 2:
        return "themes_rescued", "thèmes rattrapés"
    return "no_theme_left" if len(tirade.themes) == 2 else "theme_missed", ""


def _sustained(ball: Ball, rp: Rp) -> tuple[str, int]:
    """The couple's first métaphore is a plain one, whatever its note; each filée then grows."""
    metaphors = [
        mark
        for movement in ball.state.movements
        for earlier in movement.rps
        if earlier.note
        and earlier.rank < rp.rank
        and earlier.author in (rp.author, ball.seat(rp.author).partner)
        for mark in earlier.note.marks
        if mark in (METAPHOR, SUSTAINED)
    ]
    if not metaphors:
        return METAPHOR, ball.options.points[METAPHOR]
    return SUSTAINED, ball.options.points[SUSTAINED] + metaphors[1:].count(SUSTAINED)


# What the ornaments and the arbiter's gestes are worth, in the order in which they came.

_WIT_NEEDED = 3
_EXCUSES_THAT_ELIMINATE = 3
_TRIPS_THAT_FELL = 2


@dataclass(frozen=True)
class Barb:
    """A moquerie as it was taken, or a compliment that counted as one."""

    author: int
    victim: int
    value: int


class Effects:
    def __init__(self, account: Account, worths: dict[int, Worth]) -> None:
        self.barbs: list[Barb] = []
        self._account = account
        self._movement = account.movement
        self._worths = worths
        self._points = account.ball.options.gestes | account.ball.options.bareme
        self._relations = Relations(account.ball, account.movement)
        self._safe_from_rappel: set[int] = set()
        self._trips: Counter[int] = Counter()

    def score(self) -> None:
        for ornament in self._movement.ornaments:
            if ornament.target is None:
                self._unaimed(ornament)
            else:
                self._aimed(ornament, ornament.target)
            self._relations.record(ornament, self._movement)
        for geste in self._movement.gestes:
            reason = "encouraged" if geste.encourages else "rappel"
            points = self._points["encouragement" if geste.encourages else "rappel"]
            if not geste.encourages and geste.dancer in self._safe_from_rappel:
                reason, points = "rappel_void", 0
            self._account.add(geste.dancer, points, Heading.MASTER, reason)

    def exit_of(self, dancer: int) -> Exit | None:
        if self._trips[dancer] - self._steps(dancer) >= _TRIPS_THAT_FELL:
            return Exit.FALL
        return (
            Exit.EXCUSES if self._relations.apologies[dancer] >= _EXCUSES_THAT_ELIMINATE else None
        )

    def _unaimed(self, ornament: Ornament) -> None:
        """A baise-main, an s'éloigner or a pas de danse counts with what it modifies."""
        author = ornament.author
        if ornament.figure is Figure.SALUT:
            self._safe_from_rappel.add(author)
        elif ornament.figure is Figure.MOQUERIE and self._worths[author].total > _WIT_NEEDED:
            self._safe_from_rappel.add(author)
            self._add(author, self._points["moquerie à l’arbitre réussie"], "arbiter_mocked")
        elif ornament.figure is Figure.MOQUERIE:
            self._add(author, self._points["moquerie à l’arbitre manquée"], "arbiter_unamused")

    def _aimed(self, ornament: Ornament, target: int) -> None:
        author = ornament.author
        match ornament.figure:
            case Figure.COMPLIMENT | Figure.MOQUERIE:
                self._phrase(ornament, target)
            case Figure.SOURIRE | Figure.RIRE:
                self._add(target, self._points[ornament.figure], ornament.figure, author)
            case Figure.GIFLE:
                self._slap(author, target)
            case Figure.EXCUSES if self._relations.are_owed(ornament):
                self._add(target, self._points["excuses"], "excuses", author)
            case Figure.EXCUSES:
                self._add(target, 0, "idle_excuses", author)
            case Figure.BAISER if self._movement.declared(target, Figure.ELOIGNER):
                self._add(author, self._points["baiser refusé"], "kiss_avoided", target)
            case Figure.BAISER:
                self._add(author, self._points["baiser"], "kiss_given", target)
                self._add(target, self._points["baiser"], "baiser", author)
            case Figure.CROCHE_PIED:
                self._trips[target] += 1
                lands = self._trips[target] > self._steps(target)
                points = self._points["croche-pied"] if lands else 0
                self._add(target, points, "croche-pied" if lands else "dodged", author)

    def _phrase(self, ornament: Ornament, target: int) -> None:
        author = ornament.author
        kisses = len(self._movement.declared(author, Figure.BAISE_MAIN))
        value = self._worths[author].phrase + kisses * self._points["baise-main"]
        is_compliment = ornament.figure is Figure.COMPLIMENT
        if is_compliment and not self._relations.sours(ornament):
            self._add(target, value, "compliment", author)
        else:
            self._add(target, -value, "sour_compliment" if is_compliment else "moquerie", author)
            self.barbs.append(Barb(author, target, value))

    def _slap(self, author: int, victim: int) -> None:
        giver, taker = (self._account.ball.seat(key).role for key in (author, victim))
        by = "un danseur" if giver is Role.DANSEUR else "une danseuse"
        points = self._points[f"gifle donnée par {by}"] - self._relations.slaps[author]
        self._add(author, points, "slap_given", victim)
        stings = (giver, taker) == (Role.DANSEUSE, Role.DANSEUR)
        row = "gifle d’une danseuse à un danseur" if stings else "gifle reçue"
        self._add(victim, self._points[row], "gifle", author)

    def _steps(self, dancer: int) -> int:
        return len(self._movement.declared(dancer, Figure.PAS_DE_DANSE))

    def _add(self, dancer: int, points: int, reason: str, other: int | None = None) -> None:
        self._account.add(dancer, points, Heading.ORNAMENTS, reason, other)


# Placement: what the order of the rps is worth to each couple.

_TANGLED = 2


def score_placement(account: Account) -> None:
    movement, points = account.movement, account.ball.options.placement
    couple_of = {key: couple for couple in movement.order for key in couple}
    sequence = [couple_of[rp.author] for rp in movement.rps]
    absent = [c for c in movement.order if c not in sequence and any(map(account.counts, c))]
    for couple in movement.order:
        if couple in sequence:
            rows = list(_rows(account, couple, sequence, may_close=not absent))
        else:
            rows = [("couple_absent", "fermer la danse")]
        for reason, row in rows:
            for dancer in couple:
                account.add(dancer, points[row] if row else 0, Heading.PLACEMENT, reason)
    for silent in (d for d in account.dancers if movement.rp_of(d.key) is None):
        account.add(silent.key, points["pas de rp"], Heading.OTHER, "no_rp")


def _rows(
    account: Account, couple: Couple, sequence: list[Couple], *, may_close: bool
) -> Iterator[tuple[str, str]]:
    """Each is a reason, and its row among the options."""
    tirade, *replique = (place for place, dancing in enumerate(sequence) if dancing == couple)
    between = set(sequence[tirade + 1 : replique[0]]) if replique else set()
    called = [listed for listed in account.movement.order if listed in sequence]
    lead = called.index(couple) - list(dict.fromkeys(sequence)).index(couple)
    if tirade == 0:
        yield "entree", "entrée"
    if lead and len(between) >= _TANGLED:
        yield "tangled", ""
    elif lead:
        yield ("early", "avant son tour") if lead > 0 else ("late", "après son tour")
    if (between or not replique) and all(map(account.counts, couple)):
        yield "split" if replique else "unanswered", "couple séparé"
    if may_close and sequence[-1] == couple:
        yield "last", "fermer la danse"


def sheet_of(ball: Ball) -> Sheet:
    """The current Mouvement's sheet, once every rp is marked. Changes nothing."""
    account = Account(ball)
    score_placement(account)
    effects = Effects(account, score_speech(account))
    effects.score()
    _galanterie(account, effects.barbs if ball.options.galanterie else [])
    exits = {dancer.key: effects.exit_of(dancer.key) for dancer in account.dancers}
    account.sheet.eliminated = {key: how for key, how in exits.items() if how}
    if account.movement.part is Part.FINAL:
        standing = [dancer for dancer in account.dancers if not exits[dancer.key]]
        for dancer in preparation.best_dressed(ball, standing):
            account.add(dancer.key, ball.options.bareme["costume"], Heading.OTHER, "costume")
    return account.sheet


def _galanterie(account: Account, barbs: list[Barb]) -> None:
    # Taken first: one affront must not cause another.
    depths = {dancer.key: -account.sheet.after(dancer.key) for dancer in account.dancers}
    for victim in account.dancers:
        taken = [
            barb
            for barb in barbs
            if barb.victim == victim.key
            and barb.value > 0
            and account.ball.seat(barb.author).role is not victim.role
        ]
        depth = depths[victim.key]
        if depth <= 0 or not taken:
            continue
        author = max(taken, key=lambda barb: barb.value).author
        if author == victim.partner:
            account.add(author, depth, Heading.GALANTERIE, "goujaterie", victim.key)
            account.sheet.goujats.append(author)
        else:
            account.add(victim.partner, -depth, Heading.GALANTERIE, "affront", author)
