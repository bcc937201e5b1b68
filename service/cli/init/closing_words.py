"""What `init` says besides its questions: consent, and the next steps."""

import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path
from urllib.parse import urlsplit

from service.cli.init import files
from service.cli.init.settings import Settings
from service.cli.speech import either, show
from service.config import MANUAL

_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")


def consent() -> str:
    return either(
        "Get the consent of the board's administrators first: some forbid a second account, on\n"
        "pain of deletion. docs/consent.md has a letter to send them. If they refuse, play with\n"
        "no account: heraut init --engine manual",
        "Obtenez d’abord l’accord des administrateurs du forum : certains interdisent un second\n"
        "compte, sous peine de suppression. docs/consent.md propose une lettre. S’ils refusent,\n"
        "jouez sans compte : heraut init --engine manual",
    )


def say(file: Path, settings: Settings, *, is_one_of_several: bool) -> None:
    file = file.resolve()
    show(either(f"\nWritten: {file}", f"\nÉcrit : {file}"))
    for remark in _remarks(file, settings):
        show(remark)
    # The environment that holds the command may not be active in the next terminal, or in cron.
    heraut = shutil.which("heraut", path=sysconfig.get_path("scripts")) or "heraut"
    config = ["--config", str(file)]
    forum = ["--forum", settings.name] if is_one_of_several else []

    def line(command: str, *flags: str) -> str:
        join = subprocess.list2cmdline if files.ON_WINDOWS else shlex.join
        return join([heraut, command, *flags, *config])

    steps = _by_hand(line("doctor", *forum), line("serve"))
    if settings.engine != MANUAL:
        arbiter = next(iter(settings.organisers), either("NAME", "NOM"))
        steps = _with_an_account(
            line("doctor", "--section", "N", *forum),
            line("open", "joute", "--section", "N", "--arbiter", arbiter, *forum),
        )
        steps.append(_schedule(line("tick"), line("serve")))
    show(either("\nNext:", "\nEnsuite :"))
    for rank, (step, command) in enumerate(steps, 1):
        show(f"{rank}. {step}\n     {command}")


def _remarks(file: Path, settings: Settings) -> list[str]:
    remarks, url = [], urlsplit(settings.url)
    if settings.password_file:
        kept = file.parent / settings.password_file
        remarks.append(either(f"The password is in {kept}", f"Le mot de passe est dans {kept}"))
    if variable := settings.password_env:
        remarks.append(
            either(
                f"Set {variable} to the password wherever the herald runs, cron included.",
                f"Mettez le mot de passe dans {variable} là où tourne le héraut, cron compris.",
            )
        )
    if settings.username and url.scheme == "http" and url.hostname not in _THIS_MACHINE:
        remarks.append(
            either(
                "Warning: without https the password travels in clear; use it nowhere else.",
                "Attention : sans https, le mot de passe circule en clair ; ne l’employez pas "
                "ailleurs.",
            )
        )
    return remarks


def _with_an_account(doctor: str, opening: str) -> list[tuple[str, str]]:
    checking = either(
        "Check the account. N is the number in the address of the games' section.",
        "Vérifiez le compte. N est le numéro qui figure dans l’adresse de la section des jeux.",
    )
    return [(checking, doctor), (either("Open a game.", "Ouvrez une partie."), opening)]


def _by_hand(doctor: str, serve: str) -> list[tuple[str, str]]:
    serving = either(
        "Start the console, where games are opened and messages are copied.",
        "Lancez la console, où l’on ouvre les parties et recopie les messages.",
    )
    return [
        (either("Check the installation.", "Vérifiez l’installation."), doctor),
        (serving, serve),
    ]


def _schedule(tick: str, serve: str) -> tuple[str, str]:
    if files.ON_WINDOWS:
        return either(
            "Keep the herald running, in a window that stays open.",
            "Laissez tourner le héraut, dans une fenêtre qui reste ouverte.",
        ), serve
    return either(
        "Have it run every minute: add this line with `crontab -e`.",
        "Faites-le passer chaque minute : ajoutez cette ligne avec « crontab -e ».",
    ), "* * * * * " + tick.replace("%", r"\%")
