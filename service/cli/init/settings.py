"""One forum's answers, and the commented TOML that holds them."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from service.cli.speech import either
from service.config import DEFAULT_ZONE, MANUAL

_COMMENTS = {
    "engine": ("The forum's software.", "Le logiciel du forum."),
    "board": ("The engine whose BBCode is written.", "Le moteur dont on écrit le BBCode."),
    "url": ("The address that a browser ends up on.", "L’adresse où aboutit un navigateur."),
    "username": ("The herald's own account.", "Le compte propre au héraut."),
    "password_file": (
        "The file that holds its password. Show it to nobody.",
        "Le fichier qui contient son mot de passe. Ne le montrez à personne.",
    ),
    "password_env": (
        "The environment variable that holds its password.",
        "La variable d’environnement qui contient son mot de passe.",
    ),
    "organisers": ("Members who may open games.", "Les membres qui peuvent ouvrir des parties."),
    "timezone": (
        "The zone of the times that the herald writes and reads.",
        "Le fuseau des heures que le héraut écrit et lit.",
    ),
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
    heading = either(
        "# Héraut. docs/configuration.md describes every key; `heraut doctor` checks them.",
        "# Héraut. docs/configuration.md décrit chaque clé ; « heraut doctor » les vérifie.",
    )
    return f"{heading}\n\n{_entry('timezone', zone)}"


def table(settings: Settings, usual_zone: str) -> str:
    values = {key: getattr(settings, key) for key in _COMMENTS}
    if settings.timezone == usual_zone:
        del values["timezone"]
    is_bare = re.fullmatch(r"[A-Za-z0-9_-]+", settings.name)
    comment = either(
        "Games are stored under this name: do not change it.",
        "Les parties sont rangées sous ce nom : ne le changez pas.",
    )
    text = f"\n# {comment}\n[forums.{settings.name if is_bare else _toml(settings.name)}]\n"
    text += "".join(_entry(key, value) for key, value in values.items() if value is not None)
    if settings.engine != MANUAL:
        comment = either(
            "Seconds that the forum demands between two messages, if not its engine's usual.",
            "Les secondes que le forum exige entre deux messages, si elles sont inhabituelles.",
        )
        text += f"# {comment}\n# flood_interval = 30\n"
    return text


def _entry(key: str, value: str | Sequence[str]) -> str:
    return f"# {either(*_COMMENTS[key])}\n{key} = {_toml(value)}\n"


def _toml(value: str | Sequence[str]) -> str:
    """JSON's strings and lists are TOML's, but for DEL, which TOML wants escaped."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
