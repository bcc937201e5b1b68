"""Writing the configuration and the password: both whole, or neither."""

import json
import os
import re
import shutil
import subprocess
import tomllib
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from getpass import getuser
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit

from parsers.errors import Explained, Invalid, _, located
from service.config import DEFAULT_ZONE, MANUAL
from service.language import complain, localised
from service.validation import read_text

_COMMENTS = {
    "engine": _("The forum's software."),
    "board": _("The engine whose BBCode is written."),
    "url": _("The address that a browser ends up on."),
    "username": _("The herald's own account."),
    "password_file": _("The file that holds its password. Show it to nobody."),
    "password_env": _("The environment variable that holds its password."),
    "organisers": _("Members who may open games."),
    "section": _("Where games open, unless another is chosen."),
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
    section: int | None = None
    timezone: str = DEFAULT_ZONE
    flood_interval: float | None = None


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
        seconds = settings.flood_interval
        line = "# flood_interval = 30" if seconds is None else f"flood_interval = {seconds:g}"
        text += f"# {comment}\n{line}\n"
    return text


def _entry(key: str, value: str | int | Sequence[str]) -> str:
    return f"# {localised(_COMMENTS[key])}\n{key} = {_toml(value)}\n"


def _toml(value: str | int | Sequence[str]) -> str:
    """JSON's strings and lists are TOML's, but for DEL, which TOML wants escaped."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


ON_WINDOWS = os.name == "nt"
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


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

    def save(
        self, settings: Settings, usual_zone: str | None, replacing: str | None = None
    ) -> Settings:
        """The settings as they were written. They are added, unless `replacing` a forum's."""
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
                text = self._text(settings, usual_zone, replacing)
                _create(draft, text, undo, is_private=False)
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

    def _text(self, settings: Settings, usual_zone: str | None, replacing: str | None) -> str:
        start = preamble(settings.timezone) if self.former is None else self.former
        if replacing:
            return _amended(start, replacing, settings, usual_zone)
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


def _amended(text: str, name: str, settings: Settings, usual_zone: str | None) -> str:
    """Its comments stay, and so do the keys that a set-up does not ask about."""
    document = tomlkit.parse(text)
    forums: Any = document["forums"]
    if settings.name != name:  # another forum, to which those keys would not apply
        del forums[name]
        forums[settings.name] = tomlkit.table()
    own = forums[settings.name]
    for key in (*_COMMENTS, "flood_interval"):
        value = getattr(settings, key)
        if value is None or (key == "timezone" and value == usual_zone):
            own.pop(key, None)
        else:
            own[key] = list(value) if isinstance(value, tuple) else value
    return tomlkit.dumps(document)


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
        subprocess.run(command, check=True, capture_output=True, creationflags=_NO_WINDOW)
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
