"""Seasons and their rankings. Only their bounds are kept: the rest follows from results."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from parsers.errors import Invalid, _
from service.rules.catalog import FETE, stored_type
from service.rules.core.awards import Award, awards
from service.rules.core.open_record import OpenRecord
from service.store.tables import GameRow, PageRow, SeasonRow
from service.worker.admin import opening
from service.worker.community.pages import HALL_OF_FAME, post_of, touch
from service.worker.documents import record_of
from service.worker.forum_context import ForumContext
from service.worker.references import new_reference
from service.worker.send import composing, outbox
from service.writing.renderer import Renderer

TITLE = "Le palmarès"
USUAL_SCALE = {Award.FIRST: 5, Award.SECOND: 3, Award.PRESENT: 1}
# How many are listed overall, as a post has room for them. Each kind lists a tenth as many.
_LENGTHS = (100, 50, 30, 10, 3)


@dataclass(frozen=True)
class Place:
    """Those who are level share a `rank`."""

    rank: int
    member: int
    name: str
    points: int


@dataclass(frozen=True)
class Season:
    row: SeasonRow
    games: list[GameRow]
    overall: list[Place]
    by_kind: dict[str, list[Place]]

    @property
    def winners(self) -> list[Place]:
        return [place for place in self.overall if place.rank == 1]


def rows_of(tx: Session, forum: str) -> list[SeasonRow]:
    """The last is open, and is not stored until something is changed in it."""
    rows = list(tx.scalars(select(SeasonRow).filter_by(forum=forum).order_by(SeasonRow.id)))
    if not rows or rows[-1].closed_at:
        scale = dict(rows[-1].scale if rows else USUAL_SCALE)
        rows.append(SeasonRow(forum=forum, name=f"Saison {len(rows) + 1}", scale=scale))
    return rows


def of_forum(tx: Session, forum: str) -> list[Season]:
    """A result counts once its own topic has heard it."""
    finished = select(GameRow).filter_by(forum=forum, is_table=False).where(GameRow.game != FETE)
    finished = finished.where(GameRow.finished_at.is_not(None), ~outbox.has_unposted_result())
    query = finished.options(undefer(GameRow.record)).order_by(GameRow.finished_at)
    left, seasons = list(tx.scalars(query)), []
    for row in rows_of(tx, forum):
        own = [game for game in left if _ended_by(game, row.closed_at)]
        left = left[len(own) :]
        seasons.append(_ranked(row, own))
    return seasons


def _ended_by(game: GameRow, closing: datetime | None) -> bool:
    return closing is None or (game.finished_at or closing) <= closing


def _ranked(row: SeasonRow, games: list[GameRow]) -> Season:
    names: dict[int, str] = {}
    by_kind: dict[str, Counter[int]] = {}
    for game in (game for game in games if not game.unranked):
        for member, earned in awards(OpenRecord(record_of(game)).game).items():
            points = by_kind.setdefault(stored_type(game.game).title, Counter())
            points[member.id] += max((row.scale[award] for award in earned), default=0)
            names[member.id] = member.name
    kinds = {kind: _places(points, names) for kind, points in sorted(by_kind.items())}
    return Season(row, games, _places(sum(by_kind.values(), Counter()), names), kinds)


def _places(points: Counter[int], names: dict[int, str]) -> list[Place]:
    ranked = sorted((+points).items(), key=lambda pair: (-pair[1], names[pair[0]].casefold()))
    totals = [total for _member, total in ranked]
    return [Place(totals.index(total) + 1, m, names[m], total) for m, total in ranked]


def view(seasons: Sequence[Season], most: int) -> dict[str, Any]:
    """For `community#ranking`."""
    *past, current = seasons
    return {
        "name": current.row.name,
        "scale": current.row.scale,
        "games": sum(not game.unranked for game in current.games),
        "overall": current.overall[:most],
        "kinds": {kind: places[: max(most // 10, 1)] for kind, places in current.by_kind.items()},
        "past": [{"name": one.row.name, "winners": one.winners} for one in reversed(past)][:most],
    }


def hall_text(tx: Session, context: ForumContext) -> str:
    seasons, room = of_forum(tx, context.name), composing.room_in_a_post(tx, context)
    renderer = Renderer(composing.setting_of(tx, context), "common")
    texts = [renderer.render("community#hall_of_fame", view(seasons, most)) for most in _LENGTHS]
    return next((text for text in texts if renderer.dialect.size_of(text) <= room), texts[-1])


def awaits_a_post(tx: Session, page: PageRow) -> bool:
    """Some result is not counted yet."""
    ended = select(GameRow.id).filter_by(forum=page.forum).where(GameRow.finished_at.is_not(None))
    untold = ended.where(outbox.has_unposted_result()).limit(1)
    return page.key == HALL_OF_FAME and tx.scalar(untold) is not None


def check_hall(context: ForumContext, section: int | None) -> int:
    if context.settings.by_hand:
        raise Invalid(_("By hand, the hall of fame is copied from the console's page Forum."))
    with context.db.reading() as tx:
        if post := post_of(tx, context.name, HALL_OF_FAME):
            address = context.dialect.post_url(post)
            raise Invalid(_("The forum already has its hall of fame: {address}", address=address))
    if section is None:
        raise Invalid(_("section: is missing; give the number of a section."))
    return opening.place_in(context, section).section


def open_hall(tx: Session, context: ForumContext, section: int) -> None:
    page = tx.get(PageRow, (context.name, HALL_OF_FAME))
    page = page or PageRow(forum=context.name, key=HALL_OF_FAME, reference=new_reference())
    page.section, page.due_at, page.attempts = section, context.clock.now(), 0
    tx.add(page)


def amend(tx: Session, context: ForumContext, name: str, scale: dict[str, int]) -> None:
    row = rows_of(tx, context.name)[-1]
    row.name, row.scale = name, scale
    tx.add(row)
    touch(tx, context, HALL_OF_FAME)


def close(tx: Session, context: ForumContext) -> None:
    row = rows_of(tx, context.name)[-1]
    row.closed_at = context.forum_time(tx)
    tx.add(row)
    touch(tx, context, HALL_OF_FAME)


def reopen(tx: Session, context: ForumContext) -> None:
    """The last that was closed takes in the games that have ended since."""
    *past, current = rows_of(tx, context.name)
    if past:
        past[-1].closed_at = None
        if current in tx:
            tx.delete(current)
        touch(tx, context, HALL_OF_FAME)
