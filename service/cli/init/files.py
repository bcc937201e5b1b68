"""Writing the configuration and the password: both whole, or neither."""

import os
import shutil
import subprocess
import tomllib
from contextlib import ExitStack
from dataclasses import dataclass, replace
from getpass import getuser
from itertools import count
from pathlib import Path

from parsers.errors import Explained, Invalid, located
from service.cli.init.settings import Settings, preamble, table
from service.cli.speech import complain
from service.validation import read_text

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
                f"{file.parent} is not a folder that can be written in; create it, or name "
                "another place with --config.",
                f"{file.parent} n’est pas un dossier où l’on puisse écrire ; créez-le, ou nommez "
                "un autre endroit avec --config.",
            )
        return cls(file, _text_of(file))

    def save(self, settings: Settings, usual_zone: str | None) -> Settings:
        """The settings as they were written."""
        if _text_of(self.file) != self.former:
            raise Explained(
                f"{self.file} changed meanwhile and is left as it is; start again.",
                f"{self.file} a changé entre-temps et reste tel quel ; recommencez.",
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
                f"{self.file} cannot be written ({error.strerror}); nothing was changed.",
                f"{self.file} ne peut être écrit ({error.strerror}) ; rien n’a changé.",
            ) from None
        return settings

    def _text(self, settings: Settings, usual_zone: str | None) -> str:
        start = preamble(settings.timezone) if self.former is None else self.former
        text = start.rstrip("\n") + "\n" + table(settings, usual_zone or settings.timezone)
        try:
            tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            raise Invalid(
                f"{self.file} cannot take another forum; write each as a [forums.NAME] table.",
                f"{self.file} ne peut recevoir un autre forum ; écrivez chacun dans une table "
                "[forums.NOM].",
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
                f"Warning: other users may be able to read {file}; restrict it in its Properties.",
                f"Attention : d’autres comptes peuvent peut-être lire {file} ; restreignez-le "
                "dans ses Propriétés.",
            )
        )
