"""Opening and conducting a game."""

import sys
from typing import Annotated

import typer

from service.cli.commands.common import (
    DEFAULT_CONFIG,
    ConfigFile,
    Forum,
    OptionPairs,
    exit_unless,
    flag,
    herald_of,
)
from service.cli.speech import either

app = typer.Typer()


@app.command("open", help=either("Open a game or a fête.", "Ouvrir une partie ou une fête."))
def open_game(
    game: Annotated[str, typer.Argument(metavar="GAME|FILE")],
    arbiter: Annotated[
        list[str] | None, flag("--arbiter", "NAME", "May be repeated.", "Peut être répété.")
    ] = None,
    section: Annotated[
        int | None,
        flag("--section", "N", "Where to open a new topic.", "Où ouvrir un sujet.", min=1),
    ] = None,
    topic: Annotated[
        str | None,
        flag("--topic", "N|URL", "An existing topic instead.", "Ou bien un sujet existant."),
    ] = None,
    option: OptionPairs = None,
    title: Annotated[
        str | None, flag("--title", "TEXT", "The topic's title.", "Le titre du sujet.")
    ] = None,
    speech: Annotated[
        str, flag("--speech", "TEXT", "The opening speech.", "Le discours d’ouverture.")
    ] = "",
    dry_run: Annotated[
        bool, flag("--dry-run", None, "Check, and post nothing.", "Vérifier sans rien publier.")
    ] = False,
    forum: Forum = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import opening
    from service.worker.admin.opening import Request

    options = opening.options_in(option or [])
    request = Request(game, arbiter or [], section, topic, title, speech, options)
    with herald_of(config) as herald:
        opening.open_it(herald, herald.config.forum_named(forum), request, dry_run=dry_run)


@app.command(help=either("Show what waits for an arbiter.", "Afficher ce qui attend un arbitre."))
def queue(
    ref: Annotated[str | None, typer.Argument()] = None, config: ConfigFile = DEFAULT_CONFIG
) -> None:
    from service.cli import overview

    with herald_of(config) as herald:
        overview.print_queue(herald, ref)


@app.command(help=either("Give a game an arbiter's commands.", "Donner des commandes d’arbitre."))
def say(ref: str, commands: str, config: ConfigFile = DEFAULT_CONFIG) -> None:
    from service.worker.admin import actions
    from service.writing.terminal import plain

    with herald_of(config) as herald:
        reply = actions.say(herald, ref, commands)
    print(plain(reply.text), file=sys.stdout if reply.whole else sys.stderr)
    exit_unless(reply.whole)


@app.command(help=either("Check a game's dice against its seed.", "Vérifier les dés d’une partie."))
def verify(ref: str, config: ConfigFile = DEFAULT_CONFIG) -> None:
    from service.cli import overview

    with herald_of(config) as herald:
        overview.verify(herald, ref)
