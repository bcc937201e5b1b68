"""The arbiter's remedies for the herald's own trouble."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.moves.commands import Command
from service.store.tables import Fate, GameRow, Hold, LetterRow, MessageRow, TroubleRow
from service.worker import troubles
from service.worker.forum_context import ForumContext
from service.worker.read import recovery, topics
from service.worker.send import letters


def remedies(tx: Session, game: GameRow) -> frozenset[str]:
    """Those that would do something now."""
    if not _trouble_keys(tx, game):
        return frozenset()
    useful = {
        "renvoyer": _letters(tx, game, *letters.WITH_ARBITER) or _refused_writes(tx, game),
        "paru": _confirmable(tx, game),
        "passer outre": _faulty_inputs(tx, game),
        "déplacer": topics.lost_topic(tx, game),
    }
    return frozenset(
        [*(verb for verb, found in useful.items() if found), *recovery.remedies(tx, game)]
    )


def carry_out(
    tx: Session, context: ForumContext, game: GameRow, command: Command, time: datetime
) -> None:
    remedy = command.verb
    if remedy == "rattraper":
        game.hold = game.hold and Hold.ASKED
    elif remedy == "repartir":
        from service.worker.referee.retracing import start_over

        if recovery.strays(tx, game):
            start_over(tx, context, game, time)
    elif remedy == "déplacer":
        topics.by_command(tx, context, game, command.argument)
    elif remedy == "paru":
        for letter in _confirmable(tx, game):
            letters.delivered(tx, context, letter, time, seen_from=letter.written_at)
    elif remedy == "renvoyer":
        for letter in _letters(tx, game, *letters.WITH_ARBITER, Fate.REJECTED):
            letters.take_back(tx, context, letter, afresh=True)
        troubles.clear(tx, context, *_refused_writes(tx, game))
    else:
        for message in _faulty_inputs(tx, game):
            message.outcome = "set aside"
            troubles.clear(tx, context, troubles.faulty_input(message.id))


def _letters(tx: Session, game: GameRow, *fates: Fate) -> Sequence[LetterRow]:
    query = select(LetterRow).filter_by(game_id=game.id).where(LetterRow.fate.in_(fates))
    return tx.scalars(query.order_by(LetterRow.id)).all()


def _confirmable(tx: Session, game: GameRow) -> list[LetterRow]:
    """A new topic or a tableau is of no use without its address, which only finding it gives."""
    doubtful = _letters(tx, game, *letters.WITH_ARBITER)
    return [letter for letter in doubtful if not letters.opens_topic(tx, letter)]


def _trouble_keys(tx: Session, game: GameRow) -> Sequence[str]:
    return tx.scalars(select(TroubleRow.key).filter_by(game_id=game.id)).all()


def _refused_writes(tx: Session, game: GameRow) -> list[str]:
    return list(filter(troubles.is_refused_write, _trouble_keys(tx, game)))


def _faulty_inputs(tx: Session, game: GameRow) -> list[MessageRow]:
    keys = _trouble_keys(tx, game)
    pending = tx.scalars(select(MessageRow).filter_by(forum=game.forum, outcome=None))
    return [message for message in pending if troubles.faulty_input(message.id) in keys]
