"""The commands of the Maître de Danse that are of use at each moment."""

from service.rules.core.controls import CORRECT, PLAYER, RESCORE, Blank, Control, Entry
from service.rules.core.state import Stage
from service.rules.games.bal.marks import ELOQUENCE, positive_grades
from service.rules.games.bal.master import GESTES_A_MOVEMENT
from service.rules.games.bal.state import Ball, Part, Step

_WORDS = Blank("Quelques mots, publiés", Entry.LINE, optional=True)
_DOUBLED = tuple(
    grade for mark in ELOQUENCE for grade in positive_grades(mark.grades[0].wording)[:1]
)

_THEMES = Control(
    "thèmes",
    "Fixer les thèmes",
    "À la place du tirage, avant l’Ouverture.",
    "{}, {}",
    (Blank("Premier thème", Entry.LINE, "lune"), Blank("Second thème", Entry.LINE, "épée")),
)
_COUPLE = Control(
    "couple",
    "Former un couple",
    "Il reste hors du tirage.",
    "{} et {}",
    (PLAYER, Blank("Avec qui", Entry.PLAYER)),
)
_PASSE = Control("passe supplémentaire", "Ajouter une Passe", "Une seconde Passe, avant le Final.")
_GESTES = (
    Control("encourager", "Encourager", "+3 ; deux gestes en tout.", "{} : {}", (PLAYER, _WORDS)),
    Control(
        "rappel", "Rappeler à l’ordre", "−2 ; deux gestes en tout.", "{} : {}", (PLAYER, _WORDS)
    ),
)
_CHALLENGES = (
    Control(
        "défi",
        "Lancer un défi",
        "Cette marque compte double pour tout le Mouvement.",
        "{}",
        (Blank("Marque", Entry.CHOICE, choices=_DOUBLED),),
    ),
    Control(
        "défi",
        "Lancer un défi en mots libres",
        "Il est annoncé ; vous le récompenserez en corrigeant un score.",
        "« {} »",
        (Blank("Défi", Entry.LINE, "Parlez sans dire « je »"),),
    ),
)


def controls(ball: Ball) -> list[Control]:
    state = ball.state
    if state.stage is Stage.SIGN_UP:
        return [_THEMES, _COUPLE, _PASSE]
    if state.stage is Stage.OVER:
        return []
    if state.tied:
        among = Blank(
            "Qui l’emporte", Entry.CHOICE, choices=tuple(ball.seat(k).name for k in state.tied)
        )
        return [Control("départage", "Départager", "Rien ne les sépare.", "{}", (among,)), CORRECT]
    movement = state.current
    passe_is_out = any(m.part is Part.PASSE and m.sheet for m in state.movements)
    has_gestes = movement.has_opened and len(movement.gestes) < GESTES_A_MOVEMENT
    return [
        *([RESCORE] if movement.step is Step.REVIEW else []),
        *([] if state.movements[0].has_opened else [_THEMES]),
        *(_GESTES if has_gestes else ()),
        *_CHALLENGES,
        *([] if passe_is_out or state.second_passe else [_PASSE]),
        CORRECT,
    ]
