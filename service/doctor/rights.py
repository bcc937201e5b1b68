"""What a survey says of the account's rights and limits, and what to change."""

from collections.abc import Collection
from dataclasses import dataclass

from service.doctor.findings import Check, Status
from service.forums.interface import Inbox, Limits, Survey
from service.worker import context
from service.worker.context import Station

# Enough for one round of a small tournament.
_LEAST_ROOM = 10


@dataclass(frozen=True)
class Right:
    """`name` is the check's and the survey's field. `need` completes "so that"."""

    name: str
    act: str
    acte: str
    need: str
    besoin: str
    if_lacking: Status = Status.FAILURE


IN_A_SECTION = (
    Right(
        "opens_topics",
        "open topics",
        "ouvrir des sujets",
        "games can be opened there",
        "y ouvrir des parties",
    ),
    Right("replies", "reply", "répondre", "it can post results", "publier les résultats"),
    Right(
        "edits",
        "edit its posts",
        "modifier ses messages",
        "it keeps one tableau up to date, with no time limit, instead of posting it anew",
        "tenir à jour un seul tableau, sans limite de temps, au lieu de le republier",
        Status.WARNING,
    ),
)
ATTACHING = Right(
    "attaches",
    "attach PNG files",
    "joindre des fichiers PNG",
    "boards are shown as pictures",
    "montrer les plateaux en image",
    Status.WARNING,
)
SENDING_PMS = Right(
    "sends_pms",
    "send PMs",
    "envoyer des messages privés",
    "it can answer players and arbiters",
    "répondre aux joueurs et aux arbitres",
)


def check_right(checks: Check, right: Right, survey: Survey, section: int | None = None) -> None:
    check, held = checks.named(right.name), getattr(survey, right.name)
    act = right.act + (f" in section {section}" if section else "")
    acte = right.acte + (f" dans la section {section}" if section else "")
    if held is None:
        check.skip(
            f"No page tells whether the account may {act}; `--post` tries it.",
            f"Aucune page ne dit si le compte peut {acte} ; « --post » en fait l’essai.",
        )
    elif held:
        check.ok(f"The account may {act}.", f"Le compte peut {acte}.")
    else:
        check.say(
            right.if_lacking,
            f"The account may not {act}; ask an administrator for that right, so that "
            f"{right.need}.",
            f"Le compte ne peut pas {acte} ; demandez ce droit à un administrateur, pour "
            f"{right.besoin}.",
        )


def check_new_member(check: Check, needs_approval: bool | None) -> None:
    if needs_approval is None:
        check.skip(
            "No page tells whether the account's posts wait for approval; `--post` tries it.",
            "Aucune page ne dit si les messages du compte attendent une approbation ; "
            "« --post » en fait l’essai.",
        )
    elif needs_approval:
        check.fail(
            "The account is held to a new member's limits, such as posts that wait for approval; "
            "ask an administrator to take it out of the newly registered or moderated members.",
            "Le compte a les limites d’un nouveau membre, dont les messages attendent une "
            "approbation ; demandez à un administrateur de le retirer des nouveaux inscrits ou "
            "des membres modérés.",
        )
    else:
        check.ok(
            "No page shows a new member's limits on the account.",
            "Aucune page ne montre sur le compte les limites d’un nouveau membre.",
        )


def check_old_mail(check: Check, inbox: Inbox, old: Collection[int] | None) -> None:
    """With no `old`, the herald has yet to begin, and all of it is."""
    if count := len([pm for pm in inbox.ids if old is None or pm in old]):
        check.warn(
            f"PMs from before the herald's first tick: {count}. It will neither read, answer nor "
            "delete them; they take room until you move them out of the inbox.",
            f"Messages antérieurs au premier passage du héraut : {count}. Il ne les lira, n’y "
            "répondra ni ne les supprimera ; ils prennent de la place tant que vous les y laissez.",
        )


def check_inbox_room(check: Check, inbox: Inbox, survey: Survey) -> bool:
    """Whether one more PM can come in without pushing another out."""
    size = survey.inbox_size
    used = len(inbox.ids) if survey.inbox_used is None else survey.inbox_used
    if inbox.held or inbox.overflowed or (size is not None and used >= size):
        check.fail(
            f"The inbox is full ({used}), so new PMs are held back or lost; delete the account's "
            "old mail in a browser, in every folder, then run `heraut tick`.",
            f"La boîte de réception est pleine ({used}), et les nouveaux messages sont retenus ou "
            "perdus ; supprimez l’ancien courrier du compte dans un navigateur, dans tous ses "
            "dossiers, puis lancez « heraut tick ».",
        )
        return False
    if size is None:
        check.skip(
            f"PMs in the inbox: {used}; no page gives a limit.",
            f"Messages dans la boîte de réception : {used} ; aucune page ne donne de limite.",
        )
    elif size - used < _LEAST_ROOM:
        check.warn(
            f"The inbox has room for only {size - used} more ({used} of {size}); delete the "
            "account's old mail, or ask an administrator for a larger one.",
            f"La boîte de réception est presque pleine ({used} sur {size}) ; supprimez l’ancien "
            "courrier du compte, ou demandez-en une plus grande à un administrateur.",
        )
    else:
        check.ok(
            f"The inbox has room: {used} of {size}.",
            f"La boîte de réception a de la place : {used} sur {size}.",
        )
    return True


# What the board lets a post hold, and how the herald will live with it.

# A tableau is seldom longer.
_ROOMY = 8000


def check_limits(check: Check, station: Station, section: int) -> None:
    limits = station.forum.measure_limits(section)
    if limits is None:
        check.skip(
            "This engine does not tell its limits on a post.",
            "Ce moteur ne dit pas ses limites sur un message.",
        )
        return
    with station.db.writing() as tx:
        context.keep_longest(station.row(tx), limits.longest)
    if met := _met(limits):
        english, french = ("; ".join(words) for words in zip(*met, strict=True))
        check.warn(
            f"The forum limits posts, and the herald will fit in: {english}.",
            f"Le forum borne les messages, et le héraut s’y pliera : {french.replace(';', ' ;')}.",
        )
    else:
        check.ok(
            "Links, large letters and long posts are all allowed.",
            "Liens, gros caractères et longs messages sont tous permis.",
        )


def _met(limits: Limits) -> list[tuple[str, str]]:
    least, most = limits.shortest, limits.longest
    cases = (
        (not limits.links, "addresses in place of links", "des adresses au lieu de liens"),
        (not limits.sizes, "one size of letters", "une seule taille de caractères"),
        (least, f"padding up to {least} characters", f"un filet jusqu’à {least} caractères"),
        (
            most and most < _ROOMY,
            f"several posts past {most} characters",
            f"plusieurs messages au-delà de {most} caractères",
        ),
    )
    return [(english, french) for applies, english, french in cases if applies]
