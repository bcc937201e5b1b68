"""Signing up, inviting a dame, and presenting oneself to a cavalier."""

from collections.abc import Callable
from functools import partial

from parsers.moves import roles
from parsers.moves.bal_simple.approaches import Approaches, read_approaches
from parsers.moves.bal_simple.guests import fits
from parsers.moves.french.names import Named, Names, name_words, without_title
from parsers.moves.sign_up import SignUp
from service.rules.bal_simple.state import Ball, Couple, Dancer, Invitation, Role
from service.rules.characteristics import grid_values
from service.rules.events import Said
from service.rules.notices import Refusal
from service.rules.state import Seat

_ROLES = {roles.Role.DANSEUR: Role.CAVALIER, roles.Role.DANSEUSE: Role.DAME}
_LONGEST_NAME = 60


def declared_role(said: Said) -> Role | None:
    declared = roles.read_roles(said.text)
    return _ROLES.get(declared.pop()) if len(declared) == 1 else None


def enrol(ball: Ball, seat: Seat, sign_up: SignUp, said: Said) -> Dancer:
    """A cavalier's invitation is part of his sign-up; any other approach is refused alone."""
    role = declared_role(said)
    if role is None:
        raise Refusal("role_unclear", charisme="charisme" in sign_up.values)
    dancer = Dancer(**dict(seat), role=role, **grid_values(sign_up, ball.characteristics))
    earlier = ball.seat_of(seat.member)
    if earlier and earlier.role is not role:
        _part(ball, earlier)
    found = read_approaches(said.text, ball.context(said), signing_up=True)
    steps = steps_of(ball, dancer, found, said, signing_up=True)
    if role is Role.CAVALIER and ball.state.partner_of(dancer) is None:
        if not (found.invited or found.wanted):
            raise Refusal("invitation_missing", again=earlier is not None)
        steps.pop(0)()
    ball.take_extras(steps)
    return dancer


def steps_of(
    ball: Ball, dancer: Dancer, found: Approaches, said: Said, *, signing_up: bool = False
) -> list[Callable[[], object]]:
    """The invitation, then the choice. A second sign-up may repeat either as it stands."""
    is_cavalier = dancer.role is Role.CAVALIER
    invited = found.invited or (found.wanted if is_cavalier else None)
    chosen = found.wanted if found.wanted and not (is_cavalier or found.chosen) else found.chosen
    partner = ball.state.partner_of(dancer)
    steps: list[Callable[[], object]] = []
    # Whoever makes the move of his own role may use the other's words as mere courtesy.
    if invited and (is_cavalier or chosen is None):
        is_repeat = signing_up and partner and _same_invitation(ball, dancer, invited)
        steps += [] if is_repeat else [partial(_invite, ball, dancer, invited, said.post)]
    if chosen is not None and not (is_cavalier and invited):
        is_repeat = signing_up and partner and all(named.key == partner.key for named in chosen)
        steps += [] if is_repeat else [partial(_present, ball, dancer, chosen, said.post)]
    return steps


def invites(ball: Ball, cavalier: Dancer, dame: Dancer) -> bool:
    """Whether his invitation names her, though she may have signed up since."""
    invitation = ball.state.invitation_of(cavalier)
    if invitation is None:
        return False
    if without_title(name_words(invitation.written)) == without_title(name_words(dame.name)):
        return True
    if any(seat.key == invitation.dame for seat in ball.seats):
        return invitation.dame == dame.key
    dames = [*(seat for seat in ball.seats if seat.role is Role.DAME), dame]
    styles = Names({seat.key: seat.announced_as for seat in dames if seat.announced_as})
    former = Names({seat.key: seat.former_names[-1] for seat in dames if seat.former_names}, styles)
    return dame.key in fits(invitation.written, Names({s.key: s.name for s in dames}, former))


def free(ball: Ball, role: Role) -> list[Dancer]:
    taken = {dancer.key for pair in ball.state.pairs() for dancer in pair}
    return [dancer for dancer in ball.seats if dancer.role is role and dancer.key not in taken]


