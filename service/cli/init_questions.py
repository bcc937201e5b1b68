"""`init`'s questions and their answers. Nothing is written until the last is answered."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from getpass import getpass
from pathlib import Path
from typing import TypeVar
from unicodedata import category, normalize

from parsers.errors import Explained, Invalid, _, located
from parsers.pages.engines import ENGINES
from service.cli import init_advice
from service.config import DEFAULT_ZONE, MANUAL, Config, read_config
from service.forums.recognising import likely_root, page_address
from service.language import complain, localised, show
from service.setup.answers import (
    choice,
    find_forum,
    forum_name,
    free_forum_name,
    is_same_site,
    password_file,
    person,
    read_name,
    read_variable,
    read_zone,
)
from service.setup.files import Destination, Settings
from service.writing.terminal import printable

# Getting one answer: from its flag, else from the terminal until it is a good one.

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
            raise Invalid(_("{flag}: is missing; give it.", flag=flag))
        return from_flag(flag, answer, read)

    def confirm(self, question: str, *, default: bool) -> bool:
        """Nobody agrees to anything in a script."""

        def read(typed: str) -> bool:
            if typed and typed.lower() not in _YES + _NO:
                raise Invalid(_("Answer yes or no."))
            return typed.lower() in _YES if typed else default

        hint = localised(_("[Y/n]")) if default else localised(_("[y/N]"))
        return self.interactive and _insist(f"{question} {hint}", read, colon=False)


def from_flag(flag: str, value: str, read: Callable[[str], T]) -> T:
    try:
        return read(_legible(value).strip())
    except Explained as error:
        raise located(flag, error) from None


def secret(question: str) -> str:
    """With no echo. From a pipe, it is the next line."""
    while True:
        prompt = question + localised(_(": "))
        try:
            return _legible(_line(getpass if sys.stdin.isatty() else input, prompt))
        except Invalid as error:
            complain(error)


def _insist(question: str, read: Callable[[str], T], *, colon: bool = True) -> T:
    prompt = printable(question) + (localised(_(": ")) if colon else " ")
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
        _("That holds a character that cannot be read; type it again, without the arrow keys.")
    )


# The questions, in order. Nothing is written until the last is answered.


@dataclass(frozen=True)
class Flags:
    """The answers given beforehand."""

    url: str | None
    engine: str | None
    board: str | None
    username: str | None
    password_env: str | None
    password_file: str | None
    password_stdin: bool
    organisers: Sequence[str]
    timezone: str | None
    forum: str | None
    add: bool
    no_input: bool


def run(file: Path, flags: Flags) -> None:
    try:
        destination = Destination.at(file)
        existing = None if destination.former is None else read_config(file)
        settings = Interview(flags, existing).hold(file)
        saved = destination.save(settings, existing.timezone if existing else None)
    except (KeyboardInterrupt, EOFError):
        show()
        raise Explained(_("Stopped before the last answer; nothing was written.")) from None
    init_advice.say(file, saved, is_one_of_several=existing is not None)


class Interview:
    def __init__(self, flags: Flags, existing: Config | None) -> None:
        self._flags = flags
        self._asker = Asker(interactive=not flags.no_input)
        self._forums = existing.forums if existing else {}
        self._zone = existing.timezone if existing else DEFAULT_ZONE

    def hold(self, file: Path) -> Settings:
        self._check_flags()
        if self._forums and not self._flags.add:
            self._offer_to_add(file)
        show(init_advice.consent() + "\n")
        url, engine = self._find_forum()
        name = self._flags.forum or free_forum_name(url, self._forums)
        settings = Settings(name.strip(), engine, url)
        if engine == MANUAL:
            settings = replace(settings, board=self._board())
        else:
            settings = self._with_password(replace(settings, username=self._username(url)))
        organisers = self._organisers(settings.username)
        zone = self._asker.ask(
            localised(_("The players' time zone")),
            read_zone,
            flag="--timezone",
            given=self._flags.timezone,
            default=self._zone,
        )
        return replace(settings, organisers=organisers, timezone=zone)

    def _check_flags(self) -> None:
        flags = self._flags
        if bool(flags.password_env) + bool(flags.password_file) + flags.password_stdin > 1:
            raise Invalid(
                _("Give only one of --password-env, --password-file and --password-stdin.")
            )
        if flags.forum is not None:
            from_flag("--forum", flags.forum, partial(forum_name, taken=self._forums))

    def _offer_to_add(self, file: Path) -> None:
        known = ", ".join(self._forums)
        question = localised(
            _("{file} already describes: {known}. Add a forum to it?", file=file, known=known)
        )
        if not self._asker.confirm(question, default=False):
            raise Explained(
                _(
                    "{file} exists and is left as it is; add a forum with --add, or name another "
                    "file with --config.",
                    file=file,
                )
            )

    def _find_forum(self) -> tuple[str, str]:
        """Its folder and its engine. If that is given, the forum is not contacted."""
        flags = self._flags
        question = localised(_("The forum's address (any of its pages)"))
        again = localised(_("Type another address?"))
        while True:
            address = self._asker.ask(question, page_address, flag="--url", given=flags.url)
            if flags.engine is not None:
                return likely_root(address), self._engine()
            found = find_forum(address, self._may_go)
            if found.engine is not None:
                title = ENGINES[found.engine]
                show(localised(_("{root} runs {title}.", root=found.root, title=title)))
                return found.root, found.engine
            if found.trouble is not None:
                show(localised(found.trouble))
            if flags.url is not None or not self._asker.confirm(again, default=False):
                return found.root, self._engine()

    def _may_go(self, root: str, target: str) -> bool:
        if not self._asker.interactive:
            raise Invalid(
                _(
                    "--url: that address leads to {target}; give this one if it is the forum's.",
                    target=target,
                )
            )
        question = localised(_("That address leads to {target}. Go there?", target=target))
        return self._asker.confirm(question, default=is_same_site(root, target))

    def _engine(self) -> str:
        by_hand = localised(_("no account: an arbiter copies messages to and from the forum"))
        question = localised(_("The forum's engine"))
        return self._choose(question, {**ENGINES, MANUAL: by_hand}, "--engine", self._flags.engine)

    def _board(self) -> str:
        question = localised(_("The engine whose BBCode the forum takes"))
        return self._choose(question, ENGINES, "--board", self._flags.board)

    def _choose(
        self, question: str, choices: Mapping[str, str], flag: str, given: str | None
    ) -> str:
        if given is None and self._asker.interactive:
            for rank, (key, title) in enumerate(choices.items(), 1):
                show(f"  {rank}. {key} ({title})")
        read = partial(choice, choices=choices)
        return self._asker.ask(question, read, flag=flag, given=given)

    def _username(self, url: str) -> str:
        def unused(typed: str) -> str:
            for name, forum in self._forums.items():
                is_namesake = forum.username.casefold() == typed.casefold()
                if is_namesake and is_same_site(forum.url, url, with_folder=True):
                    raise Invalid(
                        _("That account is already the herald of {name}; name another.", name=name)
                    )
            return read_name(typed)

        question = localised(
            _("The herald's own account, not yours (it deletes the PMs that it reads)")
        )
        return self._asker.ask(question, unused, flag="--username", given=self._flags.username)

    def _with_password(self, settings: Settings) -> Settings:
        flags = self._flags
        if flags.password_file:
            file = from_flag("--password-file", flags.password_file, password_file)
            return replace(settings, password_file=str(file))
        if flags.password_stdin:
            return replace(settings, password=_piped_password())
        if not flags.password_env and self._asker.interactive and (password := _typed_password()):
            return replace(settings, password=password)
        variable = self._asker.ask(
            localised(_("The name of that variable")),
            read_variable,
            flag="--password-env" if flags.password_env else "--password-env, -file, -stdin",
            given=flags.password_env or None,
            default="HERAUT_PASSWORD" if self._asker.interactive else None,
        )
        return replace(settings, password_env=variable)

    def _organisers(self, herald: str | None) -> tuple[str, ...]:
        read = partial(person, herald=herald)
        names = [from_flag("--organiser", name, read) for name in self._flags.organisers]
        if not names and self._asker.interactive:
            show(
                localised(
                    _("Organisers may open games. Give their names on the forum, one a line.")
                )
            )
            question = localised(_("Organiser (Enter to finish)"))
            while name := self._asker.ask(question, read, flag="--organiser"):
                names.append(name)
        return tuple(dict.fromkeys(filter(None, names)))


def _typed_password() -> str:
    """Empty if it is to come from the environment."""
    question = localised(_("Its password (not shown; Enter alone to use an environment variable)"))
    again = localised(_("The password again"))
    while (password := secret(question)) and password != secret(again):
        show(localised(_("The two differ.")))
    return password


def _piped_password() -> str:
    password = _typed_password() if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
    if not password.strip() or not password.replace("\u00a0", "").isprintable():
        raise Invalid(_("--password-stdin: no legible password came in; pipe it as one line."))
    return password
