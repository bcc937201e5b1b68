"""Who plays: sign-ups, withdrawals and forfeits, the same in every game."""

from contextlib import suppress

from parsers.moves.leaving import Leaving, hints_at_leaving, read_leaving
from parsers.moves.sign_up import SignUp, hints_at_sign_up, read_announced_name
from parsers.pages.model import Member
from service.rules import characteristics
from service.rules.events import Channel, Said
from service.rules.game import AnyGame
from service.rules.notices import Misdirected, Refusal, WrongChannel
from service.rules.state import Seat, Stage
from service.rules.surroundings import BEDRIDDEN


def hear(game: AnyGame, said: Said, *, may_sign_up: bool) -> bool:
    """Take whatever move a member's message holds. False if it holds none."""
    whole, said = said, game.without_free_text(said)
    seat = game.seat_of(said.author.id)
    playing = seat if seat and seat.in_play else None
    if playing and game.state.stage is not Stage.OVER and _leave(game, playing, said):
        return True
    if game.state.stage is Stage.SIGN_UP or not playing:
        sign_up = game.sign_up_in(said)
        # A player who is out may well repeat his characteristics, and mean nothing by it.
        if sign_up and (sign_up.declared or seat is None or playing):
            if not may_sign_up:
                raise Refusal("arbiter_cannot_play")
            _sign_up(game, sign_up, said)
            return True
    restyled = playing is not None and _restyle(playing, said)
    return game.play(whole, seat) or restyled


def comes_close(game: AnyGame, said: Said) -> bool:
    seat = game.seat_of(said.author.id)
    if game.state.stage is Stage.OVER:
        return False
    if seat is None and game.state.stage is Stage.SIGN_UP and hints_at_sign_up(said.text):
        return True
    return bool(seat and seat.in_play and hints_at_leaving(said.text)) or game.comes_close(
        said, seat
    )


def follow_rename(game: AnyGame, said: Said) -> None:
    seat = game.seat_of(said.author.id)
    if seat and seat.name != said.author.name:
        seat.former_names.append(seat.name)
        seat.name = said.author.name


def close_sign_ups(game: AnyGame) -> None:
    game.state.stage = Stage.PLAY
    game.state.superseded.clear()
    game.begin()


def remove(game: AnyGame, seat: Seat) -> None:
    """Withdraw a sign-up, or forfeit once play has begun."""
    if game.state.stage is Stage.SIGN_UP:
        game.seats.remove(seat)
    else:
        game.forfeit(seat)


def check_fit(game: AnyGame, member: Member) -> None:
    facts = game.around.recall_in_fete(BEDRIDDEN) if game.is_a_fight else ()
    if fact := next((fact for fact in facts if fact.member == member.id), None):
        raise Refusal("bedridden", name=member.name, source=fact.source)


def bar(game: AnyGame, member: int) -> None:
    seat = game.seat_of(member)
    if seat and seat.in_play and game.state.stage is not Stage.OVER:
        game.announce("barred", name=seat.style)
        game.state.barred.append(member)
        remove(game, seat)


def strike_sign_up(game: AnyGame, member: int, post: int) -> bool:
    seat = game.seat_of(member)
    if game.state.stage is not Stage.SIGN_UP or seat is None or seat.post != post:
        return False
    earlier = game.state.superseded.pop(seat.key, None)
    place = game.seats.index(seat)
    game.seats[place : place + 1] = [earlier] if earlier else []
    game.strike(member, post)  # whatever else the post did
    return True


def _leave(game: AnyGame, seat: Seat, said: Said) -> bool:
    leaving = read_leaving(said.text, game.context(said))
    if leaving is None:
        return False
    if leaving is Leaving.WITHDRAWS and game.state.stage is Stage.PLAY:
        raise Refusal("withdrawal_too_late")
    if said.channel is Channel.PM:
        game.acknowledge(seat.member, "left")
    remove(game, seat)
    return True


def _sign_up(game: AnyGame, sign_up: SignUp, said: Said) -> None:
    earlier = game.seat_of(said.author.id)
    late = game.state.stage is not Stage.SIGN_UP
    by_arbiter = said.admitted or said.channel is Channel.ENTERED
    if late and (earlier or game.state.stage is Stage.OVER or not by_arbiter):
        raise Misdirected("sign_ups_closed")
    if said.channel is Channel.PM:
        raise WrongChannel("sign_up_by_pm")
    check_fit(game, said.author)
    given = characteristics.clearly_given(sign_up)
    blank = Seat(
        key=earlier.key if earlier else game.state.next_serial(),
        member=said.author.id,
        name=said.author.name,
        announced_as=earlier.announced_as if earlier else None,
        post=said.post,
    )
    _restyle(blank, said)
    here = earlier.declaration if earlier else None
    whole = characteristics.completed(
        sign_up, said.author.id, game.characteristics, game.around, here
    )
    seat = game.enrol(blank, whole, said)
    with suppress(Refusal):  # for figures that this game has no use for
        seat.declaration = characteristics.declaration(sign_up, said.time, given).after(here)
    if earlier:
        game.state.superseded[seat.key] = earlier
        game.seats[game.seats.index(earlier)] = seat
        return
    game.seats.append(seat)
    if late:
        game.seat_latecomer(seat)
    elif len(game.seats) == game.options.joueurs_max:
        close_sign_ups(game)


def _restyle(seat: Seat, said: Said) -> bool:
    style = read_announced_name(said.text) if said.channel is not Channel.PM else None
    seat.announced_as = style or seat.announced_as
    return style is not None
