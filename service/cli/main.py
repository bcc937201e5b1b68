"""The entry point: it runs a command, and words its errors."""

import atexit
import errno
import gc
import io
import os
import sys

import typer

from parsers.errors import Explained, _
from service.cli import usage
from service.cli.commands import app
from service.language import complain

_DISK_FULL = Explained(
    _("The disk is full, and the output is cut short; make room, and run the command again.")
)


def main() -> None:
    # Most of what a short command makes lives until it ends, so collecting finds little.
    gc.set_threshold(100_000)
    # Looking for plugins reads every installed package's metadata.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    usage.translate_help()
    try:
        sys.exit(app(None if sys.argv[1:] else ["--help"], standalone_mode=False) or 0)
    except typer.TyperException as error:
        complain(usage.misuse(error))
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
