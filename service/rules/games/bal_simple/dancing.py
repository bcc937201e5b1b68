"""The dance: taking each rp, marking it, and the prizes."""

from collections.abc import Iterator
from typing import NamedTuple

from parsers.french.names import after
from parsers.moves.bal_simple import IMITATION
from parsers.moves.rp import theme_spans, themes_in
from service.rules.core.events import Channel, Message
from service.rules.core.marks import (
    Excerpt,
    Findings,
    Grade,
    Mark,
    MarkSheet,
    Passage,
    Passages,
    Proposal,
    Remark,
    Specimen,
    Submission,
    quoted,
    scale,
)
from service.rules.core.notices import Misdirected, OutOfTurn, WrongChannel
from service.rules.core.state import Stage
from service.rules.core.waits import Turning
from service.rules.games.bal_simple.state import Ball, Dancer, Role, Rp
from service.rules.kits.judged_texts import Step, foremost

# The dance: taking each dancer's rp, and taking it back.


def is_owed(ball: Ball, dancer: Dancer) -> bool:
    state = ball.state
    return state.stage is not Stage.SIGN_UP and not state.void and not state.rp_of(dancer)


def owing(ball: Ball) -> list[Dancer]:
    return [d for d in ball.seats if d.in_play and ball.state.rp_of(d) is None]


def end_posting(ball: Ball, *, early: bool) -> None:
    ball.state.ended_early = early
    ball.turning = Turning.INTERLUDE if early else Turning.CLOSE
    ball.wait_for(Step.MARKING)
    if any(piece.note is None for piece in ball.pieces().values()):
        ball.announce("posting_closed", early=early)


def take_edited(ball: Ball, message: Message, dancer: Dancer, prose: str) -> bool:
    """An edited rp keeps its place, and needs a new note."""
    rp = ball.state.rp_of(dancer)
    if rp is None or rp.post != message.post:
        return False
    rp.serial, rp.text, rp.note = ball.next_serial(), prose, None
    return True


def take(ball: Ball, message: Message, dancer: Dancer, prose: str) -> bool:
    state = ball.state
    if not is_owed(ball, dancer):
        return False
    if message.channel is Channel.PM:
        if state.step is Step.POSTING:
            raise WrongChannel("dance_in_the_topic").unmendable()
        return False
    _check_open(ball, message)
    state.rps.append(
        Rp(serial=ball.next_serial(), author=dancer.key, post=message.post, text=prose)
    )
    if message.channel is Channel.ENTERED:
        # Nobody could otherwise read it, nor answer it.
        ball.announce("rp_entered", name=dancer.style, text=prose)
    return True


def _check_open(ball: Ball, message: Message) -> None:
    if ball.state.stage is Stage.OVER:
        raise Misdirected("dance_over")
    if message.refused_in == Stage.SIGN_UP:
        raise OutOfTurn("posted_before_the_call")
    if message.admitted or message.channel is Channel.ENTERED:
        return
    if ball.state.opened_by in message.unannounced:
        raise OutOfTurn("posted_before_the_call")
    if ball.state.step is not Step.POSTING:
        raise OutOfTurn("posting_ended")


def withdraw(ball: Ball, message: Message, dancer: Dancer) -> None:
    rp = ball.state.rp_of(dancer)
    if rp is None or ball.state.stage is not Stage.PLAY:
        raise OutOfTurn("no_rp_to_withdraw")
    may_post = ball.state.step is Step.POSTING
    ball.announce_figures("rp_withdrawn", name=dancer.name, may_post=may_post)
    _remove(ball, dancer, rp)
    ball.tell_withdrawal(dancer)
    if message.channel is Channel.PM:
        ball.acknowledge(dancer.member, "rp_withdrawn")


def _remove(ball: Ball, dancer: Dancer, rp: Rp) -> None:
    """If posting ended only because all had danced, that is no longer so."""
    state = ball.state
    state.rps.remove(rp)
    if dancer.in_play and state.step is Step.MARKING and state.ended_early:
        ball.turning = Turning.INTERLUDE
        ball.wait_for(Step.POSTING)
        ball.announce("posting_resumed", name=dancer.style)


# What is put before the arbiter: each rp, its marks, and what was found in it.

# Percentages of word pairs. Below the first, two courtly speeches merely share their courtesies.
_ECHO_WORTH_TELLING = 15
_ECHO_OF_AN_IMITATION = 35

_ASKS = {
    "poésie": "Les images, le rythme, les rimes",
    "humour": "L’esprit et la drôlerie",
    "époque": "Les mots et les tournures du temps",
    "aisance": "Le naturel, et l’à-propos de la question ou de la réponse",
}
MARKS = (
    *(
        Mark(name, scale(name), group="Élégance du discours", asks=asks, required=True)
        for name, asks in _ASKS.items()
    ),
    Mark(IMITATION, (Grade(IMITATION, -1),), "i", "Sanction", "Reprend une idée déjà émise"),
)


def specimen(ball: Ball, submission: Submission) -> Specimen:
    earlier = {str(rp.serial): rp.text for rp in _earlier(ball, submission)}
    return Specimen(submission.text, (ball.options.keyword,), earlier)


