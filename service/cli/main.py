"""The entry point: it runs a command, and words its errors."""

import atexit
import errno
import gc
import io
import sys

import typer

from parsers.errors import Explained
from service.cli.commands import app
from service.cli.language import complain

_DISK_FULL = Explained(
    "The disk is full, and the output is cut short; make room, and run the command again.",
    "Le disque est plein, et la sortie tronquée ; faites de la place, puis relancez la commande.",
)


def main() -> None:
    # Most of what a short command makes lives until it ends, so collecting finds little.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(app(None if sys.argv[1:] else ["--help"], standalone_mode=False) or 0)
    except typer.TyperException as error:
        complain(_misused(error))
        sys.exit(error.exit_code)
    except typer.Abort:  # a question met the end of its input
        sys.exit(1)
    except Explained as error:
        complain(error)
        sys.exit(1)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        complain(_DISK_FULL)
        sys.exit(1)


def _misused(error: typer.TyperException) -> Explained:
    """Typer's own words are in English only."""
    cause, context = error.format_message().rstrip("."), getattr(error, "ctx", None)
    ask = f"{context.command_path if context else 'heraut'} --help"
    return Explained(
        f"Wrong usage ({cause}); see `{ask}`.", f"Commande incorrecte ({cause}) ; voyez « {ask} »."
    )
