"""Pictures: boards, and the attachments of a stand."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Lock

from flask import Blueprint, Response, abort, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from sqlalchemy.orm import Session

from service.console.access import TurnedAway, herald, own_game, visitor
from service.console.marking import items_of, later_edit
from service.forums.errors import ForumError, is_forum_wide
from service.forums.interface import Attachment
from service.rules.core.boards import Board
from service.rules.core.capabilities import Judged, OnABoard
from service.rules.core.open_record import OpenRecord
from service.store.tables import GameRow, LetterRow, PictureRow
from service.worker.admin.actions import PATIENCE
from service.worker.documents import record_of
from service.worker.herald import Herald
from service.worker.send import composing
from service.worker.tick import reaching

# A stand's attachments: the herald's copies, or else fetched with its login.

pages = Blueprint("pictures", __name__)

# A browser is sent round again meanwhile, so that a forum that hangs holds no thread of ours.
_WAIT_SECONDS = 1.5
_MOST_ROUNDS = 18
_MOST_PENDING = 24
_TOO_SLOW = "Le forum tarde à donner cette image ; rechargez la page dans un moment."


class Fetcher:
    """One attachment at a time, apart from the requests that ask for them."""

    def __init__(self, of: Herald) -> None:
        self._herald = of
        self._thread = ThreadPoolExecutor(1, "pictures")
        self._pending: dict[tuple[str, int], Future[Attachment | ForumError]] = {}
        self._lock = Lock()

    def get(self, forum: str, attachment: int) -> Attachment | ForumError | None:
        """None while it is on its way."""
        key = forum, attachment
        with self._lock:
            if key not in self._pending:
                if len(self._pending) >= _MOST_PENDING:
                    self._pending.pop(next(iter(self._pending))).cancel()
                self._pending[key] = self._thread.submit(self._fetch, *key)
            coming = self._pending[key]
        if not wait([coming], _WAIT_SECONDS).done:
            return None
        with self._lock:
            self._pending.pop(key, None)
        return None if coming.cancelled() else coming.result()

    def _fetch(self, forum: str, attachment: int) -> Attachment | ForumError:
        with self._herald.holding(forum, PATIENCE) as context, reaching(context):
            try:
                return context.forum.read_attachment(attachment)
            except ForumError as error:
                if is_forum_wide(error):
                    raise
                # One file's trouble must not count against the forum, and make the worker back off.
                return error


@pages.get("/parties/<ref>/images/<int:attachment>")
def attached(ref: str, attachment: int) -> ResponseReturnValue:
    """Only those of a text in the queue: the herald's login opens more than an arbiter's might."""
    with herald().db.reading() as tx:
        row = own_game(tx, ref)
        if visitor().context.settings.by_hand or attachment not in _attachments(tx, row):
            abort(404)
        kept = tx.get(PictureRow, (row.id, attachment))
        copy = Attachment(kept.content, kept.media_type or "") if kept and kept.content else None
    file = copy or current_app.config["PICTURES"].get(row.forum, attachment)
    if isinstance(file, ForumError):
        raise TurnedAway(502, file.french)
    if file is None:
        if (rounds := request.args.get("essai", 0, int)) >= _MOST_ROUNDS:
            raise TurnedAway(504, _TOO_SLOW)
        return redirect(url_for(".attached", ref=ref, attachment=attachment, essai=rounds + 1))
    headers = {"Cache-Control": "private, max-age=3600"}
    return Response(file.content, mimetype=file.media_type, headers=headers)


def _attachments(tx: Session, row: GameRow) -> set[int | None]:
    found = set()
    for item in items_of(row):
        found |= {
            one.image.attachment
            for one in Judged.of(item.game).mark_sheet(item.submission).pictures
        }
        if edit := later_edit(tx, item, item.submission.post or 0):
            found |= {image["attachment"] for image in edit.images}
    return found


# Pictures of boards: a game's as it stands, and those that the herald's posts link to.


@pages.get("/parties/<ref>/plateau.png")
def current(ref: str) -> Response:
    with herald().db.reading() as tx:
        board = OnABoard.of(OpenRecord(record_of(own_game(tx, ref))).game).board()
    return picture(board)


@pages.get("/plateaux/<reference>.png")
def posted(reference: str) -> Response:
    """Open to all. A letter's random reference is known only to those who can read its post."""
    if not reference.isalnum():
        abort(404)
    with herald().db.reading() as tx:
        letter = tx.scalar(select(LetterRow).filter_by(reference=reference))
        if letter is None or composing.path_of(reference) not in letter.text:
            abort(404)
        board = composing.board_of(tx, letter)
    response = picture(board)
    response.headers["Cache-Control"] = "public, max-age=86400, immutable"
    return response


def picture(board: Board | None) -> Response:
    from service.writing.picture import png_of

    if board is None:
        abort(404)
    return Response(png_of(board), mimetype="image/png")
