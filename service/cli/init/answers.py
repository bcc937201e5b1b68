"""What each answer may be. A bad one raises `Invalid`, with what to type instead."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from parsers.errors import Invalid
from service.validation import read_text


def name(typed: str) -> str:
    if not typed:
        raise Invalid("A name is needed.", "Il faut un nom.")
    return typed


def choice(typed: str, choices: Mapping[str, str]) -> str:
    """By its key, its title or its rank."""
    for rank, (key, title) in enumerate(choices.items(), 1):
        if typed.lower() in (key, title.lower(), str(rank)):
            return key
    known = ", ".join(choices)
    raise Invalid(f"Choose among: {known}.", f"Choisissez parmi : {known}.")


def zone(typed: str) -> str:
    """In any case, and a town will do."""
    zones = sorted(available_timezones() - {"localtime", "Factory"}, reverse=True)
    known = {z.rpartition("/")[2].lower(): z for z in zones} | {z.lower(): z for z in zones}
    wanted = typed.lower().replace(" ", "_")
    if wanted in known:
        return known[wanted]
    close = next((known[key] for key in get_close_matches(wanted, known, n=1)), "Europe/Paris")
    raise Invalid(
        f"That is not a time zone; write one such as {close}.",
        f"Ce n’est pas un fuseau horaire ; écrivez par exemple {close}.",
    )


def variable(typed: str) -> str:
    """The answer is not repeated: it may be the password, typed in the wrong place."""
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", typed):
        raise Invalid(
            "Give the variable's name in capitals, such as HERAUT_PASSWORD, not the password.",
            "Donnez le nom de la variable en capitales, comme HERAUT_PASSWORD, et non le mot de "
            "passe.",
        )
    return typed


def password_file(typed: str) -> Path:
    file = Path(typed).absolute()
    if not read_text(file).strip("\n"):
        raise Invalid(
            "that file is empty; put the password in it.",
            "ce fichier est vide ; mettez-y le mot de passe.",
        )
    return file


def forum_name(typed: str, taken: Collection[str]) -> str:
    if not re.fullmatch(r"[\w-]{1,40}", typed):
        raise Invalid(
            "use letters, digits and dashes, 40 at most.",
            "employez lettres, chiffres et tirets, 40 au plus.",
        )
    if typed.lower() in map(str.lower, taken):
        raise Invalid(
            f"the configuration already has {typed}; choose another name.",
            f"la configuration a déjà {typed} ; choisissez un autre nom.",
        )
    return typed


def free_forum_name(url: str, taken: Collection[str]) -> str:
    """After its host: `comte` for www.comte.example."""
    labels = (urlsplit(url).hostname or "").split(".")[:-1]
    telling = (one for one in labels if one not in ("www", "forum", "forums"))
    base = next((one[:36] for one in telling if not one.isdecimal() and ":" not in one), "forum")
    names = (base if rank == 1 else f"{base}-{rank}" for rank in count(1))
    return next(one for one in names if one not in map(str.lower, taken))
