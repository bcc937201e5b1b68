"""Pictures of boards: a game's as it stands, and those that the herald's posts link to."""

from flask import Blueprint, Response, abort
from sqlalchemy import select

from service.console.access import herald, own_game
from service.rules.core.boards import Board
from service.rules.core.sitting import Sitting
from service.store.tables import LetterRow
from service.worker.documents import record_of
from service.worker.send import pictures

pages = Blueprint("boards", __name__)


@pages.get("/parties/<ref>/plateau.png")
def current(ref: str) -> Response:
    with herald().db.reading() as tx:
        board = Sitting(record_of(own_game(tx, ref))).game.board()
    return picture(board)


@pages.get("/plateaux/<reference>.png")
def posted(reference: str) -> Response:
    """Open to all. A letter's random reference is known only to those who can read its post."""
    if not reference.isalnum():
        abort(404)
    with herald().db.reading() as tx:
        letter = tx.scalar(select(LetterRow).filter_by(reference=reference))
        if letter is None or pictures.path_of(reference) not in letter.text:
            abort(404)
        board = pictures.board_of(tx, letter)
    response = picture(board)
    response.headers["Cache-Control"] = "public, max-age=86400, immutable"
    return response


def picture(board: Board | None) -> Response:
    from service.writing.picture.board import png_of  # Pillow is slow to load

    if board is None:
        abort(404)
    return Response(png_of(board), mimetype="image/png")
