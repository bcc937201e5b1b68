"""Copies of the attachments that an arbiter is to judge, made while they are still there."""

from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from service.forums.errors import ForumError, is_forum_wide
from service.store.tables import GameRow, MessageRow, PictureRow
from service.worker.forum_context import ForumContext

_MOST_ATTEMPTS = 3
_MOST_A_POST = 6
_MOST_A_TICK = 6
_AFTER_THE_END = timedelta(days=14)


def wish(tx: Session, context: ForumContext, game: GameRow, message: MessageRow) -> None:
    from service.rules.catalog import stored_type

    if context.settings.by_hand or not stored_type(game.game).judges_pictures:
        return
    for attachment in filter(None, (i["attachment"] for i in message.images[:_MOST_A_POST])):
        if tx.get(PictureRow, (game.id, attachment)) is None:
            tx.add(PictureRow(game_id=game.id, attachment=attachment, author_id=message.author_id))


def fetch(context: ForumContext) -> None:
    own = select(PictureRow).join(GameRow).where(GameRow.forum == context.name)
    wanted = own.where(PictureRow.media_type.is_(None), PictureRow.attempts < _MOST_ATTEMPTS)
    with context.db.reading() as tx:
        pictures = tx.scalars(wanted.limit(_MOST_A_TICK)).all()
        is_old = GameRow.finished_at < context.forum_time(tx) - _AFTER_THE_END
        old = {picture.game_id for picture in tx.scalars(own.where(is_old))}
    if old:
        with context.db.writing() as tx:
            tx.execute(delete(PictureRow).where(PictureRow.game_id.in_(old)))
    for picture in pictures:
        try:
            file = context.forum.read_attachment(picture.attachment)
        except ForumError as error:
            if is_forum_wide(error):
                raise
            file = None
        with context.db.writing() as tx:
            if row := tx.get(PictureRow, (picture.game_id, picture.attachment)):
                row.attempts += 1
                if file:
                    row.media_type, row.content = file.media_type, file.content
