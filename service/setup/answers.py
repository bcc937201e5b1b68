"""What each answer may be. A bad one raises `Invalid`, with what to type instead."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from importlib.resources import files
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from parsers.errors import Invalid, _
from parsers.french.folding import fold
from service.clock import SystemClock
from service.forums.addresses import forum_root
from service.forums.recognising import Recognition, recognise
from service.validation import read_text

_MOST_MOVES = 5
_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")


def find_forum(address: str, may_go: Callable[[str, str], bool]) -> Recognition:
    """`may_go` is asked before an address leads from one server to another."""
    found = recognise(address, SystemClock())
    for _unused in range(_MOST_MOVES):
        if found.moved_to is None or not may_go(found.root, found.moved_to):
            break
        found = recognise(found.moved_to, SystemClock())
    return found


def is_same_site(one: str, other: str, *, with_folder: bool = False) -> bool:
    """But for https and www."""
    places = (forum_root(url).partition("://")[2].removeprefix("www.") for url in (one, other))
    return len({place if with_folder else place.partition("/")[0] for place in places}) == 1


def travels_in_clear(url: str) -> bool:
    parts = urlsplit(url)
    return parts.scheme == "http" and parts.hostname not in _THIS_MACHINE


def person(typed: str, herald: str | None) -> str:
    if herald and typed.casefold() == herald.casefold():
        raise Invalid(_("That is the herald; name a person's account."))
    return typed


def read_name(typed: str) -> str:
    if not typed:
        raise Invalid(_("A name is needed."))
    return typed


def choice(typed: str, choices: Mapping[str, str]) -> str:
    """By its key, its title or its rank."""
    for rank, (key, title) in enumerate(choices.items(), 1):
        if typed.lower() in (key, title.lower(), str(rank)):
            return key
    known = ", ".join(choices)
    raise Invalid(_("Choose among: {known}.", known=known))


def read_zone(typed: str) -> str:
    """In any case, and a town will do, in French too."""
    zones = sorted(available_timezones() - {"localtime", "Factory"}, reverse=True)
    in_french = json.loads((files("heraut_data") / "cities.json").read_bytes())
    known = {_spelt(in_french.get(zone) or zone): zone for zone in zones}
    known |= {_spelt(z.rpartition("/")[2]): z for z in zones} | {_spelt(z): z for z in zones}
    if (wanted := _spelt(typed)) in known:
        return known[wanted]
    close = next((known[key] for key in get_close_matches(wanted, known, 1, 0.75)), "Europe/Paris")
    raise Invalid(_("That is not a time zone; write one such as {close}.", close=close))


def _spelt(name: str) -> str:
    return fold(name).replace(" ", "_")


def read_variable(typed: str) -> str:
    """The answer is not repeated: it may be the password, typed in the wrong place."""
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", typed):
        raise Invalid(
            _("Give the variable's name in capitals, such as HERAUT_PASSWORD, not the password.")
        )
    return typed


def password_file(typed: str) -> Path:
    file = Path(typed).absolute()
    if not read_text(file).strip("\n"):
        raise Invalid(_("that file is empty; put the password in it."))
    return file


def forum_name(typed: str, taken: Collection[str]) -> str:
    if not re.fullmatch(r"[\w-]{1,40}", typed):
        raise Invalid(_("use letters, digits and dashes, 40 at most."))
    if typed.lower() in map(str.lower, taken):
        raise Invalid(_("the configuration already has {typed}; choose another name.", typed=typed))
    return typed


def free_forum_name(url: str, taken: Collection[str]) -> str:
    """After its host: `comte` for www.comte.example."""
    labels = (urlsplit(url).hostname or "").split(".")[:-1]
    telling = (one for one in labels if one not in ("www", "forum", "forums"))
    base = next((one[:36] for one in telling if not one.isdecimal() and ":" not in one), "forum")
    names = (base if rank == 1 else f"{base}-{rank}" for rank in count(1))
    return next(one for one in names if one not in map(str.lower, taken))
