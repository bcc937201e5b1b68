"""Checks of this machine alone: its database, its files and its templates."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from jinja2 import TemplateSyntaxError

from parsers.errors import Explained
from service.config import Config
from service.doctor.findings import Check
from service.hints.dictionaries import HUNSPELL, LEXIQUE
from service.store.backend import DatabaseUnusable
from service.store.database import Database
from service.validation import read_text
from service.writing.environment import BUILT_IN, environment

# Checks of this machine alone.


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


# A forum's own templates: each must compile, and should replace something.


def check_overrides(check: Check, folder: Path | None, zone: str) -> None:
    names = [] if folder is None else _templates_in(folder)
    if folder is None or not names:
        check.ok("No template is overridden.", "Aucun gabarit n’est remplacé.")
        return
    blocks = {name: _blocks(check, folder, name, zone) for name in names}
    compiled = {name: found for name, found in blocks.items() if found is not None}
    sources = "".join(read_text(folder / name) for name in compiled)
    idle = [
        f"{name}#{block}"
        for name, found in compiled.items()
        for block in sorted(found.difference(_replaceable(name, zone)))
        if f"#{block}" not in sources  # the forum's own, called with `part`
    ]
    if listed := ", ".join(idle):
        check.warn(
            f"Nothing uses {listed}; name the folder, the file and the block as in {BUILT_IN}.",
            f"Rien n’emploie {listed} ; nommez dossier, fichier et bloc comme dans {BUILT_IN}.",
        )
    elif compiled == blocks:
        check.ok(
            f"Every template in {folder} compiles ({len(names)}).",
            f"Tous les gabarits de {folder} se compilent ({len(names)}).",
        )


def _templates_in(folder: Path) -> list[str]:
    return sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*.j2"))


def _blocks(check: Check, folder: Path, name: str, zone: str) -> set[str] | None:
    file = folder / name
    try:
        return set(environment(zone, folder).get_template(name).blocks)
    except TemplateSyntaxError as error:
        check.fail(
            f"{file}, line {error.lineno}, does not compile ({error.message}); mend it.",
            f"{file}, ligne {error.lineno}, ne se compile pas ({error.message}) ; corrigez-le.",
        )
    except Explained as error:
        check.fail(error.english, error.french)
    return None


def _replaceable(name: str, zone: str) -> Iterator[str]:
    """A game's file may also replace, for that game, a block of `common`."""
    game, _, file = name.partition("/")
    if (BUILT_IN / game).is_dir():
        for built_in in {name, f"common/{file}"}.intersection(_templates_in(BUILT_IN)):
            yield from environment(zone, BUILT_IN).get_template(built_in).blocks
