"""The commands and their flags. Each imports what it needs, so that an idle tick stays light."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from parsers.errors import Explained
from service.cli.speech import complain, either

app = typer.Typer(
    help=either("A herald for forum games.", "Un héraut pour les jeux de forum."),
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

ConfigFile = Annotated[
    Path,
    typer.Option(
        "--config",
        envvar="HERAUT_CONFIG",
        metavar="FILE",
        help=either("The configuration.", "La configuration."),
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help=either("Print JSON.", "Écrire du JSON."))]
Files = Annotated[list[Path], typer.Argument(metavar="FILE…")]
DEFAULT_CONFIG = Path("heraut.toml")


def _exit_unless(good: bool) -> None:
    if not good:
        raise typer.Exit(1)


@app.command(help=either("Play scenario files, with no forum.", "Jouer des scénarios, sans forum."))
def play(files: Files, as_json: AsJson = False, config: ConfigFile = DEFAULT_CONFIG) -> None:
    from service.cli import offline

    _exit_unless(offline.play(files, as_json=as_json))


@app.command(
    help=either("Show what is read in saved topic pages.", "Lire des pages de sujet enregistrées.")
)
def read(
    engine: str, files: Files, as_json: AsJson = False, config: ConfigFile = DEFAULT_CONFIG
) -> None:
    from service.cli import offline

    _exit_unless(offline.read(engine, files, as_json=as_json))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app()
    except Explained as error:
        complain(error)
        sys.exit(1)
