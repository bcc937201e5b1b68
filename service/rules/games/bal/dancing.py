"""The dancers' posts in a Mouvement, and the ornaments that they declare."""

from collections.abc import Callable, Iterable
from functools import partial

from parsers.moves.bal import Dance, Gestures
from parsers.moves.bal_ornaments import Declared, Figure, Someone
from service.rules.core.events import Channel, Message
from service.rules.core.notices import Audience, Kind, Misdirected, OutOfTurn, Refusal, WrongChannel
from service.rules.core.state import Stage
from service.rules.games.bal.marks import COHERENCE
from service.rules.games.bal.presence import Relations
from service.rules.games.bal.state import (
    Ball,
    Dancer,
    Movement,
    Ornament,
    Part,
    Rp,
    Step,
)

# Declaring an ornament: at whom it may be aimed, and the limits that it must keep.

GESTURES_A_MOVEMENT = 2
PHRASES = (Figure.COMPLIMENT, Figure.MOQUERIE)
GESTURES = tuple(figure for figure in Figure if figure not in PHRASES)
UNAIMED = (Figure.SALUT, Figure.BAISE_MAIN, Figure.ELOIGNER, Figure.PAS_DE_DANSE)
_ANSWERS = {Figure.SOURIRE: Figure.COMPLIMENT, Figure.RIRE: Figure.MOQUERIE}


def target_of(ball: Ball, author: Dancer, declared: Declared) -> int | None:
    figure, target = declared.figure, declared.target
    if target is Someone.UNDECIDED:
        raise Refusal("one_target", figure=figure)
    if target is Someone.ARBITER:
        if figure not in (Figure.MOQUERIE, Figure.SALUT):
            raise Refusal("not_for_the_arbiter", figure=figure)
        return None
    if figure in UNAIMED and target is Someone.UNNAMED:
        return None
    if figure is Figure.SALUT:
        raise Refusal("salut_is_for_the_arbiter")
    named = None if isinstance(target, Someone) else ball.seat_named(target)
    dancer = named or next(seat for seat in ball.seats if seat.key == author.partner)
    if dancer.key == author.key and figure is not Figure.PAS_DE_DANSE:
        raise Refusal("aimed_at_oneself", figure=figure)
    if not dancer.in_play:
        raise Refusal("not_dancing", name=dancer.name)
    if figure in (Figure.BAISER, Figure.ELOIGNER) and dancer.key != author.partner:
        raise Refusal("partner_only", figure=figure)
    return None if figure in UNAIMED else dancer.key


def add(ball: Ball, ornament: Ornament) -> None:
    check(ball, ornament)
    ball.state.current.ornaments.append(ornament)


def check(ball: Ball, ornament: Ornament, movement: Movement | None = None) -> None:
    """Refuse it if it may not follow what the Mouvement already holds."""
    if not ball.options.ornements:
        raise Refusal("not_played_here", left_out="ornement")
    if ornament.figure in PHRASES:
        _check_phrase(ball, movement or ball.state.current, ornament)
    else:
        _check_gesture(ball, movement or ball.state.current, ornament)


def in_rp(ball: Ball, rp: Rp) -> list[Ornament]:
    return [o for o in ball.state.current.ornaments if o.author == rp.author and o.in_rp]


def noted(ball: Ball, rp: Rp) -> list[str]:
    """Those that the arbiter's note has declared."""
    return [wording(ball, ornament) for ornament in in_rp(ball, rp) if ornament.by_note]


def is_allowed(ball: Ball, ornament: Ornament, movement: Movement | None = None) -> bool:
    try:
        check(ball, ornament, movement)
    except Refusal:
        return False
    return True


def may_make(ball: Ball, author: Dancer, figure: Figure) -> bool:
    """Whether that gesture is still open to him, at someone or other."""
    others = [d.key for d in ball.seats if d.in_play and d.key != author.key]
    gestures = (
        Ornament(figure=figure, author=author.key, target=target, post=None, rank=0, in_rp=False)
        for target in ([None] if figure in UNAIMED else others)
    )
    return any(is_allowed(ball, gesture) for gesture in gestures)


