"""Copies of the database: on request, and unasked."""

import os
import re
import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import mkstemp

from filelock import FileLock, Timeout
from sqlalchemy import func, select

from parsers.errors import Explained, _
from service.store.backend import Backend
from service.store.database import Database
from service.store.tables import EntryRow, GameRow, LetterRow

# A copy of the database: whole or absent, for its owner only, and never over another file.


def back_up(backend: Backend, target: Path | str | None = None, label: str = "") -> Path:
    """In a folder, or in the usual one if there is no target, the copy is named for its date."""
    usual = backend.backup_name
    file = Path(target or usual.parent)
    try:
        if file.is_dir() or str(target).endswith(("/", os.sep)):
            file /= f"{usual.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}{label}{usual.suffix}"
        if os.path.lexists(file):
            raise FileExistsError
        _write(backend, file)
    except FileExistsError:
        raise Explained(
            _("{file} already exists; name another file, or remove that one.", file=file)
        ) from None
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Explained(
            _(
                "{file} cannot be written ({cause}); check the folder, its permissions and its "
                "room.",
                file=file,
                cause=cause,
            )
        ) from None
    return file


def _write(backend: Backend, file: Path) -> None:
    descriptor, name = mkstemp(prefix=f"{file.name}.", suffix=".part", dir=file.parent)
    os.close(descriptor)
    part = Path(name)
    try:
        backend.copy_to(part)
        file.touch(mode=0o600, exist_ok=False)  # someone may have taken the name meanwhile
        part.replace(file)
    finally:
        part.unlink(missing_ok=True)


# Backups that are made unasked: one an hour while games go on, thinned out as they age.

FOLDER = "backups"
_EVERY = timedelta(hours=1)
_LATEST, _DAYS = 6, 7
# Its date, and how far the journals and the letters had come.
_STAMP = r"-(\d{8}-\d{6})-auto-(\d+)"


def keep_up(db: Database, now: datetime) -> None:
    folder = db.backend.backup_name.parent / FOLDER
    with db.reading() as tx:
        progress = sum(tx.scalar(select(func.max(t.id))) or 0 for t in (EntryRow, LetterRow))
        # Restored, it would open that game's topic a second time.
        opening = select(GameRow.id).filter_by(tableau_post=None, finished_at=None, is_table=False)
        if not progress or tx.scalar(opening.where(GameRow.opened_at > now - _EVERY).limit(1)):
            return
    if copies := _copies(db):
        made_at, had_come_to, _unused = copies[-1]
        if had_come_to == progress or abs(now - made_at) < _EVERY:
            return
    name = db.backend.backup_name
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        with FileLock(folder / ".lock", blocking=False, mode=0o600):
            stamp = f"{now.astimezone(UTC):%Y%m%d-%H%M%S}-auto-{progress}"
            back_up(db.backend, folder / f"{name.stem}-{stamp}{name.suffix}")
            _thin_out(db)
    except Timeout:
        pass  # another process is at it
    except OSError as error:
        raise Explained(
            _(
                "{folder} cannot be written ({strerror}); check its permissions and its room.",
                folder=folder,
                strerror=error.strerror,
            )
        ) from None


def discard(db: Database) -> None:
    """They hold what has just been erased."""
    for *_unused, file in _copies(db):
        file.unlink(missing_ok=True)


def _thin_out(db: Database) -> None:
    copies = _copies(db)
    last_of_each_day = {made_at.date(): file for made_at, _unused, file in copies}
    kept = {*(file for *_unused, file in copies[-_LATEST:]), *[*last_of_each_day.values()][-_DAYS:]}
    for *_unused, file in copies:
        if file not in kept:
            file.unlink(missing_ok=True)


def _copies(db: Database) -> list[tuple[datetime, int, Path]]:
    """Oldest first. Those that an admin has made are not among them."""
    name = db.backend.backup_name
    pattern = re.compile(re.escape(name.stem) + _STAMP + re.escape(name.suffix))
    named = ((pattern.fullmatch(file.name), file) for file in (name.parent / FOLDER).glob("*"))
    return sorted(
        (datetime.strptime(f"{found[1]}Z", "%Y%m%d-%H%M%S%z"), int(found[2]), file)
        for found, file in named
        if found
    )
