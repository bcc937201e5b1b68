"""The arbiter's answers to the herald's own trouble: `renvoyer`, `paru` and `passer outre`."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from parsers.moves.commands import Takes, Verb, read_commands
from service.rules.events import Said
from service.rules.notices import Audience, Kind, Notice
from service.store.tables import Fate, GameRow, LetterRow, MessageRow, TroubleRow
from service.worker import letters, troubles
from service.worker.station import Station

_VERBS = (
    Verb("renvoyer", "renvoyer", Takes.NOTHING),
    Verb("paru", "paru", Takes.NOTHING),
    Verb("passer outre", "passer outre", Takes.NOTHING),
)


def is_command(message: str) -> bool:
    return _verb(message) is not None


def has_trouble(tx: Session, game: GameRow) -> bool:
    return tx.scalar(select(TroubleRow.id).filter_by(game_id=game.id)) is not None


def obey(tx: Session, station: Station, game: GameRow, said: Said) -> list[Notice] | None:
    """The answer to give, or None if this is no such command from one of the game's arbiters."""
    verb = _verb(said.message)
    if verb is None or said.author.id not in game.summary["arbiters"]:
        return None
    unsettled = select(LetterRow).where(LetterRow.fate.in_((Fate.QUEUED, Fate.UNKNOWN)))
    doubts = tx.scalars(unsettled.filter_by(game_id=game.id)).all()
    if verb == "paru":
        # A topic is of no use until its address is known, so only finding it can settle it.
        doubts = [letter for letter in doubts if not letters.opens_topic(tx, letter)]
        for letter in doubts:
            letters.delivered(tx, station, letter, said.time)
        done = bool(doubts)
    elif verb == "renvoyer":
        for letter in doubts:
            letters.take_back(tx, station, letter)
        refused = (
            delete(TroubleRow).filter_by(game_id=game.id).where(TroubleRow.key.startswith("write "))
        )
        done = bool(tx.scalars(refused.returning(TroubleRow.id)).all() or doubts)
    else:
        done = _set_inputs_aside(tx, station, game)
    template = "arbiter#recovering"
    return [
        Notice(
            to=Audience.SENDER, kind=Kind.ACKNOWLEDGEMENT, template=template, data={"done": done}
        )
    ]


def _set_inputs_aside(tx: Session, station: Station, game: GameRow) -> bool:
    known = troubles.current(tx, station)
    pending = tx.scalars(select(MessageRow.id).filter_by(forum=station.name, outcome=None))
    faulty = [
        m for m in pending if (t := known.get(troubles.faulty_input(m))) and t.game_id == game.id
    ]
    tx.execute(update(MessageRow).where(MessageRow.id.in_(faulty)).values(outcome="set aside"))
    troubles.clear(tx, station, *map(troubles.faulty_input, faulty))
    return bool(faulty)


def _verb(message: str) -> str | None:
    return next(
        (command.verb for command in read_commands(message, _VERBS, "") if command.verb), None
    )
