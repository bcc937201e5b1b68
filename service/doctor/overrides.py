"""A forum's own templates: each must compile, and should replace something."""

from collections.abc import Iterator
from pathlib import Path

from jinja2 import TemplateSyntaxError

from parsers.errors import Explained
from service.doctor.findings import Check
from service.validation import read_text
from service.writing.environment import BUILT_IN, environment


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
