"""A stand's attachments, fetched with the herald's login."""

from flask import Blueprint, Response, abort

from service.console.access import TurnedAway, herald, own_game, visitor
from service.console.queue import items_of
from service.forums.errors import ForumError, is_forum_wide
from service.worker.commands import PATIENCE
from service.worker.tick import reaching

pages = Blueprint("pictures", __name__)


@pages.get("/parties/<ref>/images/<int:attachment>")
def attached(ref: str, attachment: int) -> Response:
    """Only those of a text in the queue: the herald's login opens more than an arbiter's might."""
    with herald().db.reading() as tx:
        row = own_game(tx, ref)
        sheets = [item.game.mark_sheet(item.submission) for item in items_of(row)]
    is_closed = visitor().station.settings.by_hand
    if is_closed or all(
        p.image.attachment != attachment for sheet in sheets for p in sheet.pictures
    ):
        abort(404)
    with herald().holding(row.forum, PATIENCE) as station, reaching(station):
        try:
            file = station.forum.read_attachment(attachment)
        except ForumError as error:
            if is_forum_wide(error):
                raise
            # One file's trouble must not count against the forum, and make the worker back off.
            raise TurnedAway(502, error.french) from None
    headers = {"Cache-Control": "private, max-age=3600"}
    return Response(file.content, mimetype=file.media_type, headers=headers)
