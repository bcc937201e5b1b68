"""Before a first game."""

from pathlib import Path
from typing import Annotated

import typer

from service.cli.commands.common import (
    DEFAULT_CONFIG,
    AsJson,
    ConfigFile,
    Forum,
    exit_unless,
    flag,
)
from service.cli.speech import either

app = typer.Typer()


@app.command(
    help=either("Run a practice forum with simulated players.", "Lancer un forum d’exercice.")
)
def demo(
    headless: Annotated[
        str | None,
        flag(
            "--headless", "GAME", "Play one game and print it.", "Jouer une partie et l’afficher."
        ),
    ] = None,
    port: Annotated[int, flag("--port", "N", "0 takes any free one.", "0 pour un port libre.")] = 0,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import showcase

    if headless is None:
        showcase.live(port)
    else:
        showcase.headless(headless)


@app.command(help=either("Write a configuration.", "Écrire une configuration."))
def init(
    url: Annotated[
        str | None, flag("--url", "URL", "Any page of the forum.", "Une page du forum.")
    ] = None,
    engine: Annotated[
        str | None,
        flag("--engine", "NAME", "Its engine, or manual.", "Son moteur, ou manual."),
    ] = None,
    board: Annotated[
        str | None,
        flag("--board", "NAME", "With manual: whose BBCode.", "Avec manual : quel BBCode."),
    ] = None,
    username: Annotated[
        str | None, flag("--username", "NAME", "The herald's account.", "Le compte du héraut.")
    ] = None,
    password_env: Annotated[
        str | None,
        flag("--password-env", "NAME", "The password's variable.", "La variable du mot de passe."),
    ] = None,
    password_file: Annotated[
        str | None,
        flag("--password-file", "FILE", "Or a file that holds it.", "Ou son fichier."),
    ] = None,
    password_stdin: Annotated[
        bool,
        flag("--password-stdin", None, "Or read it from a pipe.", "Ou le lire dans un tube."),
    ] = False,
    organiser: Annotated[
        list[str] | None, flag("--organiser", "NAME", "May be repeated.", "Peut être répété.")
    ] = None,
    timezone: Annotated[
        str | None, flag("--timezone", "ZONE", "Such as Europe/Paris.", "Comme Europe/Paris.")
    ] = None,
    forum: Annotated[
        str | None,
        flag("--forum", "NAME", "Its name in the file.", "Son nom dans le fichier."),
    ] = None,
    add: Annotated[
        bool, flag("--add", None, "Add to an existing file.", "Compléter un fichier existant.")
    ] = False,
    no_input: Annotated[
        bool, flag("--no-input", None, "Ask nothing.", "Ne poser aucune question.")
    ] = False,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli.init import interview

    flags = interview.Flags(
        url=url,
        engine=engine,
        board=board,
        username=username,
        password_env=password_env,
        password_file=password_file,
        password_stdin=password_stdin,
        organisers=organiser or [],
        timezone=timezone,
        forum=forum,
        add=add,
        no_input=no_input,
    )
    interview.run(config, flags)


@app.command(help=either("Check each account, and say what to change.", "Vérifier chaque compte."))
def doctor(
    section: Annotated[
        int | None, flag("--section", "N", "The games' section.", "La section des jeux.", min=1)
    ] = None,
    topic: Annotated[
        int | None, flag("--topic", "N", "A topic to read.", "Un sujet à lire.", min=1)
    ] = None,
    post: Annotated[
        bool,
        flag("--post", None, "Write a test topic and PM.", "Écrire un sujet et un MP d’essai."),
    ] = False,
    tune: Annotated[
        bool,
        flag(
            "--tune",
            None,
            "Give the account full dates and the stock style.",
            "Donner au compte des dates complètes et le style d’origine.",
        ),
    ] = False,
    report: Annotated[
        Path | None,
        flag(
            "--report",
            "FILE",
            "Save a report, with no secret in it, to attach to a bug.",
            "Enregistrer un rapport, sans nul secret, à joindre à un signalement.",
        ),
    ] = None,
    as_json: AsJson = False,
    forum: Forum = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli.doctor import run
    from service.doctor.examination import Request

    exit_unless(run(config, Request(forum, section, topic, post, tune), report, as_json=as_json))
