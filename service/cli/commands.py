"""The commands and their flags. Each imports its work as it runs, so that a tick starts fast."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parsers.errors import Explained
from service.cli import upkeep
from service.cli.language import complain, either, show

if TYPE_CHECKING:
    from service.worker.herald import Herald

# The flags and the first steps that several commands share.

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


# Before a first game.

app = typer.Typer(
    help=either("A herald for forum games.", "Un héraut pour les jeux de forum."),
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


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
    from service.cli.demo import play_headless, play_live

    if headless is None:
        play_live(port)
    else:
        play_headless(headless)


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
    from service.cli import init_questions

    flags = init_questions.Flags(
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
    init_questions.run(config, flags)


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


# Opening and conducting a game.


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


# Keeping the herald at work.

Budget = Annotated[
    float,
    flag(
        "--budget",
        "SECONDS",
        "How long a tick may send.",
        "Durée maximale des envois.",
        min=0,
        max=86400,
    ),
]
Verbose = Annotated[
    bool, flag("--verbose", None, "Log to standard error.", "Journal sur la sortie d’erreur.")
]


@app.command(
    help=either("Read, referee and send, once. For cron.", "Lire, arbitrer et envoyer, une fois.")
)
def tick(
    budget: Budget = 50,
    retry_login: Annotated[
        bool,
        flag(
            "--retry-login", None, "Try a refused login again.", "Retenter une connexion refusée."
        ),
    ] = False,
    verbose: Verbose = False,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import upkeep
    from service.store.backend import DatabaseUnusable
    from service.worker.admin.health import standing

    alerts, unsaved = list[Explained](), list[Explained]()
    # Cron is told once; a person, whenever he asks.
    is_asked = sys.stderr.isatty()

    def work() -> None:
        alerts.extend(herald.tick(budget, retry_login=retry_login))
        unsaved.extend(upkeep.back_up(herald))

    with upkeep.caught() as interruption:
        try:
            with herald_of(config, verbose=verbose) as herald:
                interruption.run(work, herald.halt.ask)
                if not alerts and is_asked:
                    alerts += filter(None, map(standing, map(herald.station, herald.config.forums)))
        except DatabaseUnusable as error:
            alerts.append(error)
    unusable = next((alert for alert in alerts if isinstance(alert, DatabaseUnusable)), None)
    alerts = [alert for alert in alerts if not isinstance(alert, DatabaseUnusable)]
    for subject, trouble in (("database", unusable), ("backups", next(iter(unsaved), None))):
        if (upkeep.is_news(config, subject, trouble) or is_asked) and trouble:
            alerts.append(trouble)
    for alert in alerts:
        complain(alert)
    exit_unless(interruption.has_come or not (alerts or unusable))


@app.command(help=either("Tick until stopped.", "Lire, arbitrer et envoyer, sans fin."))
def serve(
    every: Annotated[
        float,
        flag(
            "--every",
            "SECONDS",
            "Time between ticks.",
            "Temps entre deux passages.",
            min=1,
            max=86400,
        ),
    ] = 30,
    live_every: Annotated[
        float,
        flag(
            "--live-every",
            "SECONDS",
            "The same, during a live game.",
            "De même, pendant un jeu en direct.",
            min=1,
            max=86400,
        ),
    ] = 3,
    budget: Budget = 50,
    no_console: Annotated[
        bool, flag("--no-console", None, "Leave the console off.", "Ne pas lancer la console.")
    ] = False,
    verbose: Verbose = False,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import console, schedule

    with upkeep.caught() as interruption, herald_of(config, verbose=verbose) as herald:
        for forum, settings in herald.config.forums.items():
            if not settings.by_hand:
                herald.config.password_of(forum)
        with nullcontext() if no_console else console.opened(herald):
            beat = min(every, live_every)
            pacer = schedule.Pacer(herald, budget, every, beat)
            with schedule.backing_up(herald), schedule.repeating(herald, pacer, beat):
                interruption.wait()


@app.command(
    "console",
    help=either(
        "Serve the console alone, beside cron.", "Servir la console seule, à côté de cron."
    ),
)
def console_alone(config: ConfigFile = DEFAULT_CONFIG) -> None:
    from service.cli import console, schedule

    with (
        upkeep.caught() as interruption,
        herald_of(config) as herald,
        console.opened(herald),
        schedule.backing_up(herald),
    ):
        interruption.wait()


@app.command(help=either("Print a login link for the console.", "Donner un lien vers la console."))
def link(
    name: str,
    revoke: Annotated[
        bool,
        flag("--revoke", None, "End his links and logins instead.", "Annuler liens et connexions."),
    ] = False,
    forum: Forum = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import console

    with herald_of(config) as herald:
        action = console.revoke if revoke else console.link
        show(action(herald, herald.config.forum_named(forum), name))


@app.command(help=either("Show the games and any trouble.", "Afficher les parties et les ennuis."))
def status(as_json: AsJson = False, config: ConfigFile = DEFAULT_CONFIG) -> None:
    from service.cli import overview

    with herald_of(config) as herald:
        exit_unless(overview.print_status(herald, as_json=as_json))


# Looking after what is stored.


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
    from service.cli import records

    with herald_of(config) as herald:
        records.export(herald, ref, output)


@app.command(help=either("Erase a member's stored texts.", "Effacer les textes d’un membre."))
def forget(
    name: str,
    yes: Annotated[bool, flag("--yes", None, "Do not ask.", "Ne rien demander.")] = False,
    forum: Forum = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import records

    with herald_of(config) as herald:
        records.forget(herald, herald.config.forum_named(forum), name, asks=not yes)


# Trying rules, themes and texts, with no forum.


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
        from service.worker.referee import surroundings

        with herald_of(config) as herald, herald.db.reading() as tx:
            lists = surroundings.of_forum(tx, herald.config.forum_named(forum))
    exit_unless(print_hints(file, lists, as_json=as_json))
