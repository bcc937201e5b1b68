"""Checks of this machine alone."""

import os
import shutil
from pathlib import Path

from service.config import Config
from service.doctor.findings import Check
from service.hints.dictionaries import HUNSPELL, LEXIQUE
from service.store.backend import DatabaseUnusable
from service.store.database import Database


def check_database(check: Check, db: Database) -> None:
    if db.file is None:
        _check_postgres(check)
        return
    with db.backend.reader.connect() as connection:
        verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
    if verdict != "ok":
        raise DatabaseUnusable(
            f"{db.file} is damaged; put back a copy of it.",
            f"{db.file} est endommagé ; remettez-en une copie.",
        )
    if not _warn_if_shared(check, db.file):
        check.ok(f"{db.file} is sound.", f"{db.file} est en bon état.")


def check_password_file(check: Check, config: Config, forum: str) -> None:
    if (file := config.password_file_of(forum)) and not _warn_if_shared(check, file):
        check.ok(f"The password is in {file}.", f"Le mot de passe est dans {file}.")


def check_dictionaries(check: Check) -> None:
    if HUNSPELL.load() is None or LEXIQUE.load() is None:
        check.warn(
            "A dictionary is missing or damaged, so fewer marks are proposed to arbiters; in "
            "Héraut's folder, run `pip install --force-reinstall --no-deps .`.",
            "Un dictionnaire est absent ou abîmé, et les arbitres auront moins d’indices ; dans le "
            "dossier de Héraut, lancez « pip install --force-reinstall --no-deps . ».",
        )
    else:
        check.ok("The hints' dictionaries load.", "Les dictionnaires des indices se chargent.")


def _check_postgres(check: Check) -> None:
    if shutil.which("pg_dump"):
        check.ok("PostgreSQL answers.", "PostgreSQL répond.")
    else:
        check.warn(
            "Backups and upgrades need pg_dump; install PostgreSQL's client programs.",
            "Sauvegardes et mises à jour demandent pg_dump ; installez les programmes clients de "
            "PostgreSQL.",
        )


def _warn_if_shared(check: Check, file: Path) -> bool:
    """On Windows a file's mode does not tell."""
    if is_shared := os.name == "posix" and bool(file.stat().st_mode & 0o044):
        check.warn(
            f"Other users of this machine may read {file}; run `chmod 600` on it.",
            f"D’autres comptes de cette machine peuvent lire {file} ; appliquez-lui « chmod 600 ».",
        )
    return is_shared
