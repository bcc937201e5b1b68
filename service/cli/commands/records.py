"""Looking after what is stored."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from service.cli.commands.common import (
    DEFAULT_CONFIG,
    ConfigFile,
    Forum,
    flag,
    herald_of,
)
from service.cli.speech import either, show

app = typer.Typer()


@app.command(help=either("Copy the database safely.", "Sauvegarder la base."))
def backup(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]")] = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.config import read_config
    from service.store.backups import back_up
    from service.store.database import Database

    settings = read_config(config)
    place = settings.database_file or settings.database
    with closing(Database(place, settings.folder, creates=False)) as db:
        show(str(back_up(db.backend, file)))


@app.command(help=either("Write a game out as a scenario.", "Écrire une partie en scénario."))
def export(
    ref: str,
    output: Annotated[
        Path | None, flag("--output", "FILE", "Save it there.", "L’enregistrer dans ce fichier.")
    ] = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import exporting

    with herald_of(config) as herald:
        exporting.export(herald, ref, output)


@app.command(help=either("Erase a member's stored texts.", "Effacer les textes d’un membre."))
def forget(
    name: str,
    yes: Annotated[bool, flag("--yes", None, "Do not ask.", "Ne rien demander.")] = False,
    forum: Forum = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import forgetting

    with herald_of(config) as herald:
        forgetting.forget(herald, herald.config.forum_named(forum), name, asks=not yes)
