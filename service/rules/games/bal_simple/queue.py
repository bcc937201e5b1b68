"""What is put before the arbiter: each rp, its marks, and what was found in it."""

from collections.abc import Iterator

from parsers.french.names import after
from parsers.moves.bal_simple import IMITATION
from parsers.moves.rp import theme_spans, themes_in
from service.rules.core.findings import Findings, Passage, Passages, Specimen, quoted
from service.rules.core.marks import (
    Excerpt,
    Grade,
    Mark,
    MarkSheet,
    Proposal,
    Remark,
    Submission,
    scale,
)
from service.rules.games.bal_simple.state import Ball, Rp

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