def mark_sheet(ball: Ball, submission: Submission) -> MarkSheet:
    findings, text = ball.findings(submission), submission.text
    tirade = ball.state.tirade_before(ball.seat(submission.seat))
    remarks = [*_duties(ball, text, findings, tirade), *_graces(text, findings)]
    echo, proposed = findings.echo, []
    sources = {str(rp.serial): rp for rp in _earlier(ball, submission)}
    source = sources.get(echo.source) if echo and echo.share >= _ECHO_WORTH_TELLING else None
    beside = []
    if tirade:
        taken_up = echo.there if echo and source is tirade else ()
        beside.append(_excerpt(ball, "Tirade", tirade, taken_up))
    if echo and source:
        is_close = echo.share >= _ECHO_OF_AN_IMITATION
        whose = after(ball.seat(source.author).name, "de")
        what = "de la tirade" if source is tirade else f"du rp {whose}"
        remarks.append(Remark(f"proche à {echo.share} % {what}", echo.here, warns=is_close))
        if source is not tirade:
            beside.append(_excerpt(ball, "Le rp le plus proche", source, echo.there))
            proposed = [Proposal(IMITATION, echo.here)] if is_close else []
    return MarkSheet(MARKS, tuple(proposed), tuple(remarks), (ball.options.theme,), tuple(beside))


def _earlier(ball: Ball, submission: Submission) -> list[Rp]:
    authors = [rp.author for rp in ball.state.rps]
    return ball.state.rps[: authors.index(submission.seat)]


def _excerpt(ball: Ball, label: str, rp: Rp, evidence: Passages) -> Excerpt:
    return Excerpt(f"{label} · {ball.seat(rp.author).name}", rp.text, rp.post, evidence)


def _duties(ball: Ball, text: str, findings: Findings, tirade: Rp | None) -> Iterator[Remark]:
    """A tirade owes the theme and a question; a réplique owes only an answer."""
    if tirade:
        yield Remark(f"répond {after(ball.seat(tirade.author).name, 'à')}")
    keyword = ball.options.keyword
    if keyword in findings.themes or themes_in(text, [keyword]):
        yield Remark("thème présent", findings.themes.get(keyword) or _plain_theme(text, keyword))
    else:
        yield Remark("thème non repris") if tirade else Remark("thème absent", warns=True)
    if question := findings.question or _plain_question(text):
        yield Remark("finit sur une question", (question,))
    elif tirade is None:
        yield Remark("pas de question finale", warns=True)


def _graces(text: str, findings: Findings) -> Iterator[Remark]:
    rhymes = tuple(word for rhyme in findings.rhymes for word in (rhyme.first, rhyme.second))
    for label, evidence, warns in (
        ("mots d’époque", findings.period, False),
        ("mots rares", findings.rare, False),
        ("rimes", rhymes, False),
        ("subjonctif", findings.subjunctive, False),
        ("mots inconnus", findings.unknown, False),
        ("mots grossiers", findings.vulgar, True),
    ):
        if evidence:
            yield Remark(f"{label} : {', '.join(quoted(text, evidence))}", evidence, warns)


def _plain_theme(prose: str, keyword: str) -> Passages:
    return tuple(Passage(*span) for span in theme_spans(prose, keyword))


def _plain_question(text: str) -> Passage | None:
    mark = text.rfind("?")
    if mark < 0 or any(map(str.isalnum, text[mark:])):
        return None
    asked = text[:mark].rstrip("?!.… ")
    start = max(map(asked.rfind, ".!?…\n«")) + 1
    return Passage(len(asked) - len(asked[start:].lstrip()), mark + 1)


# Présence, line by line, and the three prizes.

# Rivals for a prize: each is one dancer, or a couple.
Side = tuple[Dancer, ...]


class Line(NamedTuple):
    """`reason` is a key of `account.j2`, or else the wording of a mark."""

    reason: str
    points: int


class Prize(NamedTuple):
    sides: list[Side]
    by_costume: bool


def account(ball: Ball, dancer: Dancer, *, marks: bool) -> list[Line]:
    verdict, rp = ball.state.verdict, ball.state.rp_of(dancer)
    lines = [Line("charisme", dancer.charisme)]
    if dancer.key in verdict.best_dressed:
        lines.append(Line("costume", ball.options.bareme["costume"]))
    if dancer.key in verdict.disappointed:
        lines.append(Line("disappointed", ball.options.bareme["invitation déçue"]))
    if marks and dancer.in_play and rp and rp.note:
        lines += [Line(*mark) for mark in rp.note.items()]
    if correction := ball.correction(dancer):
        lines.append(Line("corrected", correction))
    return lines


def presence(ball: Ball, dancer: Dancer) -> int:
    """As anyone may know it: the marks count once they are all given."""
    marks = ball.state.step is Step.SCORED
    return sum(line.points for line in account(ball, dancer, marks=marks))


def prizes(ball: Ball) -> dict[str, Prize]:
    def merit(side: Side) -> tuple[int, int]:
        votes = sum(ball.state.verdict.votes.get(dancer.key, 0) for dancer in side)
        return sum(presence(ball, dancer) for dancer in side), votes

    danced = ball.pieces()
    rivals: dict[str, list[Side]] = {
        role.value: [(d,) for d in ball.seats if d.role is role and d.key in danced]
        for role in Role
    }
    rivals["couple"] = [pair for pair in ball.state.pairs() if all(d.key in danced for d in pair)]
    return {prize: Prize(*foremost(sides, merit)) for prize, sides in rivals.items()}
