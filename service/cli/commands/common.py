"""The flags and the first steps that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from service.cli.speech import either

if TYPE_CHECKING:
    from service.worker.herald import Herald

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


def flag(name: str, metavar: str | None, english: str, french: str, **limits: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=either(english, french), **limits)


OptionPairs = Annotated[
    list[str] | None, flag("--option", "KEY=VALUE", "May be repeated.", "Peut être répété.")
]
Forum = Annotated[
    str | None,
    flag("--forum", "NAME", "Which, if there are several.", "Lequel, s’il y en a plusieurs."),
]


@contextmanager
def herald_of(config: Path, *, verbose: bool = False) -> "Iterator[Herald]":
    from service import logs
    from service.worker.herald import configured

    with configured(config) as herald, logs.kept(herald.config.log_file, verbose=verbose):
        yield herald


def exit_unless(good: bool) -> None:
    if not good:
        raise typer.Exit(1)
