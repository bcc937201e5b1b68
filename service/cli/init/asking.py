"""Getting one answer: from its flag, else from the terminal until it is a good one."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from getpass import getpass
from typing import TypeVar
from unicodedata import category, normalize

from parsers.errors import Explained, Invalid, located
from service.cli.speech import complain, either
from service.writing.terminal import printable

T = TypeVar("T")

_YES, _NO = ("y", "yes", "o", "oui"), ("n", "no", "non")


@dataclass(frozen=True)
class Asker:
    """If not `interactive`, a question takes its default, and fails if it has none."""

    interactive: bool

    def ask(
        self,
        question: str,
        read: Callable[[str], T],
        *,
        flag: str,
        given: str | None = None,
        default: str | None = None,
    ) -> T:
        if given is None and self.interactive:
            hint = f" [{default}]" if default else ""
            return _insist(f"{question}{hint}", lambda typed: read(typed or default or ""))
        answer = default if given is None else given
        if answer is None:
            raise Invalid(f"{flag}: is missing; give it.", f"{flag} : cette option manque.")
        return from_flag(flag, answer, read)

    def confirm(self, question: str, *, default: bool) -> bool:
        """Nobody agrees to anything in a script."""

        def read(typed: str) -> bool:
            if typed and typed.lower() not in _YES + _NO:
                raise Invalid("Answer yes or no.", "Répondez par oui ou par non.")
            return typed.lower() in _YES if typed else default

        hint = either("[Y/n]", "[O/n]") if default else either("[y/N]", "[o/N]")
        return self.interactive and _insist(f"{question} {hint}", read, colon=False)


def from_flag(flag: str, value: str, read: Callable[[str], T]) -> T:
    try:
        return read(_legible(value).strip())
    except Explained as error:
        raise located(flag, error) from None


def secret(question: str) -> str:
    """With no echo. From a pipe, it is the next line."""
    while True:
        prompt = question + either(": ", " : ")
        try:
            return _legible(_line(getpass if sys.stdin.isatty() else input, prompt))
        except Invalid as error:
            complain(error)


def _insist(question: str, read: Callable[[str], T], *, colon: bool = True) -> T:
    prompt = printable(question) + (either(": ", " : ") if colon else " ")
    while True:
        try:
            return read(_legible(_line(input, prompt).strip()))
        except Invalid as error:
            complain(error)


def _line(source: Callable[[str], str], prompt: str) -> str:
    try:
        return source(prompt).removesuffix("\r")
    except UnicodeDecodeError:
        raise _illegible() from None


def _legible(text: str) -> str:
    """An arrow key leaves control characters, and a terminal in another charset surrogates."""
    if any(category(character) in ("Cc", "Cs") for character in text):
        raise _illegible()
    return normalize("NFC", text)


def _illegible() -> Invalid:
    return Invalid(
        "That holds a character that cannot be read; type it again, without the arrow keys.",
        "Un caractère est illisible ; recommencez, sans les touches fléchées.",
    )
