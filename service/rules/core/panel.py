"""Which commands are of use to an arbiter now, under their headings."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any

from pydantic_core import to_jsonable_python

from parsers.moves.commands import Command
from service.rules.core import queue
from service.rules.core.capabilities import Commanded, Judged
from service.rules.core.controls import PLAYER, Blank, Control, Entry
from service.rules.core.events import Message
from service.rules.core.history.actions import Obeyed
from service.rules.core.notices import Refusal
from service.rules.core.open_record import OpenRecord
from service.rules.core.queue import note_command
from service.rules.core.record import KeptPost, Record
from service.rules.core.state import Stage
from service.rules.core.waits import Ending

_MEMBER = Blank("Membre du forum", Entry.MEMBER)

SIGN_UP = Control(
    "inscrire",
    "Inscrire un membre",
    "Comme s’il avait posté son inscription.",
    "{} : {}",
    (_MEMBER, Blank("Son inscription", Entry.TEXT, optional=True)),
)
ENTER_MOVE = Control(
    "pour",
    "Saisir un coup",
    "Écrivez-le comme il aurait dû l’être. Le sujet apprend que vous l’avez saisi.",
    "{} : {}",
    (_MEMBER, Blank("Son coup", Entry.TEXT)),
)
_CLOSE = Control("clore", "Clore l’attente", "L’échéance tombe maintenant.")
_EXTEND = Control(
    "prolonger",
    "Prolonger",
    "Repousse les échéances en cours.",
    "{}",
    (Blank("Durée", Entry.LINE, "24h"),),
)
_PAUSE = Control("pause", "Mettre en pause", "L’horloge s’arrête ; les coups restent reçus.")
_RESUME = Control("reprendre", "Reprendre", "L’horloge repart, et le temps perdu est rendu.")
_EXCLUDE = Control("exclure", "Exclure", "C’est un forfait.", "{}", (PLAYER,))
_REPLACE = Control(
    "remplacer",
    "Remplacer",
    "Un autre membre prend sa place, en l’état.",
    "{} par {}",
    (PLAYER, Blank("Par", Entry.MEMBER)),
)
_STRIKE_OFF = Control(
    "désinscrire",
    "Désinscrire",
    "Sans blâme : une nouvelle inscription reste possible.",
    "{}",
    (PLAYER,),
    previewed=True,
)
_REINSTATE = Control(
    "réintégrer",
    "Réintégrer",
    "Reprend un forfait, une exclusion ou un retrait.",
    "{}",
    (_MEMBER,),
    previewed=True,
)
_RECTIFY = Control(
    "rectifier",
    "Rectifier un coup",
    "Refait sa dernière manche avec ce coup-ci, les autres ordres et les mêmes dés.",
    "{} : {}",
    (PLAYER, Blank("Le bon coup", Entry.TEXT)),
    previewed=True,
)
_REPLAY = Control(
    "rejouer",
    "Rejouer",
    "Reprend le dernier résultat ; dans un tournoi, celui de la rencontre de ce joueur.",
    "{}",
    (Blank("Qui", Entry.PLAYER, optional=True),),
    previewed=True,
)
_STOP = Control("arrêter", "Arrêter la partie", "Sans vainqueur. Il faudra confirmer.")
_CONFIRM = Control("confirmer", "Confirmer l’arrêt", "C’est sans retour.")
_APPOINT = Control(
    "arbitre",
    "Nommer un arbitre",
    "Son nom, ou « X à la place de Y ».",
    "{}",
    (Blank("Membre du forum", Entry.LINE),),
)
_REMEDIES = (
    Control("renvoyer", "Renvoyer", "Le message manque pour de bon, ou la cause est levée."),
    Control("paru", "Il a paru", "Le message dont le héraut doute est bien arrivé."),
    Control("passer outre", "Passer outre", "Met de côté le message qui bloque la partie."),
    Control("rattraper", "Rattraper", "La partie reprend là où le sujet l’a laissée."),
    Control(
        "repartir",
        "Repartir d’ici",
        "Annule publiquement les messages que le héraut n’a pas pu refaire, et change de graine.",
    ),
    Control(
        "déplacer",
        "Déplacer la partie",
        "Vers ce sujet ; sans adresse, le héraut en ouvre un.",
        "{}",
        (Blank("Adresse du sujet", Entry.LINE, optional=True),),
    ),
)


def panel(
    opened: OpenRecord, arbiter: int, *, organiser: bool, remedies: Collection[str]
) -> dict[str, list[Control]]:
    game, record = opened.game, opened.record
    is_over = game.state.stage is Stage.OVER
    has_begun = game.state.stage is not Stage.SIGN_UP
    ways_back = [_REINSTATE, *([_RECTIFY, _REPLAY] if has_begun else [])]
    is_stopping = record.stop_asked is not None and record.stop_asked[0] == arbiter
    headings = {
        "À régler": [
            *(control for control in _REMEDIES if control.verb in remedies),
            *([_CONFIRM] if is_stopping and not is_over else []),
        ],
        game.title: [] if is_over else Commanded.of(game).controls(),
        "Horloge": [] if is_over else list(_clock(opened)),
        "Joueurs": list(_players(opened)) if game.has_seats and not is_over else [],
        "Revenir en arrière": ways_back if game.has_seats and not record.is_stopped else [],
        "Partie": [
            *([_APPOINT] if organiser and not is_over else []),
            *([] if is_over else [_STOP]),
        ],
    }
    taken = {
        heading: [c for c in controls if c in _REMEDIES or c.verb in (game.commands or [c.verb])]
        for heading, controls in headings.items()
    }
    return {heading: controls for heading, controls in taken.items() if controls}


def _clock(opened: OpenRecord) -> Iterator[Control]:
    running = opened.clocks.running
    if any(wait.ending is not Ending.JUDGEMENT and not timer.closed for wait, timer in running):
        yield from (_CLOSE, _EXTEND)
    yield _RESUME if opened.record.paused_at else _PAUSE


def _players(opened: OpenRecord) -> Iterator[Control]:
    record = opened.record
    yield from (ENTER_MOVE, SIGN_UP)
    if admissible := [*record.admissible.values(), *record.displaced]:
        explained = "Modifié, supprimé ou tardif, il compte tel qu’il est à présent."
        yield Control("admettre", "Admettre un message", explained, "{}", _among(admissible))
    if accepted := list(record.last_accepted.values()):
        explained = "Raye le dernier coup qu’un joueur a posté, s’il n’a pas encore eu d’effet."
        yield Control("ignorer", "Ignorer un message", explained, "{}", _among(accepted))
    if any(seat.in_play for seat in opened.game.seats):
        is_open = opened.game.state.stage is Stage.SIGN_UP
        yield from (_REPLACE, *[_STRIKE_OFF] * is_open, _EXCLUDE)


def _among(posts: list[KeptPost]) -> tuple[Blank]:
    authors = {post.id: post.author.name for post in sorted(posts, key=lambda post: -post.id)}
    return (Blank("Lequel", Entry.POST, posts=authors),)


# The coming score, as it would be if every proposal were approved. Changes nothing.


def preview(record: Record, message: Message, tried: Sequence[Command] = ()) -> dict[str, Any]:
    """For `arbiter#preview_asked`. The notes `tried` count as given, or raise their `Refusal`."""
    opened = OpenRecord(record)
    for command in tried:
        _obey(opened, command, message)
    unmarked = [one for one in Judged.of(opened.game).submissions() if one.given is None]
    for submission in unmarked:
        game = opened.game
        proposed = [
            proposal.wording for proposal in Judged.of(game).mark_sheet(submission).proposed
        ]
        with suppress(Refusal):
            _obey(opened, note_command(game, submission, proposed), message)
    game = opened.game
    left = {one.id for one in Judged.of(game).submissions() if one.given is None}
    data: dict[str, Any] = to_jsonable_python(
        {
            "score": Judged.of(game).preview(),
            "assumed": [queue.name_of(game, one.seat) for one in unmarked if one.id not in left],
            "unmarked": [queue.name_of(game, one.seat) for one in unmarked if one.id in left],
        }
    )
    return data


def _obey(opened: OpenRecord, command: Command, message: Message) -> None:
    opened.do(Obeyed(message=message, command=command), message.time)
