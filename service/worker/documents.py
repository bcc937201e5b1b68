"""Records and notices as the store keeps them: JSON, with the version of its form."""

from typing import Any

from service.rules.core.notices import Notice
from service.rules.core.record import Record
from service.rules.core.state import Stage
from service.store.tables import EntryRow, GameRow, NoticeRow
from service.versions import Upgrade, upgraded


def _note_revealed_seed(record: dict[str, Any]) -> dict[str, Any]:
    return record | {"revealed": record["state"]["stage"] == Stage.OVER}


def _reword_near_moves(notice: dict[str, Any]) -> dict[str, Any]:
    if notice["template"] != "arbiter#close_to_a_move":
        return notice
    return notice | {"template": "arbiter#post_ignored"}


# One function for each change of form, oldest first. A game upgrades its own state.
RECORD_UPGRADES: tuple[Upgrade, ...] = (_note_revealed_seed,)
NOTICE_UPGRADES: tuple[Upgrade, ...] = (_reword_near_moves,)
NOTICE_VERSION = len(NOTICE_UPGRADES) + 1


def record_of(game: GameRow) -> Record:
    return Record.model_validate(upgraded(game.record, game.record_version, RECORD_UPGRADES))


def keep_record(game: GameRow, record: Record) -> None:
    game.record, game.record_version = record.model_dump(mode="json"), len(RECORD_UPGRADES) + 1


def notice_of(row: NoticeRow) -> Notice:
    return Notice.model_validate(upgraded(row.body, row.version, NOTICE_UPGRADES))


def keep_notice(row: NoticeRow, notice: Notice) -> None:
    row.body, row.version = notice.model_dump(mode="json"), NOTICE_VERSION


def notices_in(entry: EntryRow) -> list[Notice]:
    bodies = (upgraded(body, entry.version, NOTICE_UPGRADES) for body in entry.notices)
    return [Notice.model_validate(body) for body in bodies]
