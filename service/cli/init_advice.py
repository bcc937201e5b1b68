"""What `init` says besides its questions: consent, and the next steps."""

import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

from parsers.errors import _
from service.config import MANUAL
from service.language import localised, show
from service.setup import files
from service.setup.answers import travels_in_clear
from service.setup.files import Settings


def consent() -> str:
    return localised(
        _(
            "Get the consent of the board's administrators first: some forbid a second account, "
            "on\npain of deletion. docs/consent.md has a letter to send them. If they refuse, "
            "play with\nno account: heraut init --engine manual"
        )
    )


def say(file: Path, settings: Settings, *, is_one_of_several: bool) -> None:
    file = file.resolve()
    show(localised(_("\nWritten: {file}", file=file)))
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
        arbiter = next(iter(settings.organisers), localised(_("NAME")))
        steps = _with_an_account(
            line("doctor", "--section", "N", *forum),
            line("open", "joute", "--section", "N", "--arbiter", arbiter, *forum),
        )
        steps.append(_schedule(line("tick"), line("serve")))
    show(localised(_("\nNext:")))
    for rank, (step, command) in enumerate(steps, 1):
        show(f"{rank}. {step}\n     {command}")


def _remarks(file: Path, settings: Settings) -> list[str]:
    remarks = []
    if settings.password_file:
        kept = file.parent / settings.password_file
        remarks.append(localised(_("The password is in {kept}", kept=kept)))
    if variable := settings.password_env:
        remarks.append(
            localised(
                _(
                    "Set {variable} to the password wherever the herald runs, cron included.",
                    variable=variable,
                )
            )
        )
    if settings.username and travels_in_clear(settings.url):
        remarks.append(
            localised(
                _("Warning: without https the password travels in clear; use it nowhere else.")
            )
        )
    return remarks


def _with_an_account(doctor: str, opening: str) -> list[tuple[str, str]]:
    checking = localised(
        _("Check the account. N is the number in the address of the games' section.")
    )
    return [(checking, doctor), (localised(_("Open a game.")), opening)]


def _by_hand(doctor: str, serve: str) -> list[tuple[str, str]]:
    serving = localised(_("Start the console, where games are opened and messages are copied."))
    return [
        (localised(_("Check the installation.")), doctor),
        (serving, serve),
    ]


def _schedule(tick: str, serve: str) -> tuple[str, str]:
    if files.ON_WINDOWS:
        return localised(_("Keep the herald running, in a window that stays open.")), serve
    return localised(
        _("Have it run every minute: add this line with `crontab -e`.")
    ), "* * * * * " + tick.replace("%", r"\%")
