"""Legal moves: shown in refusals and help, and played by simulated players."""

from random import Random

from service.rules.core.state import Stage
from service.rules.core.waits import Example
from service.rules.games.bal_simple import couples, verses
from service.rules.games.bal_simple.state import Ball, Dancer, Role
from service.rules.kits.contests.contest import Step

# Whom a cavalier invites when no dame is free.
_ABSENT_DAME = "dame Oriane"
# How often a dame takes a free cavalier as she signs up, rather than wait to be invited.
_BOLD = 0.3


def for_member(ball: Ball, member: int, pick: Random) -> list[Example]:
    dancer = ball.seat_of(member)
    if ball.state.stage is Stage.SIGN_UP:
        first = approach(ball, dancer, pick) if dancer else sign_up(ball, member, pick)
        # Until there is a choice, nobody is urged to vote.
        others = [seat for seat in ball.seats if seat.member != member]
        return list(filter(None, (first, vote(ball, member, pick) if len(others) > 2 else None)))
    is_open = ball.state.stage is Stage.PLAY and ball.state.step is Step.POSTING
    if is_open and dancer and dancer.in_play and ball.state.rp_of(dancer) is None:
        return [_rp(ball, dancer)]
    return []


def sign_up(ball: Ball, member: int, pick: Random) -> Example:
    """The role follows the member's number, or fills a gap."""
    cavaliers, dames = couples.free(ball, Role.CAVALIER), couples.free(ball, Role.DAME)
    is_dame = len(cavaliers) > len(dames) if len(cavaliers) != len(dames) else member % 2
    role = Role.DAME if is_dame else Role.CAVALIER
    form = f"Je m’inscris comme {role} (Charisme {pick.randint(3, 9)})"
    if role is Role.CAVALIER:
        dames = [dame for dame in dames if dame.member != member]
        form += f" et j’invite {pick.choice(dames).name if dames else _ABSENT_DAME}"
    elif cavaliers and ball.seat_of(member) is None and pick.random() < _BOLD:
        form += f" et je me présente à {pick.choice(cavaliers).name}"
    costume = verses.COSTUMES[member % len(verses.COSTUMES)]
    return Example("Pour vous inscrire", f"{form}. {costume}", private=False)


def approach(ball: Ball, dancer: Dancer, pick: Random) -> Example | None:
    if ball.state.partner_of(dancer):
        return None
    if dancer.role is Role.CAVALIER:
        dames = couples.free(ball, Role.DAME)
        if not dames or any(couples.invites(ball, dancer, dame) for dame in dames):
            return None
        text = f"J’invite plutôt {pick.choice(dames).name}."
        return Example("Pour changer d’invitation", text, private=False)
    cavaliers = couples.free(ball, Role.CAVALIER)
    suitors = [cavalier for cavalier in cavaliers if couples.invites(ball, cavalier, dancer)]
    if not cavaliers:
        return None
    text = f"Je me présente à {pick.choice(suitors or cavaliers).name}."
    return Example("Pour choisir votre cavalier", text, private=False)


def vote(ball: Ball, member: int, pick: Random) -> Example | None:
    others = [seat.name for seat in ball.seats if seat.member != member]
    if not others or ball.state.stage is not Stage.SIGN_UP:
        return None
    text = f"Je vote pour {pick.choice(others)}."
    return Example("Pour élire un costume", text, private=True)


def _rp(ball: Ball, dancer: Dancer) -> Example:
    """Each couple has its own exchange, so that a réplique answers its tirade."""
    place = next(n for n, pair in enumerate(ball.state.pairs()) if dancer in pair)
    first = sum(map(ord, ball.options.theme))
    tirade, replique = verses.EXCHANGES[(first + place) % len(verses.EXCHANGES)]
    slots = {
        "theme": f"«\u00a0{ball.options.theme}\u00a0»",
        "you": "madame" if dancer.role is Role.CAVALIER else "messire",
    }
    if ball.state.tirade_before(dancer):
        return Example("Pour votre réplique", replique.format(**slots), private=False)
    return Example("Pour votre tirade", tirade.format(**slots), private=False)