def recheck(ball: Ball) -> None:
    """After a post is withdrawn or edited: drop what no longer stands, and say so."""
    movement = ball.state.current
    declared, movement.ornaments = sorted(movement.ornaments, key=lambda o: o.rank), []
    for ornament in declared:
        try:
            add(ball, ornament)
        except Refusal:
            author = ball.seat(ornament.author).name
            ball.announce_figures("ornament_lapses", name=author, ornament=wording(ball, ornament))


def wording(ball: Ball, ornament: Ornament) -> str:
    """As a player would declare it."""
    if ornament.target is not None:
        return f"{ornament.figure} à {ball.seat(ornament.target).name}"
    return "moquerie à l’arbitre" if ornament.figure is Figure.MOQUERIE else ornament.figure


def _check_phrase(ball: Ball, movement: Movement, phrase: Ornament) -> None:
    if not phrase.in_rp:
        raise Refusal("only_in_the_rp", figure=phrase.figure)
    if movement.declared(phrase.author, *PHRASES):
        raise Refusal("one_phrase", ornament=wording(ball, phrase))
    if phrase.figure is Figure.MOQUERIE:
        relations = Relations(ball, movement)
        for earlier in movement.ornaments:
            relations.record(earlier, movement)
        if relations.kiss_binds(phrase.author):
            raise Refusal("bound_by_kiss")


def _check_gesture(ball: Ball, movement: Movement, gesture: Ornament) -> None:
    figure, author = gesture.figure, ball.seat(gesture.author)
    made = movement.declared(author.key, *GESTURES)
    if figure in (Figure.CROCHE_PIED, Figure.PAS_DE_DANSE) and movement.part is not Part.FINAL:
        raise Refusal("final_only", figure=figure)
    if len(made) >= GESTURES_A_MOVEMENT:
        raise Refusal("no_gesture_left", ornament=wording(ball, gesture))
    repeats = any((o.figure, o.target) == (figure, gesture.target) for o in made)
    if repeats and figure is not Figure.PAS_DE_DANSE:
        raise Refusal("gesture_twice", ornament=wording(ball, gesture))
    answers = movement.tirade_before(author) is not None
    if figure is Figure.BAISER and (answers or not gesture.in_rp):
        raise Refusal("kiss_in_the_tirade")
    if figure is Figure.ELOIGNER and not (
        gesture.in_rp and answers and movement.declared(author.partner, Figure.BAISER)
    ):
        raise Refusal("no_kiss_to_avoid")
    if gesture.target is not None:
        _check_against(ball.seat(gesture.target), movement, gesture)


def _check_against(target: Dancer, movement: Movement, gesture: Ornament) -> None:
    awaited = _ANSWERS.get(gesture.figure)
    if awaited and not movement.declared(target.key, awaited):
        raise Refusal("nothing_to_answer", figure=gesture.figure, name=target.name)
    excuses = movement.declared(target.key, Figure.EXCUSES)
    if gesture.figure is Figure.GIFLE and any(o.target == gesture.author for o in excuses):
        raise Refusal("excuses_shield", name=target.name)


# The dancers' posts in a Mouvement: taking them, and taking them back.


def is_owed(ball: Ball, dancer: Dancer) -> bool:
    movement = _unscored(ball)
    return movement is not None and movement.rp_of(dancer.key) is None


def may_post(movement: Movement, dancer: Dancer) -> bool:
    return movement.step is Step.POSTING or (
        movement.step is Step.HONOUR and dancer.key in movement.order[0]
    )


def declare(
    ball: Ball,
    dancer: Dancer,
    declared: Declared,
    *,
    post: int | None,
    rank: int,
    in_rp: bool,
    by_note: bool = False,
) -> None:
    try:
        ornament = Ornament(
            figure=declared.figure,
            author=dancer.key,
            target=target_of(ball, dancer, declared),
            post=post,
            rank=rank,
            in_rp=in_rp,
            by_note=by_note,
        )
        add(ball, ornament)
    except Refusal as refusal:
        if not may_make(ball, dancer, declared.figure):
            raise refusal.unmendable() from None
        is_aimed = declared.figure not in UNAIMED
        target = Someone.UNDECIDED if is_aimed else Someone.UNNAMED
        refusal.move = Gestures((Declared(declared.figure, target),))
        raise


