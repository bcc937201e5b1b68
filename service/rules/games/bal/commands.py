"""The commands and notes of the Maître de Danse."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import Any

from parsers.moves import bal_commands
from parsers.moves.bal_commands import BOTH_THEMES, NO_THEME, NOTHING, Marking
from parsers.moves.bal_ornaments import Declared, Someone
from parsers.moves.commands import Command
from service.rules.core.controls import CORRECT, PLAYER, RESCORE, Blank, Control, Entry
from service.rules.core.events import Message
from service.rules.core.notices import Misdirected, Refusal
from service.rules.core.state import Stage
from service.rules.games.bal import dancing, presence, queue
from service.rules.games.bal.marks import COHERENCE, criterion_of, is_a_mark
from service.rules.games.bal.preparation import fixed_couples, themes
from service.rules.games.bal.state import (
    Ball,
    Dancer,
    Geste,
    Movement,
    Note,
    Ornament,
    Part,
    Rp,
    Step,
)

# The commands of the Maître de Danse, but for his notes.

GESTES_A_MOVEMENT = 2


class Master:
    """One command of one message."""

    def __init__(self, ball: Ball, command: Command, meaning: Any, message: Message) -> None:
        self.ball = ball
        self.state = ball.state
        self.command = command
        self.meaning = meaning
        self.message = message

    def obey(self) -> None:
        _HANDLERS[self.command.verb or ""](self)

    def set_themes(self) -> None:
        if self.state.movements and self.state.movements[0].has_opened:
            raise Refusal("themes_too_late")
        self.state.themes = self.meaning
        if self.state.themes is None:
            raise Refusal("bad_themes")
        # Themes are nobody's to know before the close, and the Ouverture's call gives them.
        called = bool(self.state.movements) and self.state.current.step is Step.HOUR
        self.ball.announce("themes_set", themes=self.state.themes if called else None)

    def fix_couple(self) -> None:
        if self.state.stage is not Stage.SIGN_UP:
            raise Refusal("couples_drawn")
        if self.meaning is None:
            raise Refusal("bad_couple")
        first, second = map(self.ball.seat_named, self.meaning)
        if first.key == second.key:
            raise Refusal("bad_couple")
        couple, earlier = (first.key, second.key), fixed_couples(self.ball)
        kept = [other for other in earlier if set(other).isdisjoint(couple)]
        self.state.couples = [*kept, couple]
        parted = [key for other in earlier if other not in kept for key in other]
        freed = [self.ball.seat(key).name for key in parted if key not in couple]
        self.ball.announce_figures("couple_fixed", names=[first.name, second.name], freed=freed)

    def add_passe(self) -> None:
        if any(m.part is Part.PASSE and m.sheet for m in self.state.movements):
            raise Refusal("passe_published")
        if self.state.second_passe:
            raise Refusal("one_more_passe_only")
        self.state.second_passe = True
        self.ball.announce("second_passe")

    def make_geste(self) -> None:
        movement = self._movement()
        if not movement.has_opened:
            raise Refusal("not_open_yet", movement=movement.part, step=movement.step)
        named, words = self.meaning
        dancer = self.ball.seat_named(named)
        if not dancer.in_play:
            raise Refusal("not_dancing", name=dancer.name)
        if len(movement.gestes) >= GESTES_A_MOVEMENT:
            raise Refusal("no_geste_left")
        encourages = self.command.verb == "encourager"
        movement.gestes.append(Geste(dancer=dancer.key, encourages=encourages))
        block = "encouraged" if encourages else "called_to_order"
        self.ball.announce(block, name=dancer.style, words=words.strip('«»"“” '))

    def challenge(self) -> None:
        movement = self._movement()
        challenge, positive = self.meaning, _positive(self.ball)
        if challenge is None or not all(mark in positive for mark in challenge.marks):
            raise Refusal("bad_challenge")
        grades = [
            g for m in challenge.marks for g in positive if criterion_of(g) == criterion_of(m)
        ]
        movement.doubled = list(dict.fromkeys([*movement.doubled, *grades]))
        if challenge.words:
            movement.challenges.append(challenge.words)
            self.ball.answer_arbiter("free_challenge")
        self.ball.announce("challenge", movement=movement.part, marks=grades, words=challenge.words)

    def settle_tie(self) -> None:
        if not self.state.tied:
            raise Misdirected("no_tie")
        dancer = self.ball.seat_named(self.meaning[0])
        tied = presence.podium_of(self.ball).tied
        if dancer not in tied:
            raise Refusal("not_tied", name=dancer.name, names=[other.name for other in tied])
        self.state.preferred.append(dancer.key)
        self.ball.announce("tie_settled", name=dancer.style)

    def confirm_marks(self) -> None:
        movement = self.state.current if self.state.movements else None
        if movement is None or movement.step not in (Step.MARKING, Step.REVIEW):
            raise Misdirected("nothing_to_validate")
        if unmarked := [self.ball.seat(rp.author).name for rp in movement.rps if rp.note is None]:
            raise Refusal("marks_missing", names=unmarked)
        movement.step = Step.MARKING

    def _movement(self) -> Movement:
        """The unscored Mouvement, if the arbiter could know of it when he wrote."""
        if not self.state.movements:
            raise Misdirected("not_begun")
        movement = self.state.current
        if movement.sheet:
            raise Refusal("dance_over")
        if movement.index and movement.called_by in self.message.unannounced:
            raise Refusal("wait_already_over")
        return movement


_HANDLERS: dict[str, Callable[[Master], None]] = {
    "thèmes": Master.set_themes,
    "couple": Master.fix_couple,
    "passe supplémentaire": Master.add_passe,
    "encourager": Master.make_geste,
    "rappel": Master.make_geste,
    "défi": Master.challenge,
    "départage": Master.settle_tie,
    "valider": Master.confirm_marks,
}


# The commands of the Maître de Danse that are of use at each moment.

_WORDS = Blank("Quelques mots, publiés", Entry.LINE, optional=True)

_SET_THEMES = Control(
    "thèmes",
    "Fixer les thèmes",
    "À la place du tirage, avant l’Ouverture.",
    "{}, {}",
    (Blank("Premier thème", Entry.LINE, "lune"), Blank("Second thème", Entry.LINE, "épée")),
)
_COUPLE = Control(
    "couple",
    "Former un couple",
    "Il reste hors du tirage.",
    "{} et {}",
    (PLAYER, Blank("Avec qui", Entry.PLAYER)),
)
_PASSE = Control("passe supplémentaire", "Ajouter une Passe", "Une seconde Passe, avant le Final.")
_FREE_CHALLENGE = Control(
    "défi",
    "Lancer un défi en mots libres",
    "Il est annoncé ; vous le récompenserez en corrigeant un score.",
    "« {} »",
    (Blank("Défi", Entry.LINE, "Parlez sans dire « je »"),),
)


def _positive(ball: Ball) -> list[str]:
    """The marks that a défi can double."""
    return [mark for mark, points in ball.options.eloquence.items() if points > 0]


def _gestes(ball: Ball) -> list[Control]:
    points = ball.options.bareme
    hint, blanks = "{:+} ; deux gestes en tout.".format, (PLAYER, _WORDS)
    return [
        Control("encourager", "Encourager", hint(points["encouragement"]), "{} : {}", blanks),
        Control("rappel", "Rappeler à l’ordre", hint(points["rappel"]), "{} : {}", blanks),
    ]


def _challenge(ball: Ball) -> Control:
    one_of_each = {criterion_of(mark): mark for mark in reversed(_positive(ball))}
    among = Blank("Marque", Entry.CHOICE, choices=tuple(reversed(one_of_each.values())))
    explained = "Cette marque compte double pour tout le Mouvement."
    return Control("défi", "Lancer un défi", explained, "{}", (among,))


def controls(ball: Ball) -> list[Control]:
    state = ball.state
    if state.stage is Stage.SIGN_UP:
        return [_SET_THEMES, _COUPLE, _PASSE]
    if state.stage is Stage.OVER:
        return []
    if state.tied:
        among = Blank(
            "Qui l’emporte", Entry.CHOICE, choices=tuple(ball.seat(k).name for k in state.tied)
        )
        return [Control("départage", "Départager", "Rien ne les sépare.", "{}", (among,)), CORRECT]
    movement = state.current
    passe_is_out = any(m.part is Part.PASSE and m.sheet for m in state.movements)
    has_gestes = movement.has_opened and len(movement.gestes) < GESTES_A_MOVEMENT
    return [
        *([RESCORE] if movement.step is Step.REVIEW else []),
        *([] if state.movements[0].has_opened else [_SET_THEMES]),
        *(_gestes(ball) if has_gestes else ()),
        _challenge(ball),
        _FREE_CHALLENGE,
        *([] if passe_is_out or state.second_passe else [_PASSE]),
        CORRECT,
    ]


# The notes that the arbiter sends back.

_GREATEST_PHRASE = 99
_THEMES = "thèmes"


def take_note(ball: Ball, given: bal_commands.Note, message: Message) -> None:
    dancer = ball.seat_named(given.named)
    movement = ball.state.current if ball.state.movements else None
    rp = movement.rp_of(dancer.key) if movement and movement.sheet is None else None
    if movement is None or rp is None:
        raise Refusal("no_rp_to_mark", name=dancer.name, scored=bool(ball.state.sheets))
    marking = _approved(ball, rp, given.marking, given.removed) if given.removed else given.marking
    note = _checked(ball, dancer, marking)
    _take_back(ball, rp, given, message)
    unmatched = dancing.in_rp(ball, rp)
    ball.take_extras([partial(_name, ball, rp, one, unmatched) for one in marking.ornaments])
    declared = dancing.in_rp(ball, rp)
    if note.phrase is not None and not any(map(_has_value, declared)):
        raise Refusal("no_phrase_to_value", name=dancer.name)
    rp.note, rp.under_review = note, False
    more_to_come = message.is_from_form and any(other.under_review for other in movement.rps)
    if movement.step is Step.REVIEW and not more_to_come:
        movement.step = Step.MARKING
    ball.answer_arbiter(
        "noted",
        name=dancer.name,
        note=", ".join(queue.wordings(note)),
        ornaments=[dancing.wording(ball, o) for o in declared if o.by_note],
    )


def _take_back(ball: Ball, rp: Rp, given: bal_commands.Note, message: Message) -> None:
    """An ornament of an earlier note goes if he unticks it, or writes `sans gifle`."""
    dancer, removed = ball.seat(rp.author), given.removed.ornaments if given.removed else []

    def goes(ornament: Ornament) -> bool:
        is_ticked = any(_is_same(ornament, one, dancer) for one in given.marking.ornaments)
        is_removed = any(one.figure is ornament.figure for one in removed)
        return ornament.by_note and (is_removed or (message.is_from_form and not is_ticked))

    if gone := list(filter(goes, dancing.in_rp(ball, rp))):
        ball.state.current.ornaments = [o for o in ball.state.current.ornaments if o not in gone]
        dancing.recheck(ball)


def _approved(ball: Ball, rp: Rp, marking: Marking, removed: Marking) -> Marking:
    """The marks that he was shown, less those that he takes off or gives another grade of."""
    shown = rp.note or queue.proposed_note(ball, rp)
    told = [] if rp.note else [t.declared for t in queue.told_in_prose(ball, rp) if t.is_proposed]
    overruled = {*_subjects(marking), *_subjects(removed)}
    marking.marks += [mark for mark in shown.marks if criterion_of(mark).name not in overruled]
    marking.ornaments += [declared for declared in told if declared.figure not in overruled]
    if shown.phrase is not None and "phrase" not in overruled:
        marking.phrases.append(shown.phrase)
    if _THEMES not in _subjects(marking):
        is_kept = removed.themes or _THEMES not in overruled
        marking.themes = [t for t in shown.themes if is_kept and t not in removed.themes]
        marking.marks += [] if marking.themes else [NO_THEME]
    marking.unknown += removed.unknown
    return marking


def _subjects(marking: Marking) -> set[str]:
    return {
        *(criterion_of(mark).name if is_a_mark(mark) else _THEMES for mark in marking.marks),
        *([_THEMES] if marking.themes else []),
        *(["phrase"] if marking.phrases else []),
        *(declared.figure for declared in marking.ornaments),
    }


def _checked(ball: Ball, dancer: Dancer, marking: Marking) -> Note:
    if marking.unknown:
        kinds = marking.attempted
        raise Refusal("unknown_marks", written=marking.unknown, kinds=kinds, themes=themes(ball))
    if not (marking.marks or marking.themes or marking.phrases or marking.ornaments):
        raise Refusal("empty_note")
    _check_grades(marking)
    if COHERENCE in marking.marks and not ball.state.current.tirade_before(dancer):
        raise Refusal("coherence_of_a_tirade", name=dancer.name)
    phrase, *others = marking.phrases or [0]
    if others or phrase != int(phrase) or not 0 <= phrase <= _GREATEST_PHRASE:
        raise Refusal("bad_phrase", most=_GREATEST_PHRASE)
    return Note(
        themes=list(themes(ball)) if BOTH_THEMES in marking.marks else marking.themes,
        marks=[mark for mark in marking.marks if is_a_mark(mark)],
        phrase=int(phrase) if marking.phrases else None,
    )


def _check_grades(marking: Marking) -> None:
    given = [*marking.marks, *(f"thème {theme}" for theme in marking.themes)]
    for first, second in combinations(given, 2):
        # Two themes named one by one are the only two words on themes that go together.
        on_themes = first in (BOTH_THEMES, NO_THEME) and not (
            second in marking.marks and is_a_mark(second)
        )
        two_grades = criterion_of(first) == criterion_of(second)
        if first == second or NOTHING in (first, second) or on_themes or two_grades:
            raise Refusal("marks_clash", marks=[first, second])


def _name(ball: Ball, rp: Rp, declared: Declared, unmatched: list[Ornament]) -> None:
    """Declare an ornament for the author, unless his rp already has it."""
    dancer = ball.seat(rp.author)
    for ornament in unmatched:
        if _is_same(ornament, declared, dancer):
            unmatched.remove(ornament)
            return
    rank = ball.next_serial()
    dancing.declare(ball, dancer, declared, post=rp.post, rank=rank, in_rp=True, by_note=True)


def _is_same(ornament: Ornament, declared: Declared, author: Dancer) -> bool:
    if ornament.figure is not declared.figure or ornament.figure in dancing.UNAIMED:
        return ornament.figure is declared.figure
    if declared.target is Someone.UNDECIDED:
        return False
    if isinstance(declared.target, Someone):
        return ornament.target == (None if declared.target is Someone.ARBITER else author.partner)
    return declared.target.keys == (ornament.target,)


def _has_value(ornament: Ornament) -> bool:
    return ornament.figure in dancing.PHRASES and ornament.target is not None
