"""Keeping the herald at work."""

import sys
from contextlib import nullcontext
from typing import Annotated

import typer

from parsers.errors import Explained
from service.cli import signals
from service.cli.commands.common import (
    DEFAULT_CONFIG,
    AsJson,
    ConfigFile,
    Forum,
    exit_unless,
    flag,
    herald_of,
)
from service.cli.speech import complain, either, show

app = typer.Typer()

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

    with signals.caught() as interruption:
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

    with signals.caught() as interruption, herald_of(config, verbose=verbose) as herald:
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
        signals.caught() as interruption,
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