def take_edited(ball: Ball, message: Message, dancer: Dancer, dance: Dance) -> bool:
    """An edited rp keeps its place, for itself and its ornaments, and needs a new note."""
    movement = _unscored(ball)
    rp = movement.rp_of(dancer.key) if movement else None
    if not (movement and rp and rp.post == message.post):
        return False
    rp.text, rp.told, rp.note, rp.edits = dance.prose, dance.told, None, rp.edits + 1
    later = [o for o in movement.ornaments if o.rank > rp.rank]
    movement.ornaments = [o for o in movement.ornaments if o.rank < rp.rank]
    ball.take_extras(_parts(ball, message, dancer, dance.ornaments, rp.rank, in_rp=True))
    movement.ornaments += later
    recheck(ball)
    return True


def take(ball: Ball, message: Message, dancer: Dancer, move: Dance | Gestures) -> bool:
    movement = _unscored(ball)
    dance = move if isinstance(move, Dance) and is_owed(ball, dancer) else None
    if not (dance or move.ornaments):
        return False
    if message.channel is Channel.PM:
        raise WrongChannel("dance_in_the_topic").unmendable()
    if movement is None:
        raise Misdirected("not_begun" if ball.state.stage is Stage.SIGN_UP else "dance_over")
    _check_open(ball, movement, message, dancer)
    own, rank = movement.rp_of(dancer.key), ball.next_serial()
    # A gesture that he was asked about is part of the post that it stood in.
    in_rp = dance is not None or (own is not None and message.is_again(own.post))
    parts = _parts(ball, message, dancer, move.ornaments, rank, in_rp=in_rp)
    if dance is None:
        ball.take_parts(parts)
        return True
    rp = Rp(author=dancer.key, post=message.post, text=dance.prose, told=dance.told, rank=rank)
    movement.rps.append(rp)
    ball.take_extras(parts)
    if message.channel is Channel.ENTERED:
        # Nobody could otherwise read it, nor answer it.
        ball.announce("rp_entered", name=dancer.style, text=dance.prose)
    return True


def _parts(
    ball: Ball,
    message: Message,
    dancer: Dancer,
    declared: Iterable[Declared],
    rank: int,
    *,
    in_rp: bool,
) -> list[Callable[[], object]]:
    return [
        partial(declare, ball, dancer, one, post=message.post, rank=rank, in_rp=in_rp)
        for one in declared
    ]


def _check_open(ball: Ball, movement: Movement, message: Message, dancer: Dancer) -> None:
    if not movement.has_opened:
        raise OutOfTurn("not_open_yet", movement=movement.part, step=movement.step)
    if message.admitted:
        if message.refused_in not in (None, ball.phase):
            raise OutOfTurn("movement_scored")
    elif movement.opened_by in message.unannounced:
        raise OutOfTurn("posted_before_the_call", movement=movement.part)
    elif not movement.takes_posts:
        raise OutOfTurn("posting_ended", movement=movement.part)
    elif not may_post(movement, dancer):
        raise OutOfTurn("honour_first", names=[ball.seat(key).name for key in movement.order[0]])


def withdraw(ball: Ball, message: Message, dancer: Dancer) -> None:
    movement = _unscored(ball)
    rp = movement.rp_of(dancer.key) if movement else None
    if movement is None or rp is None:
        raise OutOfTurn("no_rp_to_withdraw")
    ball.announce_figures("rp_withdrawn", name=dancer.name, may_post=movement.takes_posts)
    ball.notify(Audience.ARBITERS, Kind.SECRET, "arbiter#rp_withdrawn", {"name": dancer.name})
    _remove(movement, dancer, rp)
    recheck(ball)
    if message.channel is Channel.PM:
        ball.acknowledge(dancer.member, "rp_withdrawn")


def _remove(movement: Movement, dancer: Dancer, rp: Rp) -> None:
    """Its post becomes one like any other, which carries gestures only."""
    movement.rps.remove(rp)
    for ornament in movement.ornaments:
        ornament.in_rp &= ornament.author != dancer.key
    # A réplique has just become the tirade, to which that mark cannot apply.
    partners = movement.rp_of(dancer.partner)
    if partners and partners.note and COHERENCE in partners.note.marks:
        partners.note = None


def _unscored(ball: Ball) -> Movement | None:
    playing = ball.state.stage is Stage.PLAY and ball.state.current.sheet is None
    return ball.state.current if playing else None
