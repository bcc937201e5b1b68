"""A copy of the database: whole or absent, for its owner only, and never over another file."""

import os
import sqlite3
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkstemp

from parsers.errors import Explained
from service.store.backend import Backend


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
            f"{file} already exists; name another file, or remove that one.",
            f"{file} existe déjà ; choisissez un autre nom, ou supprimez ce fichier.",
        ) from None
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Explained(
            f"{file} cannot be written ({cause}); check the folder, its permissions and its room.",
            f"{file} ne peut être écrit ({cause}) ; vérifiez le dossier, ses droits et la place.",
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
