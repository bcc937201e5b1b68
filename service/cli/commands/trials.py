"""Trying rules, themes and texts, with no forum."""

from pathlib import Path
from typing import Annotated

import typer

from service.cli.commands.common import (
    DEFAULT_CONFIG,
    AsJson,
    ConfigFile,
    Files,
    Forum,
    OptionPairs,
    exit_unless,
    flag,
    herald_of,
)
from service.cli.speech import either

app = typer.Typer()


@app.command(help=either("Play scenario files, with no forum.", "Jouer des scénarios, sans forum."))
def play(files: Files, as_json: AsJson = False, config: ConfigFile = DEFAULT_CONFIG) -> None:
    from service.cli import offline

    exit_unless(offline.play(files, as_json=as_json))


@app.command(
    help=either("Play many games, to see what wins.", "Jouer maintes parties, pour voir qui gagne.")
)
def simulate(
    game: str,
    option: OptionPairs = None,
    players: Annotated[
        int, flag("--players", "N", "In each game.", "Par partie.", min=2, max=64)
    ] = 8,
    games: Annotated[
        int, flag("--games", "N", "How many to play.", "Combien en jouer.", min=1, max=100_000)
    ] = 100,
    seed: Annotated[
        int, flag("--seed", "N", "Another gives other games.", "Pour d’autres parties.", min=0)
    ] = 0,
    as_json: AsJson = False,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import opening, simulate

    options = opening.options_in(option or [])
    simulate.run(game, options, players=players, games=games, seed=seed, as_json=as_json)


@app.command(
    help=either("Show what is read in saved topic pages.", "Lire des pages de sujet enregistrées.")
)
def read(
    engine: str,
    files: Files,
    as_json: AsJson = False,
    forum: Forum = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import offline

    theme = offline.theme_for(engine.lower(), config, forum)
    exit_unless(offline.read(engine.lower(), theme, files, as_json=as_json))


@app.command(
    help=either(
        "Show what would be proposed for texts.", "Afficher les indices relevés dans des textes."
    )
)
def hints(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    as_json: AsJson = False,
    forum: Annotated[
        str | None,
        flag("--forum", "NAME", "Use its word lists.", "Employer ses listes de mots."),
    ] = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli.hints import print_hints

    lists = None
    if forum is not None:
        from service.worker.referee import word_lists

        with herald_of(config) as herald, herald.db.reading() as tx:
            lists = word_lists.of_forum(tx, herald.config.forum_named(forum))
    exit_unless(print_hints(file, lists, as_json=as_json))
