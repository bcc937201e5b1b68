"""A game's rules as posts: its players' page, under what this game changes in them."""

import hashlib
from collections.abc import Iterator
from importlib.resources import files

from sqlalchemy.orm import Session

from service.rules.core import referee
from service.rules.core.open_record import OpenRecord
from service.store.tables import GameRow, PageRow
from service.worker.community.pages import COMMON_RULES
from service.worker.documents import record_of
from service.worker.forum_context import ForumContext
from service.worker.send import composing, outbox
from service.writing.markdown import as_bbcode
from service.writing.renderer import GameListing, GameRenderer

TITLE = "Les règles des jeux"


def assign(tx: Session, context: ForumContext, game: GameRow) -> None:
    """Games with the same rules share a post, which each opening has looked for again."""
    section = outbox.topic_of(tx, game, backstage=False).section
    own = _rules_of(tx, context, game)
    game.rules = f"rules {_digest(own)}"
    for key, text in ((COMMON_RULES, _page("commun")), (game.rules, own)):
        for number, piece in enumerate(_pieces(tx, context, text)):
            name = f"{key} {number:03}" if number else key
            page = tx.get(PageRow, (context.name, name))
            if page is None:
                tx.add(page := PageRow(forum=context.name, key=name, reference=""))
            # The same on any database, so that a restored one finds its post.
            page.text, page.reference, page.section = piece, _digest(piece)[:8], section
            page.due_at = page.due_at or context.clock.now()
            game.tableau_stale |= page.post is not None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _page(name: str) -> str:
    source = files("heraut_data") / "regles" / f"{name}.md"
    return as_bbcode(source.read_text("utf-8")) if source.is_file() else ""


def _rules_of(tx: Session, context: ForumContext, row: GameRow) -> str:
    """From the game as it was before any move, so that they hold nothing of its course."""
    game = OpenRecord(record_of(row)).game
    options = game.options.model_copy(update={"coulisses": False})
    fresh = referee.open_game(
        row.game, options, [], time=row.opened_at, zone=context.zone, seed="", reserve=""
    )
    opened, listing = OpenRecord(fresh.record), GameListing(row.game, row.title)
    renderer = GameRenderer(composing.setting_of(tx, context), listing, opened)
    heading, _, page = _page(row.game).partition("\n")
    is_defined_here = not options.has_usual_rules and game.has_seats
    data = {"table": opened.game.tableau() if is_defined_here else None}
    return "\n\n".join(
        filter(None, (heading, renderer.render("tableau#rules", data), page.strip()))
    )


def _pieces(tx: Session, context: ForumContext, text: str) -> Iterator[str]:
    """As many paragraphs as a post can hold."""
    room, piece = composing.room_in_a_post(tx, context), ""
    for paragraph in text.split("\n\n"):
        if piece and context.dialect.size_of(f"{piece}\n\n{paragraph}") > room:
            yield piece
            piece = ""
        piece = f"{piece}\n\n{paragraph}".strip()
    yield piece
