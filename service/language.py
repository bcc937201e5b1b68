"""A terminal is spoken to in French under a French locale, else in English."""

import locale
import os
import sys

from parsers.errors import Explained, Wording, _
from service.writing.terminal import printable


def speaks_french() -> bool:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.lower().startswith("fr")
    return (locale.getlocale()[0] or "").lower().startswith("fr")


def localised(wording: Wording) -> str:
    return wording.french if speaks_french() else wording.english


def labelled(label: object, value: object) -> str:
    return localised(_("{label}: {value}", label=label, value=value))


def show(text: str = "") -> None:
    print(printable(text), flush=True)


def complain(error: Explained) -> None:
    print(printable(localised(error)), file=sys.stderr)
