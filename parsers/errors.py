"""What a person is meant to read, in English for admins and in French for arbiters.

The code holds the English, and `templates/translations/fr.po` its French.
"""

import gettext
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Protocol

DOMAIN = "heraut"


class Wording(Protocol):
    @property
    def english(self) -> str: ...

    @property
    def french(self) -> str: ...


@dataclass(frozen=True)
class Worded:
    """A wording that is already in both languages, such as one read from the database."""

    english: str
    french: str


@dataclass(frozen=True)
class Translated:
    message: str
    values: Mapping[str, object]

    @property
    def english(self) -> str:
        return self._filled(self.message, "english")

    @property
    def french(self) -> str:
        return self._filled(in_french(self.message), "french")

    def given(self, /, **values: object) -> "Translated":
        return Translated(self.message, values)

    def _filled(self, message: str, language: str) -> str:
        return message.format_map({k: getattr(v, language, v) for k, v in self.values.items()})


def _(message: str, /, **values: object) -> Translated:
    """A message of the catalogue, with its values. One that is a `Wording` follows the language."""
    return Translated(message, values)


def joined(parts: Iterable[Wording], by: Wording) -> Wording:
    english, french = zip(*((part.english, part.french) for part in parts), strict=True)
    return Worded(by.english.join(english), by.french.join(french))


def clause(sentence: Wording) -> Wording:
    """The same without its full stop, to stand within another."""
    return Worded(sentence.english.rstrip("."), sentence.french.rstrip("."))


def in_french(message: str) -> str:
    return _catalogue().gettext(message)


def locale_folder() -> str:
    """Where `hatch_build.py` has put the compiled catalogue."""
    return f"{import_module('heraut_data').__path__[0]}/locale"


@cache
def _catalogue() -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, locale_folder(), ["fr"])


class Explained(Exception):
    """One sentence with the cause and the remedy."""

    def __init__(self, wording: Wording) -> None:
        super().__init__(Worded(wording.english, wording.french))
        self.english = wording.english
        self.french = wording.french

    def __str__(self) -> str:
        return self.english


class Invalid(Explained, ValueError):
    """A bad value. Raised in a validator, it is completed with the key that held it."""


def located(place: object, error: Explained) -> Explained:
    """The same error, led by the file, forum or game that it concerns."""
    return Explained(_("{place}: {error}", place=place, error=error))
