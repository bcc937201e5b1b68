"""Totals, and the fair as its templates see it. Only `accounts` holds marks."""

from typing import Any

from service.rules.games.foire.marks import points_of_the_text
from service.rules.games.foire.state import Artisan, Fair
from service.rules.kits.judged_texts import Step, foremost

View = dict[str, Any]


def total(fair: Fair, artisan: Artisan) -> int:
    """With the note as it stands, which may still be secret."""
    return artisan.stand.points + fair.correction(artisan) if artisan.stand else 0


def published_total(fair: Fair, artisan: Artisan) -> int:
    return total(fair, artisan) if artisan.in_play and fair.state.step is Step.SCORED else 0


def champions(fair: Fair) -> tuple[list[Artisan], bool]:
    """And whether the marks of the text had to decide."""
    return foremost([a for a in fair.seats if a.in_play], lambda a: _merit(fair, a))


def tableau(fair: Fair) -> View:
    artisans = fair.seats
    if fair.state.step is Step.SCORED:
        artisans = sorted(artisans, key=lambda a: (a.in_play, _merit(fair, a)), reverse=True)
    return {"step": fair.state.step, "artisans": [card(fair, artisan) for artisan in artisans]}


def card(fair: Fair, artisan: Artisan) -> View:
    stand, scored = artisan.stand, fair.state.step is Step.SCORED
    return artisan.model_dump(include={"name", "announced_as", "in_play", "post"}) | {
        "images": len(stand.images) if stand else 0,
        "claims_masterpiece": stand is not None and stand.claims_masterpiece,
        "total": total(fair, artisan) if scored and artisan.in_play else None,
    }


def detail(fair: Fair, artisan: Artisan) -> View | None:
    if artisan.stand is None:
        return None
    scored = fair.state.step is Step.SCORED and artisan.in_play
    return {
        "artisan": card(fair, artisan),
        "text": artisan.stand.text,
        "account": _account(fair, artisan) if scored else None,
    }


def accounts(fair: Fair) -> View:
    in_play = (artisan for artisan in fair.seats if artisan.in_play)
    ranked = sorted(in_play, key=lambda artisan: _merit(fair, artisan), reverse=True)
    return {"accounts": [_account(fair, artisan) for artisan in ranked]}


def honours(fair: Fair) -> View:
    winners, by_text = champions(fair)
    return {
        "champions": [artisan.style for artisan in winners],
        "total": total(fair, winners[0]) if winners else 0,
        "by_text": by_text,
        "alone": len(fair.pieces()) == 1,
    }


def _merit(fair: Fair, artisan: Artisan) -> tuple[int, int]:
    return total(fair, artisan), points_of_the_text(artisan.stand) if artisan.stand else 0


def _account(fair: Fair, artisan: Artisan) -> View:
    return {
        "name": artisan.name,
        "marks": list((artisan.stand and artisan.stand.note) or ()),
        "correction": fair.correction(artisan),
        "total": total(fair, artisan),
    }