def strike(ball: Ball, post: int) -> bool:
    state, before = ball.state, len(ball.state.invitations) + len(ball.state.couples)
    state.invitations = [one for one in state.invitations if one.post != post]
    state.couples = [one for one in state.couples if one.post != post]
    return len(state.invitations) + len(state.couples) < before


def _invite(ball: Ball, cavalier: Dancer, names: tuple[Named, ...], post: int | None) -> None:
    if cavalier.role is not Role.CAVALIER:
        raise Refusal("dames_do_not_invite")
    if partner := ball.state.partner_of(cavalier):
        raise Refusal("already_paired", name=partner.name)
    if len(names) > 1:
        raise Refusal("one_name_only", names=[named.written for named in names])
    dame = _invited_seat(ball, cavalier, names[0])
    written = names[0].written[:_LONGEST_NAME]
    ball.state.invitations.append(
        Invitation(cavalier=cavalier.key, written=written, dame=dame and dame.key, post=post)
    )


def _invited_seat(ball: Ball, cavalier: Dancer, named: Named) -> Dancer | None:
    """None for a dame who has yet to sign up: `Marie` need not be the cavalier Jean-Marie."""
    seats = [ball.seat(key) for key in named.keys if key != cavalier.key]
    dames = tuple(seat.key for seat in seats if seat.role is Role.DAME)
    if dames:
        return ball.seat_named(Named(named.written, dames))
    first = without_title(name_words(named.written))[:1]
    for seat in (*seats, cavalier):
        if without_title(name_words(seat.name))[:1] == first:
            raise Refusal("not_a_dame", name=seat.name)
    return None


def _same_invitation(ball: Ball, cavalier: Dancer, names: tuple[Named, ...]) -> bool:
    invitation = ball.state.invitation_of(cavalier)
    if invitation is None or len(names) > 1:
        return False
    if names[0].key is not None:
        return invites(ball, cavalier, ball.seat(names[0].key))
    return bool(fits(names[0].written, Names({0: invitation.written})))


def _present(ball: Ball, dame: Dancer, names: tuple[Named, ...], post: int | None) -> None:
    if dame.role is not Role.DAME:
        raise Refusal("cavaliers_invite")
    if partner := ball.state.partner_of(dame):
        raise Refusal("already_paired", name=partner.name)
    if len(names) > 1:
        raise Refusal("one_name_only", names=[named.written for named in names])
    cavalier = _named_cavalier(ball, dame, names[0]) if names else _only_suitor(ball, dame)
    if rival := ball.state.partner_of(cavalier):
        raise Refusal("cavalier_taken", name=cavalier.name, rival=rival.name)
    _part(ball, cavalier, dame)
    ball.state.couples.append(Couple(cavalier=cavalier.key, dame=dame.key, post=post))


def _named_cavalier(ball: Ball, dame: Dancer, named: Named) -> Dancer:
    keys = [key for key in named.keys if key != dame.key and ball.seat(key).role is Role.CAVALIER]
    if not keys:
        waiting = [cavalier.name for cavalier in free(ball, Role.CAVALIER)]
        raise Refusal("not_a_cavalier", written=named.written, free=waiting)
    return ball.seat_named(Named(named.written, tuple(keys)))


def _only_suitor(ball: Ball, dame: Dancer) -> Dancer:
    suitors = [cavalier for cavalier in free(ball, Role.CAVALIER) if invites(ball, cavalier, dame)]
    if len(suitors) != 1:
        raise Refusal("whose_invitation", names=[cavalier.name for cavalier in suitors])
    return suitors[0]


def _part(ball: Ball, *dancers: Dancer) -> None:
    """Forget their couples, so that one which was undone can never come back."""
    keys = {dancer.key for dancer in dancers}
    ball.state.couples = [c for c in ball.state.couples if keys.isdisjoint((c.cavalier, c.dame))]
