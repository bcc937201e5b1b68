"""The marks of a stand, and what is put before the arbiter with it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from parsers.moves.foire import MASTERPIECE
from service.rules.core.findings import Passage
from service.rules.core.marks import Mark, MarkSheet, Picture, Remark, scale
from service.rules.games.foire.state import MOST_IMAGES, Stand

PICTURES = ("échoppe", "détail 1", "détail 2")
_MOST_WINS_SHOWN = 10
# Only to highlight the words: whether they claim anything was settled when the stand was read.
_CLAIM = re.compile(r"[(\[]?chefs?\W{0,3}d\W{0,2}(?:œ|oe)uvres?[)\]]?", re.IGNORECASE)

_OF_IMAGES = tuple(
    Mark(name, grades, group="Les images", asks=asks, required=True)
    for name, grades, asks in (
        ("ensemble", scale("ensemble"), "La beauté de l’échoppe"),
        ("détail", scale("détail"), "La beauté du détail 1"),
        (
            f"objet ou {MASTERPIECE}",
            tuple(replace(g, label=g.wording) for g in scale("objet") + scale(MASTERPIECE, 5, 10)),
            "La beauté du détail 2 ; revendiqué ou non, vous décidez si c’est un chef-d’œuvre",
        ),
    )
)
_OF_THE_TEXT = tuple(
    Mark(name, scale(name), group="Le texte", asks=asks, required=True)
    for name, asks in (
        ("expérience", "Connaît-on son métier, ses matières et ses tours de main ?"),
        ("rêve", "Fait-on voyager, par des provenances lointaines ?"),
        ("confiance", "Connaît-on la tradition, et quelque anecdote ?"),
        ("attestation", "Peut-on se prévaloir de concours déjà remportés ?"),
        ("éloquence", "A-t-on de l’humour, ou de l’emphase ?"),
    )
)


def marks_for(stand: Stand) -> tuple[Mark, ...]:
    return (*_OF_IMAGES[: len(stand.images)], *_OF_THE_TEXT)


def points_of_the_text(stand: Stand) -> int:
    note = stand.note or {}
    return sum(note.get(grade.wording, 0) for mark in _OF_THE_TEXT for grade in mark.grades)


def mark_sheet(stand: Stand, wins: list[str]) -> MarkSheet:
    return MarkSheet(
        marks_for(stand),
        remarks=tuple(_remarks(stand, wins)),
        pictures=tuple(map(Picture, PICTURES, stand.images)),
    )


def _remarks(stand: Stand, wins: list[str]) -> Iterator[Remark]:
    shown = len(stand.images)
    yield Remark(f"images : {', '.join(PICTURES[:shown])}" if shown else "aucune image")
    if stand.left_out:
        yield Remark("seules les trois premières images comptent")
    if stand.claims_masterpiece:
        lacking = "" if shown == MOST_IMAGES else ", mais n’a pas de détail 2"
        claims = tuple(Passage(*found.span()) for found in _CLAIM.finditer(stand.text))
        yield Remark(f"revendique un {MASTERPIECE}{lacking}", claims, bool(lacking))
    elif shown == MOST_IMAGES:
        yield Remark(f"ne revendique pas de {MASTERPIECE}")
    for win in wins[-_MOST_WINS_SHOWN:]:
        yield Remark(f"a déjà remporté : {win}")
    if len(wins) > _MOST_WINS_SHOWN:
        yield Remark(f"{len(wins)} victoires en tout")
    if not wins:
        yield Remark("aucune victoire connue sur ce forum")
