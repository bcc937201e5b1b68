"""Who plays: sign-ups, withdrawals and forfeits, the same in every game."""

from contextlib import suppress
from enum import StrEnum

from parsers.moves.announcing import Style
from parsers.moves.leaving import Leave
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from parsers.pages.model import Member
from service.rules.core import characteristics, sheets
from service.rules.core.capabilities import Reseating
from service.rules.core.events import Channel, Message
from service.rules.core.game import AnyGame
from service.rules.core.notices import Misdirected, Refusal, WrongChannel
from service.rules.core.state import Seat, Stage
from service.rules.core.surroundings import BEDRIDDEN


class Removal(StrEnum):
    STRUCK_OFF = "struck off"
    EXCLUDED = "excluded"
    BARRED = "barred"  # another game of the fête has left him bedridden


def play(game: AnyGame, move: Move, message: Message) -> bool:
    """False if the move means nothing, from this member and at this time."""
    seat = game.seat_of(message.author.id)
    playing = seat if seat and seat.in_play else None
    match move:
        case Leave():
            return bool(playing and _leave(game, playing, move, message))
        case Style():
            if playing:
                playing.announced_as = move.name
            return playing is not None
        case SignUp() if game.has_seats and (game.state.stage is Stage.SIGN_UP or not playing):
            # A player who is out may well repeat his characteristics, and mean nothing by it.
            if seat and not (playing or move.declared):
                return False
            _sign_up(game, move, message)
            return True
    return game.play(move, message, seat)


def follow_rename(game: AnyGame, member: Member) -> bool:
    seat = game.seat_of(member.id)
    if seat is None or seat.name == member.name:
        return False
    seat.former_names.append(seat.name)
    seat.name = member.name
    return True


def close_sign_ups(game: AnyGame) -> None:
    game.state.stage = Stage.PLAY
    game.begin()


def remove(game: AnyGame, seat: Seat) -> None:
    """Withdraw a sign-up, or forfeit once play has begun."""
    game.ousted.append(seat)
    if game.state.stage is Stage.SIGN_UP:
        game.seats.remove(seat)
    else:
        game.forfeit(seat)


def put_out(game: AnyGame, member: int, why: Removal) -> bool:
    seat = game.seat_of(member)
    if seat is None or not seat.in_play or game.state.stage is Stage.OVER:
        return False
    if why is Removal.BARRED:
        game.announce("barred", name=seat.style)
        game.state.barred.append(member)
    elif why is Removal.EXCLUDED:
        game.state.excluded.append(member)
    elif game.state.stage is not Stage.SIGN_UP:
        raise Refusal("too_late_to_strike_off", name=seat.name)
    remove(game, seat)
    return True


def substitute(game: AnyGame, leaving: int, member: Member) -> bool:
    seat = game.seat_of(leaving)
    if seat is None or not (seat.in_play or Reseating.of(game).is_vacant(seat)):
        return False
    if own_seat := game.seat_of(member.id):
        Reseating.of(game).make_way(own_seat)
    if game.seat_of(member.id):
        raise Refusal("already_in_game", name=member.name)
    _check_fit(game, member)
    seat.member, seat.name = member.id, member.name
    seat.former_names, seat.announced_as, seat.declaration = [], None, None
    seat.remembered = {}
    Reseating.of(game).seat_taken_over(seat)
    return True


def _check_fit(game: AnyGame, member: Member) -> None:
    facts = game.around.recall_in_fete(BEDRIDDEN) if game.is_a_fight else ()
    if fact := next((fact for fact in facts if fact.member == member.id), None):
        raise Misdirected("bedridden", name=member.name, source=fact.source)


def _leave(game: AnyGame, seat: Seat, move: Leave, message: Message) -> bool:
    if game.state.stage is Stage.OVER:
        return False
    if move.withdraws and game.state.stage is Stage.PLAY and not game.lets_withdraw:
        raise Refusal("withdrawal_too_late").unmendable()
    if message.channel is Channel.PM:
        game.acknowledge(seat.member, "left")
    remove(game, seat)
    return True


def _sign_up(game: AnyGame, sign_up: SignUp, message: Message) -> None:
    earlier = game.seat_of(message.author.id)
    late = game.state.stage is not Stage.SIGN_UP
    by_arbiter = message.admitted or message.channel is Channel.ENTERED
    if late and (earlier or game.state.stage is Stage.OVER or not by_arbiter):
        raise Misdirected("sign_ups_closed")
    if sign_up.for_another:
        raise Misdirected("sign_up_for_another")
    if message.author.id in game.state.excluded:
        raise Misdirected("was_excluded", name=message.author.name)
    if message.channel is Channel.PM and not game.hides_its_players:
        raise WrongChannel("sign_up_by_pm")
    _check_fit(game, message.author)
    given = characteristics.clearly_given(sign_up)
    blank = Seat(
        key=earlier.key if earlier else game.next_serial(),
        member=message.author.id,
        name=message.author.name,
        announced_as=earlier.announced_as if earlier else None,
        post=message.post,
    )
    here = earlier.declaration if earlier else None
    whole = characteristics.completed(
        sign_up, message.author.id, game.characteristics, game.around, here
    )
    sheet = sheets.sheet_of(game, message.author.id)
    blank.remembered = sheets.remembered(game, whole, sheet.after(here))
    whole = characteristics.filled_in(whole, game.characteristics, blank.remembered)
    seat = game.enrol(blank, whole, message)
    sheets.check(game, message.author, whole, sheet)
    with suppress(Refusal):  # for figures that this game has no use for
        seat.declaration = characteristics.declaration(sign_up, message.time, given).after(here)
    if earlier:
        game.seats[game.seats.index(earlier)] = seat
        return
    game.seats.append(seat)
    if late:
        Reseating.of(game).seat_latecomer(seat)
    elif len(game.seats) == game.options.joueurs_max:
        close_sign_ups(game)
