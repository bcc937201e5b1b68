"""The marks of a stand, and what is put before the arbiter with it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from parsers.moves.foire import MASTERPIECE
from service.rules.core.marks import Mark, MarkSheet, Passage, Picture, Remark, scale
from service.rules.games.foire.state import MOST_IMAGES, OF_IMAGES, FoireOptions, Stand

PICTURES = ("échoppe", "détail 1", "détail 2")
_MOST_WINS_SHOWN = 10
# Only to highlight the words: whether they claim anything was settled when the stand was read.
_CLAIM = re.compile(r"[(\[]?chefs?\W{0,3}d\W{0,2}(?:œ|oe)uvres?[)\]]?", re.IGNORECASE)

_ASKS = {
    "ensemble": "La beauté de l’échoppe",
    "détail": "La beauté du détail 1",
    "objet": "La beauté du détail 2 ; revendiqué ou non, vous décidez si c’est un chef-d’œuvre",
    "expérience": "Connaît-on son métier, ses matières et ses tours de main ?",
    "rêve": "Fait-on voyager, par des provenances lointaines ?",
    "confiance": "Connaît-on la tradition, et quelque anecdote ?",
    "attestation": "Peut-on se prévaloir de concours déjà remportés ?",
    "éloquence": "A-t-on de l’humour, ou de l’emphase ?",
}


def marks_for(stand: Stand, options: FoireOptions) -> tuple[Mark, ...]:
    most = options.marques

    def mark(name: str, group: str) -> Mark:
        grades = scale(name, 1, most[name])
        return Mark(name, grades, group=group, asks=_ASKS.get(name, ""), required=True)

    shop, first, second = (mark(name, "Les images") for name in ("ensemble", "détail", "objet"))
    grand = scale(MASTERPIECE, min(most["objet"], most[MASTERPIECE]), most[MASTERPIECE])
    either = tuple(replace(grade, label=grade.wording) for grade in second.grades + grand)
    of_images = (shop, first, replace(second, name=f"objet ou {MASTERPIECE}", grades=either))
    of_the_text = (mark(name, "Le texte") for name in most if name not in OF_IMAGES)
    return (*of_images[: len(stand.images)], *of_the_text)


def points_of_the_text(stand: Stand) -> int:
    note = stand.note or {}
    return sum(points for grade, points in note.items() if grade.split()[0] not in OF_IMAGES)


def mark_sheet(stand: Stand, options: FoireOptions, wins: list[str]) -> MarkSheet:
    return MarkSheet(
        marks_for(stand, options),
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
