"""Records and notices as the store keeps them: JSON, with the version of its form."""

from service.rules.notices import Notice
from service.rules.record import Record
from service.store.tables import EntryRow, GameRow, NoticeRow
from service.versions import Upgrade, upgraded

# One function for each change of form, oldest first. A game upgrades its own state.
RECORD_UPGRADES: tuple[Upgrade, ...] = ()
NOTICE_UPGRADES: tuple[Upgrade, ...] = ()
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
