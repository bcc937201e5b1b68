"""Checks of this machine alone: its database, its files and its templates."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from jinja2 import TemplateSyntaxError

from parsers.errors import Explained, _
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
        raise DatabaseUnusable(_("{file} is damaged; put back a copy of it.", file=db.file))
    if not _warn_if_shared(check, db.file):
        check.ok(_("{file} is sound.", file=db.file))


def check_password_file(check: Check, config: Config, forum: str) -> None:
    if (file := config.password_file_of(forum)) and not _warn_if_shared(check, file):
        check.ok(_("The password is in {file}.", file=file))


def check_dictionaries(check: Check) -> None:
    if HUNSPELL.load() is None or LEXIQUE.load() is None:
        check.warn(
            _(
                "A dictionary is missing or damaged, so fewer marks are proposed to arbiters; in "
                "Héraut's folder, run `pip install --force-reinstall --no-deps .`."
            )
        )
    else:
        check.ok(_("The hints' dictionaries load."))


def _check_postgres(check: Check) -> None:
    if shutil.which("pg_dump"):
        check.ok(_("PostgreSQL answers."))
    else:
        check.warn(_("Backups and upgrades need pg_dump; install PostgreSQL's client programs."))


def _warn_if_shared(check: Check, file: Path) -> bool:
    """On Windows a file's mode does not tell."""
    if is_shared := os.name == "posix" and bool(file.stat().st_mode & 0o044):
        check.warn(
            _("Other users of this machine may read {file}; run `chmod 600` on it.", file=file)
        )
    return is_shared


# A forum's own templates: each must compile, and should replace something.


def check_overrides(check: Check, folder: Path | None, zone: str) -> None:
    names = [] if folder is None else _templates_in(folder)
    if folder is None or not names:
        check.ok(_("No template is overridden."))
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
            _(
                "Nothing uses {listed}; name the folder, the file and the block as in {built_in}.",
                listed=listed,
                built_in=BUILT_IN,
            )
        )
    elif compiled == blocks:
        check.ok(
            _("Every template in {folder} compiles ({count}).", folder=folder, count=len(names))
        )


def _templates_in(folder: Path) -> list[str]:
    return sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*.j2"))


def _blocks(check: Check, folder: Path, name: str, zone: str) -> set[str] | None:
    file = folder / name
    try:
        return set(environment(zone, folder).get_template(name).blocks)
    except TemplateSyntaxError as error:
        check.fail(
            _(
                "{file}, line {lineno}, does not compile ({message}); mend it.",
                file=file,
                lineno=error.lineno,
                message=error.message,
            )
        )
    except Explained as error:
        check.fail(error)
    return None


def _replaceable(name: str, zone: str) -> Iterator[str]:
    """A game's file may also replace, for that game, a block of `common`."""
    game, _unused, file = name.partition("/")
    if (BUILT_IN / game).is_dir():
        for built_in in {name, f"common/{file}"}.intersection(_templates_in(BUILT_IN)):
            yield from environment(zone, BUILT_IN).get_template(built_in).blocks
