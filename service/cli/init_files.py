"""What `init` leaves behind: the configuration, the password, and the next steps."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tomllib
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from getpass import getuser
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from parsers.errors import Explained, Invalid, _, located
from service.cli.language import complain, localised, show
from service.config import DEFAULT_ZONE, MANUAL
from service.validation import read_text

# Writing the configuration and the password: both whole, or neither.

# One forum's answers, and the commented TOML that holds them.

_COMMENTS = {
    "engine": _("The forum's software."),
    "board": _("The engine whose BBCode is written."),
    "url": _("The address that a browser ends up on."),
    "username": _("The herald's own account."),
    "password_file": _("The file that holds its password. Show it to nobody."),
    "password_env": _("The environment variable that holds its password."),
    "organisers": _("Members who may open games."),
    "timezone": _("The zone of the times that the herald writes and reads."),
}


@dataclass(frozen=True)
class Settings:
    """`password` is one that has yet to be put in a file."""

    name: str
    engine: str
    url: str
    board: str | None = None
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    password_file: str | None = None
    password_env: str | None = None
    organisers: tuple[str, ...] = ()
    timezone: str = DEFAULT_ZONE


def preamble(zone: str) -> str:
    heading = localised(
        _("# Héraut. docs/configuration.md describes every key; `heraut doctor` checks them.")
    )
    return f"{heading}\n\n{_entry('timezone', zone)}"


def table(settings: Settings, usual_zone: str) -> str:
    values = {key: getattr(settings, key) for key in _COMMENTS}
    if settings.timezone == usual_zone:
        del values["timezone"]
    is_bare = re.fullmatch(r"[A-Za-z0-9_-]+", settings.name)
    comment = localised(_("Games are stored under this name: do not change it."))
    text = f"\n# {comment}\n[forums.{settings.name if is_bare else _toml(settings.name)}]\n"
    text += "".join(_entry(key, value) for key, value in values.items() if value is not None)
    if settings.engine != MANUAL:
        comment = localised(
            _("Seconds that the forum demands between two messages, if not its engine's usual.")
        )
        text += f"# {comment}\n# flood_interval = 30\n"
    return text


def _entry(key: str, value: str | Sequence[str]) -> str:
    return f"# {localised(_COMMENTS[key])}\n{key} = {_toml(value)}\n"


def _toml(value: str | Sequence[str]) -> str:
    """JSON's strings and lists are TOML's, but for DEL, which TOML wants escaped."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


# Writing the configuration and the password: both whole, or neither.

ON_WINDOWS = os.name == "nt"


@dataclass(frozen=True)
class Destination:
    """`former` is the file's text before the questions, if it existed."""

    file: Path
    former: str | None

    @classmethod
    def at(cls, file: Path) -> "Destination":
        """Fails at once, rather than after the questions."""
        file = file.resolve()
        if not (os.access(file.parent, os.W_OK | os.X_OK) and file.parent.is_dir()):
            raise Invalid(
                _(
                    "{parent} is not a folder that can be written in; create it, or name another "
                    "place with --config.",
                    parent=file.parent,
                )
            )
        return cls(file, _text_of(file))

    def save(self, settings: Settings, usual_zone: str | None) -> Settings:
        """The settings as they were written."""
        if _text_of(self.file) != self.former:
            raise Explained(
                _("{file} changed meanwhile and is left as it is; start again.", file=self.file)
            )
        try:
            with ExitStack() as undo:
                if settings.password is not None:
                    private = self._unused(settings.name, ".password")
                    _create(private, settings.password + "\n", undo, is_private=True)
                    settings = replace(settings, password=None, password_file=private.name)
                draft = self._unused(self.file.name, ".new")
                _create(draft, self._text(settings, usual_zone), undo, is_private=False)
                if self.former is not None:
                    shutil.copymode(self.file, draft)
                draft.replace(self.file)
                undo.pop_all()
        except OSError as error:
            raise Explained(
                _(
                    "{file} cannot be written ({strerror}); nothing was changed.",
                    file=self.file,
                    strerror=error.strerror,
                )
            ) from None
        return settings

    def _text(self, settings: Settings, usual_zone: str | None) -> str:
        start = preamble(settings.timezone) if self.former is None else self.former
        text = start.rstrip("\n") + "\n" + table(settings, usual_zone or settings.timezone)
        try:
            tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            raise Invalid(
                _(
                    "{file} cannot take another forum; write each as a [forums.NAME] table.",
                    file=self.file,
                )
            ) from None
        return text

    def _unused(self, stem: str, suffix: str) -> Path:
        names = (f"{stem}{suffix}" if n == 1 else f"{stem}-{n}{suffix}" for n in count(1))
        return next(file for file in map(self.file.with_name, names) if not os.path.lexists(file))


def _text_of(file: Path) -> str | None:
    try:
        return read_text(file) if file.exists() else None
    except Invalid as error:
        raise located(file, error) from None


def _create(file: Path, text: str, undo: ExitStack, *, is_private: bool) -> None:
    """A private file is closed to others before anything is in it."""
    file.touch(mode=0o600 if is_private else 0o666, exist_ok=False)
    undo.callback(file.unlink, missing_ok=True)
    if is_private and ON_WINDOWS:
        _close_to_others(file)
    with file.open("w", encoding="utf-8") as stream:
        stream.write(text)
        stream.flush()
        os.fsync(stream.fileno())


def _close_to_others(file: Path) -> None:
    """Windows ignores the mode, and gives a new file its folder's permissions."""
    command = ["icacls", str(file), "/inheritance:r", "/grant:r", f"{getuser()}:F"]
    try:
        subprocess.run(command, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        complain(
            Explained(
                _(
                    "Warning: other users may be able to read {file}; restrict it in its "
                    "Properties.",
                    file=file,
                )
            )
        )


# What `init` says besides its questions: consent, and the next steps.

_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")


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
        join = subprocess.list2cmdline if ON_WINDOWS else shlex.join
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
    remarks, url = [], urlsplit(settings.url)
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
    if settings.username and url.scheme == "http" and url.hostname not in _THIS_MACHINE:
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
    if ON_WINDOWS:
        return localised(_("Keep the herald running, in a window that stays open.")), serve
    return localised(
        _("Have it run every minute: add this line with `crontab -e`.")
    ), "* * * * * " + tick.replace("%", r"\%")
