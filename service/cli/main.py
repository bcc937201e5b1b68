"""The entry point: it gathers the commands, and words their errors."""

import atexit
import gc
import io
import sys

import typer

from parsers.errors import Explained
from service.cli.commands import games, records, running, setting_up, trials
from service.cli.speech import complain, either

app = typer.Typer(
    help=either("A herald for forum games.", "Un héraut pour les jeux de forum."),
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (setting_up, running, games, records, trials):
    app.add_typer(group.app)


def main() -> None:
    # Most of what a short command makes lives until it ends, so collecting finds little.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app()
    except Explained as error:
        complain(error)
        sys.exit(1)
