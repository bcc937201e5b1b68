"""Which game a PM is for."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from sqlalchemy import or_, select
from sqlalchemy.orm import Session, undefer

from parsers.french.folding import fold
from parsers.moves.addressing import games_in, heading_of
from service.erased import ERASED
from service.rules.catalog import FETE, names_of
from service.rules.core.handling import Outcome, Relevance
from service.rules.core.referee import Step
from service.store.tables import GameRow, LetterRow, MessageRow, NoticeRow, Source
from service.worker.read.reading import WATCHED_AFTER_END
from service.worker.send import outbox

_REF = re.compile(r"\b([a-z]+(?:-[a-z]+)*)([- ])(\d{1,9})\b")


@dataclass(frozen=True)
class Route:
    """Either the games that must answer, or those among which the sender must choose.

    Several games answer only a PM that none of them would act on.
    """

    to: Sequence[GameRow] = ()
    choice: Sequence[GameRow] = ()


@dataclass(frozen=True)
class Address:
    """The games that a PM names, if any, and its text without that name."""

    games: Sequence[GameRow]
    text: str
    is_all: bool = False


def address_of(tx: Session, pm: MessageRow) -> Address:
    """By reference, title or kind, in its first words or else its subject."""
    if pm.game_id is not None:  # an arbiter has brought it to that game by hand
        return Address([tx.get_one(GameRow, pm.game_id)], pm.text)
    games = {game.id: game for game in recent_games(tx, pm)}
    referred = referred_to(tx, pm)
    games |= {referred.id: referred} if referred else {}
    names = {key: (g.ref, g.title, *names_of(g.game)) for key, g in games.items()}
    for table in dice_tables(tx, pm):
        games[table.id], names[table.id] = table, (table.ref,)
    heading = heading_of(pm.text, names)
    if heading and not (referred and referred.id in heading.games):
        named = [games[key] for key in sorted(heading.games)]
        return Address(
            [g for g in named if is_senders(g, pm)] or named, heading.rest, heading.is_all
        )
    if referred:
        rest, is_all = (heading.rest, heading.is_all) if heading else (pm.text, False)
        return Address([referred], rest, is_all)
    own = {key: spellings for key, spellings in names.items() if is_senders(games[key], pm)}
    found = games_in(pm.subject, own) or games_in(pm.subject, names)
    return Address([games[key] for key in sorted(found)], pm.text)


def referred_to(tx: Session, pm: MessageRow) -> GameRow | None:
    """`joute-3` in the subject; `joute 3` too, from someone who is in that game."""
    for kind, joint, number in _REF.findall(fold(pm.subject)):
        game = tx.get(GameRow, int(number))
        fits = game and game.forum == pm.forum and f"-{kind}".endswith(f"-{game.game}")
        if game and fits and (joint == "-" or is_senders(game, pm)):
            return game
    return None


def kept_before(tx: Session, pm: MessageRow) -> MessageRow | None:
    """His last PM, if it is still waiting to be told its game."""
    earlier = select(MessageRow).filter_by(forum=pm.forum, source=Source.PM, author_id=pm.author_id)
    earlier = earlier.where(MessageRow.outcome.is_not(None)).order_by(MessageRow.id.desc())
    last = tx.scalar(earlier.limit(1))
    is_kept = last and last.game_id is None and last.outcome == Outcome.IGNORED
    return last if last and is_kept and last.text != ERASED else None


def recent_games(tx: Session, pm: MessageRow) -> Sequence[GameRow]:
    """A fête takes only the PMs that name it: a bare `clore` is for one of its games."""
    recent = or_(GameRow.finished_at.is_(None), GameRow.finished_at > pm.time - WATCHED_AFTER_END)
    query = (
        select(GameRow)
        .filter_by(forum=pm.forum)
        .where(recent, GameRow.game != FETE, ~GameRow.is_table)
        .order_by(GameRow.id)
    )
    return tx.scalars(query.options(undefer(GameRow.summary))).all()


def dice_tables(tx: Session, pm: MessageRow) -> Sequence[GameRow]:
    """They too take only the PMs that name them, but for a roll or the answer to a question."""
    running = select(GameRow).filter_by(forum=pm.forum, is_table=True, finished_at=None)
    return tx.scalars(running.options(undefer(GameRow.summary)).order_by(GameRow.id)).all()


def is_senders(game: GameRow, pm: MessageRow) -> bool:
    return pm.author_id in game.summary["members"] + game.summary["arbiters"]


def route_of(
    tx: Session, pm: MessageRow, named: Sequence[GameRow], rehearse: Callable[[GameRow], Step]
) -> Route:
    """`rehearse` tells what a game would make of the PM, and changes nothing."""
    if len(named) == 1:
        return Route(named)
    rehearse = cache(rehearse)  # a game that the sender has left is asked in both passes
    games = named or recent_games(tx, pm)
    theirs = [game for game in games if is_senders(game, pm)]
    live = [game for game in theirs if not game.finished_at]
    playing = [g for g in live if pm.author_id in g.summary["in_play"] + g.summary["arbiters"]]

    def claims(game: GameRow) -> bool:
        relevance = rehearse(game).relevance
        # What comes too late for a game is still its own, if the sender could not yet know.
        too_late = relevance is Relevance.MISDIRECTED and _was_ahead_of_its_topic(tx, game, pm)
        return too_late or (relevance is Relevance.ITS_OWN and game in playing)

    def takes(game: GameRow) -> bool:
        step = _or_none(rehearse, game)
        return bool(step and step.outcome is Outcome.ACCEPTED and step.history.added)

    greedy = [
        game
        for game in games
        if game.summary.get("takes_any_pm") and pm.author_id not in game.summary["arbiters"]
        if takes(game)
    ]
    claimants = [game for game in theirs if game not in greedy and claims(game)]
    if not claimants:
        others = (game for game in games if game not in playing and game not in greedy)
        steps = [(game, _or_none(rehearse, game)) for game in others]
        readers = [(g, step) for g, step in steps if step and step.relevance is Relevance.ITS_OWN]
        takers = [game for game, step in readers if step.outcome is Outcome.ACCEPTED]
        claimants = takers or [game for game, _ in readers]
    tables = [] if named else dice_tables(tx, pm)
    claimants += [g for g in tables if pm.author_id in g.summary["asked"] and _answers(rehearse(g))]
    if not claimants:
        refusing = (table for table in tables[:1] if rehearse(table).outcome is Outcome.REFUSED)
        claimants = [table for table in refusing if _answers(rehearse(table))]
    if greedy and not any(rehearse(game).outcome is Outcome.ACCEPTED for game in claimants):
        claimants = list(dict.fromkeys([*(claimants or playing), *greedy]))
    if len(claimants) > 1:
        return Route(choice=claimants)
    return Route(claimants or playing or live or theirs[-1:])


def _answers(step: Step) -> bool:
    return step.relevance is Relevance.ITS_OWN


def _or_none(rehearse: Callable[[GameRow], Step], game: GameRow) -> Step | None:
    """A bug in someone else's game must not hold this sender's PM back."""
    try:
        return rehearse(game)
    except Exception:
        return None


def _was_ahead_of_its_topic(tx: Session, game: GameRow, pm: MessageRow) -> bool:
    results = select(NoticeRow.id).outerjoin(LetterRow).where(NoticeRow.game_id == game.id)
    unposted = or_(LetterRow.sent_at.is_(None), LetterRow.sent_at > pm.time)
    return tx.scalar(results.where(outbox.IS_RESULT, unposted).limit(1)) is not None
