"""The commands and their flags. Each imports its work as it runs, so that a tick starts fast."""

import gc
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parsers.errors import Explained, Wording, _
from service.language import complain, localised, show

if TYPE_CHECKING:
    from service.worker.herald import Herald

# The flags and the first steps that several commands share.

ConfigFile = Annotated[
    Path,
    typer.Option(
        "--config",
        envvar="HERAUT_CONFIG",
        metavar="FILE",
        help=localised(_("The configuration.")),
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help=localised(_("Print JSON.")))]
Files = Annotated[list[Path], typer.Argument(metavar="FILE…")]
DEFAULT_CONFIG = Path("heraut.toml")


def flag(name: str, metavar: str | None, wording: Wording, **limits: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=localised(wording), **limits)


OptionPairs = Annotated[list[str] | None, flag("--option", "KEY=VALUE", _("May be repeated."))]
Forum = Annotated[
    str | None,
    flag("--forum", "NAME", _("Which, if there are several.")),
]


@contextmanager
def herald_of(config: Path, *, verbose: bool = False) -> "Iterator[Herald]":
    from service import logs
    from service.worker.herald import configured

    with configured(config) as herald, logs.kept(herald.config.log_file, verbose=verbose):
        yield herald


@contextmanager
def _importing() -> Iterator[None]:
    """Modules live until the end, so the collector need never look at what they make."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def exit_unless(good: bool) -> None:
    if not good:
        raise typer.Exit(1)


# Before a first game.

app = typer.Typer(
    help=localised(_("A herald for forum games.")),
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.command(help=localised(_("Run a practice forum with simulated players.")))
def demo(
    headless: Annotated[
        str | None,
        flag("--headless", "GAME", _("Play one game and print it.")),
    ] = None,
    port: Annotated[int, flag("--port", "N", _("0 takes any free one."))] = 0,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli.demo import play_headless, play_live

    if headless is None:
        play_live(port)
    else:
        play_headless(headless)


@app.command(help=localised(_("Set up and run the herald from a browser.")))
def start(
    no_browser: Annotated[
        bool, flag("--no-browser", None, _("Print the address instead."))
    ] = False,
    quiet: Annotated[bool, flag("--quiet", None, _("Neither open it nor print it."))] = False,
    config: Annotated[
        Path | None, flag("--config", "FILE", _("The configuration."), envvar="HERAUT_CONFIG")
    ] = None,
) -> None:
    from service.desktop.starting import start

    here = DEFAULT_CONFIG if DEFAULT_CONFIG.exists() else None
    start(config or here, opens=not (no_browser or quiet), prints=not quiet)


@app.command(help=localised(_("Write a configuration.")))
def init(
    url: Annotated[str | None, flag("--url", "URL", _("Any page of the forum."))] = None,
    engine: Annotated[
        str | None,
        flag("--engine", "NAME", _("Its engine, or manual.")),
    ] = None,
    board: Annotated[
        str | None,
        flag("--board", "NAME", _("With manual: whose BBCode.")),
    ] = None,
    username: Annotated[str | None, flag("--username", "NAME", _("The herald's account."))] = None,
    password_env: Annotated[
        str | None,
        flag("--password-env", "NAME", _("The password's variable.")),
    ] = None,
    password_file: Annotated[
        str | None,
        flag("--password-file", "FILE", _("Or a file that holds it.")),
    ] = None,
    password_stdin: Annotated[
        bool,
        flag("--password-stdin", None, _("Or read it from a pipe.")),
    ] = False,
    organiser: Annotated[
        list[str] | None, flag("--organiser", "NAME", _("May be repeated."))
    ] = None,
    timezone: Annotated[str | None, flag("--timezone", "ZONE", _("Such as Europe/Paris."))] = None,
    forum: Annotated[
        str | None,
        flag("--forum", "NAME", _("Its name in the file.")),
    ] = None,
    add: Annotated[bool, flag("--add", None, _("Add to an existing file."))] = False,
    no_input: Annotated[bool, flag("--no-input", None, _("Ask nothing."))] = False,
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


@app.command(help=localised(_("Check each account, and say what to change.")))
def doctor(
    section: Annotated[int | None, flag("--section", "N", _("The games' section."), min=1)] = None,
    topic: Annotated[int | None, flag("--topic", "N", _("A topic to read."), min=1)] = None,
    post: Annotated[
        bool,
        flag("--post", None, _("Write a test topic and PM.")),
    ] = False,
    tune: Annotated[
        bool,
        flag("--tune", None, _("Give the account full dates and the stock style.")),
    ] = False,
    report: Annotated[
        Path | None,
        flag("--report", "FILE", _("Save a report, with no secret in it, to attach to a bug.")),
    ] = None,
    as_json: AsJson = False,
    forum: Forum = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli.doctor import run
    from service.doctor.examination import Request

    exit_unless(run(config, Request(forum, section, topic, post, tune), report, as_json=as_json))


# Opening and conducting a game.


@app.command("open", help=localised(_("Open a game or a fête.")))
def open_game(
    game: Annotated[str, typer.Argument(metavar="GAME|FILE")],
    arbiter: Annotated[list[str] | None, flag("--arbiter", "NAME", _("May be repeated."))] = None,
    section: Annotated[
        int | None,
        flag("--section", "N", _("Where to open a new topic."), min=1),
    ] = None,
    topic: Annotated[
        str | None,
        flag("--topic", "N|URL", _("An existing topic instead.")),
    ] = None,
    option: OptionPairs = None,
    title: Annotated[str | None, flag("--title", "TEXT", _("The topic's title."))] = None,
    speech: Annotated[str, flag("--speech", "TEXT", _("The opening speech."))] = "",
    dry_run: Annotated[bool, flag("--dry-run", None, _("Check, and post nothing."))] = False,
    forum: Forum = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import opening
    from service.worker.admin.opening import Request

    options = opening.options_in(option or [])
    request = Request(game, arbiter or [], section, topic, title, speech, options)
    with herald_of(config) as herald:
        opening.open_it(herald, herald.config.forum_named(forum), request, dry_run=dry_run)


@app.command(help=localised(_("Show what waits for an arbiter.")))
def queue(
    ref: Annotated[str | None, typer.Argument()] = None, config: ConfigFile = DEFAULT_CONFIG
) -> None:
    from service.cli import overview

    with herald_of(config) as herald:
        overview.print_queue(herald, ref)


@app.command(help=localised(_("Give a game an arbiter's commands.")))
def say(ref: str, commands: str, config: ConfigFile = DEFAULT_CONFIG) -> None:
    from service.worker.admin import actions
    from service.writing.terminal import plain

    with herald_of(config) as herald:
        reply = actions.say(herald, ref, commands)
    print(plain(reply.text), file=sys.stdout if reply.whole else sys.stderr)
    exit_unless(reply.whole)


@app.command(help=localised(_("Check a game's dice against its seed.")))
def verify(ref: str, config: ConfigFile = DEFAULT_CONFIG) -> None:
    from service.cli.verify import verify

    with herald_of(config) as herald:
        verify(herald, ref)


# Keeping the herald at work.

Budget = Annotated[
    float,
    flag(
        "--budget",
        "SECONDS",
        _("How long a tick may send."),
        min=0,
        max=86400,
    ),
]
Verbose = Annotated[bool, flag("--verbose", None, _("Log to standard error."))]


@app.command(help=localised(_("Read, referee and send, once. For cron.")))
def tick(
    budget: Budget = 50,
    retry_login: Annotated[
        bool,
        flag("--retry-login", None, _("Try a refused login again.")),
    ] = False,
    verbose: Verbose = False,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    with _importing():
        from service.running import upkeep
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
                    alerts += filter(None, map(standing, map(herald.context, herald.config.forums)))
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


@app.command(help=localised(_("Tick until stopped.")))
def serve(
    every: Annotated[
        float,
        flag(
            "--every",
            "SECONDS",
            _("Time between ticks."),
            min=1,
            max=86400,
        ),
    ] = 30,
    live_every: Annotated[
        float,
        flag(
            "--live-every",
            "SECONDS",
            _("The same, during a live game."),
            min=1,
            max=86400,
        ),
    ] = 3,
    budget: Budget = 50,
    no_console: Annotated[bool, flag("--no-console", None, _("Leave the console off."))] = False,
    verbose: Verbose = False,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import console
    from service.running import schedule, upkeep

    with upkeep.caught() as interruption, herald_of(config, verbose=verbose) as herald:
        for forum, settings in herald.config.forums.items():
            if not settings.by_hand:
                herald.config.password_of(forum)
        with (
            nullcontext() if no_console else console.opened(herald),
            schedule.at_work(herald, budget, every, live_every),
        ):
            interruption.wait()


@app.command(
    "console",
    help=localised(_("Serve the console alone, beside cron.")),
)
def console_alone(config: ConfigFile = DEFAULT_CONFIG) -> None:
    from service.cli import console
    from service.running import schedule, upkeep

    with (
        upkeep.caught() as interruption,
        herald_of(config) as herald,
        console.opened(herald),
        schedule.backing_up(herald),
    ):
        interruption.wait()


@app.command(help=localised(_("Print a login link for the console.")))
def link(
    name: str,
    revoke: Annotated[
        bool,
        flag("--revoke", None, _("End his links and logins instead.")),
    ] = False,
    forum: Forum = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import console
    from service.worker.admin import actions

    with herald_of(config) as herald:
        action = console.revoke if revoke else actions.login_link
        show(action(herald, herald.config.forum_named(forum), name))


@app.command(help=localised(_("Show the games and any trouble.")))
def status(as_json: AsJson = False, config: ConfigFile = DEFAULT_CONFIG) -> None:
    from service.cli import overview

    with herald_of(config) as herald:
        exit_unless(overview.print_status(herald, as_json=as_json))


# Looking after what is stored.


@app.command(help=localised(_("Copy the database safely.")))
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


@app.command(help=localised(_("Write a game out as a scenario.")))
def export(
    ref: str,
    output: Annotated[Path | None, flag("--output", "FILE", _("Save it there."))] = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import records

    with herald_of(config) as herald:
        records.export(herald, ref, output)


@app.command(help=localised(_("Save a game or a fête as one HTML page.")))
def chronicle(
    ref: str,
    output: Annotated[Path | None, flag("--output", "FILE", _("Save it there."))] = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import records

    with herald_of(config) as herald:
        records.chronicle(herald, ref, output)


@app.command(help=localised(_("Erase a member's stored texts.")))
def forget(
    name: str,
    yes: Annotated[bool, flag("--yes", None, _("Do not ask."))] = False,
    forum: Forum = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import records

    with herald_of(config) as herald:
        records.forget(herald, herald.config.forum_named(forum), name, asks=not yes)


# Trying rules, themes and texts, with no forum.


@app.command(help=localised(_("Play scenario files, with no forum.")))
def play(files: Files, as_json: AsJson = False, config: ConfigFile = DEFAULT_CONFIG) -> None:
    from service.cli import offline

    exit_unless(offline.play(files, as_json=as_json))


@app.command(help=localised(_("Play many games, to see what wins.")))
def simulate(
    game: str,
    option: OptionPairs = None,
    players: Annotated[int, flag("--players", "N", _("In each game."), min=2, max=64)] = 8,
    games: Annotated[int, flag("--games", "N", _("How many to play."), min=1, max=100_000)] = 100,
    seed: Annotated[int, flag("--seed", "N", _("Another gives other games."), min=0)] = 0,
    as_json: AsJson = False,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    from service.cli import opening, simulate

    options = opening.options_in(option or [])
    simulate.run(game, options, players=players, games=games, seed=seed, as_json=as_json)


@app.command(help=localised(_("Show what is read in saved topic pages.")))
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


@app.command(help=localised(_("Show what would be proposed for texts.")))
def hints(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    as_json: AsJson = False,
    forum: Annotated[
        str | None,
        flag("--forum", "NAME", _("Use its word lists.")),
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
