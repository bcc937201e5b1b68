"""The command line speaks French under a French locale, else English."""

import locale
import os
import sys

from parsers.errors import Explained
from service.writing.terminal import printable


def speaks_french() -> bool:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.lower().startswith("fr")
    return (locale.getlocale()[0] or "").lower().startswith("fr")


def either(english: str, french: str) -> str:
    return french if speaks_french() else english


def wording(error: Explained) -> str:
    return either(error.english, error.french)


def show(text: str = "") -> None:
    print(printable(text), flush=True)


def complain(error: Explained) -> None:
    print(printable(wording(error)), file=sys.stderr)
