"""The configuration file. docs/configuration.md describes each key."""

import os
import re
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from parsers.errors import Explained, Invalid, _, clause, located
from parsers.pages.engines import ENGINES, UnknownEngine, selector_names
from parsers.pages.model import Theme
from service.forums.addresses import site_of
from service.validation import read_text, read_toml, validated

DEFAULT_ZONE = "Europe/Paris"
MANUAL = "manual"
_SQLITE = "sqlite:///"
_POSTGRES = ("postgresql://", "postgres://", "postgresql+psycopg://")
_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")
_CONSOLE_ADDRESS = re.compile(
    r"(?P<scheme>https?)://(?P<host>[\w.-]+)(?::\d{1,5})?(?:/[a-z0-9._~-]+)*/?", re.IGNORECASE
)


def _zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise Invalid(
            _("{name!r} is not a time zone; write one such as Europe/Paris", name=name)
        ) from None
    return name


def _engine(name: str) -> str:
    if name.lower() not in ENGINES:
        unknown = UnknownEngine.named(name)
        raise Invalid(unknown)
    return name.lower()


def _engine_or_manual(name: str) -> str:
    try:
        return MANUAL if name.lower() == MANUAL else _engine(name)
    except Invalid as error:
        raise Invalid(_("{engines}, {manual}", engines=clause(error), manual=MANUAL)) from None


def _address(url: str) -> str:
    try:
        parts = urlsplit(url)
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and parts.port != 0
            and " " not in url
        ):
            return url
    except ValueError:
        pass
    raise Invalid(_("is not a web address; write the forum's, such as https://forum.example.org/"))


def _console_address(url: str) -> str:
    found = _CONSOLE_ADDRESS.fullmatch(url)
    if found is None or (found["scheme"].lower() == "http" and found["host"] not in _THIS_MACHINE):
        raise Invalid(
            _(
                "must be an https address, such as https://heraut.example.org/, since logins go "
                "to it"
            )
        )
    return f"{found['scheme'].lower()}{url[found.end('scheme') :].rstrip('/')}/"


def _postgres(url: str) -> str:
    """Misread, part of the password would pass for a host or a name, which errors show."""
    try:
        parts = urlsplit(url)
        if parts.port != 0 and url.count("@") == parts.netloc.count("@") <= 1:
            return url
    except ValueError:
        pass
    raise Invalid(
        _(
            "must read postgresql://USER:PASSWORD@HOST:PORT/NAME; in the password, write @ as "
            "%40, / as %2F, ? as %3F and # as %23"
        )
    )


def _database(url: str) -> str:
    if url.startswith(_POSTGRES):
        return _postgres(url)
    if not url.startswith(_SQLITE) or url.removeprefix(_SQLITE) in ("", ":memory:"):
        raise Invalid(
            _(
                "must name an SQLite file, such as sqlite:///heraut.db, or be a postgresql:// "
                "address"
            )
        )
    return url


def _forum_names(forums: dict[str, "ForumConfig"]) -> dict[str, "ForumConfig"]:
    for name in forums:
        if not re.fullmatch(r"[\w-]+", name):
            raise Invalid(
                _("{name!r} cannot name a forum; use letters, digits and dashes", name=name)
            )
    return forums


def _css(selector: str) -> str:
    import soupsieve

    try:
        soupsieve.compile(selector)
    except (soupsieve.SelectorSyntaxError, NotImplementedError):
        raise Invalid(
            _(
                "{selector!r} is not a CSS selector; write one such as div.post > .content",
                selector=selector,
            )
        ) from None
    return selector


def _date_format(php_format: str) -> str:
    from parsers.pages.dates import compile_format

    compile_format(php_format)
    return php_format


def _one_or_more(value: object) -> object:
    return [value] if isinstance(value, str) else value


Zone = Annotated[str, AfterValidator(_zone)]
# Copied from a page, it may hold no-break spaces that look like the ordinary ones.
MemberName = Annotated[str, AfterValidator(lambda name: re.sub("[\u00a0\u202f]", " ", name))]


class ForumConfig(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, defer_build=True)

    engine: Annotated[str, AfterValidator(_engine_or_manual)]
    board: Annotated[str, AfterValidator(_engine)] = "phpbb3"
    url: Annotated[str, AfterValidator(_address)]
    username: MemberName = Field(min_length=1)
    password_env: str | None = Field(None, min_length=1)
    password_file: str | None = Field(None, min_length=1)
    organisers: list[MemberName] = []
    section: int | None = Field(None, ge=1, le=999_999_999)
    timezone: Zone | None = None
    flood_interval: float | None = Field(None, ge=0, le=3600)
    merge_window: float | None = Field(None, ge=0, le=7 * 86400)
    templates: str | None = None
    post_rules: bool = True
    selectors: dict[str, Annotated[str, AfterValidator(_css)]] = {}
    date_formats: Annotated[
        list[Annotated[str, AfterValidator(_date_format)]], BeforeValidator(_one_or_more)
    ] = []

    @property
    def account(self) -> str:
        """The same however the address and the name are written."""
        return " ".join(map(str, (*site_of(self.url), self.username.casefold())))

    @property
    def by_hand(self) -> bool:
        """The herald has no account: arbiters carry messages both ways."""
        return self.engine == MANUAL

    @property
    def software(self) -> str:
        """The one of `ENGINES` that the forum runs, whoever writes to it."""
        return self.board if self.by_hand else self.engine

    @model_validator(mode="before")
    @classmethod
    def _needs_no_account_by_hand(cls, given: Any) -> Any:
        by_hand = isinstance(given, dict) and str(given.get("engine")).strip().lower() == MANUAL
        return {"username": "Héraut", **given} if by_hand else given

    @model_validator(mode="after")
    def _names_a_board_only_by_hand(self) -> Self:
        if "board" in self.model_fields_set and not self.by_hand:
            raise Invalid(_('board goes only with engine = "{manual}"; remove it', manual=MANUAL))
        return self

    @model_validator(mode="after")
    def _has_its_engines_selectors(self) -> Self:
        for name in self.selectors:
            if name not in (known := selector_names(self.software)):
                choice = ", ".join(get_close_matches(name.lower(), known, n=1) or known)
                raise Invalid(
                    _("selectors.{name} is unknown; use {choice}", name=name, choice=choice)
                )
        return self

    @model_validator(mode="after")
    def _has_one_password(self) -> Self:
        if not self.by_hand and (self.password_env is None) == (self.password_file is None):
            raise Invalid(_("needs exactly one of password_env and password_file"))
        return self


class ConsoleConfig(BaseModel):
    """`url` is where arbiters reach it, if not where it listens."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, defer_build=True)

    url: Annotated[str, AfterValidator(_console_address)] | None = None
    host: str = Field("127.0.0.1", min_length=1)
    port: int = Field(8780, ge=1, le=65535)

    @model_validator(mode="after")
    def _is_local_or_public(self) -> Self:
        if self.url is None and self.host not in _THIS_MACHINE:
            raise Invalid(
                _("with that host it needs url, its https address behind a reverse proxy")
            )
        return self

    @property
    def address(self) -> str:
        return self.url or f"http://{'localhost' if ':' in self.host else self.host}:{self.port}/"

    def link(self, token: str) -> str:
        return f"{self.address}connexion/{token}"


class Config(BaseModel):
    """Relative paths start from `folder`, the one that holds the file."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, defer_build=True)

    database: Annotated[str, AfterValidator(_database)] = Field(f"{_SQLITE}heraut.db", repr=False)
    timezone: Zone = DEFAULT_ZONE
    forums: Annotated[dict[str, ForumConfig], AfterValidator(_forum_names)] = Field(min_length=1)
    console: ConsoleConfig = ConsoleConfig()
    log: str | None = Field(None, min_length=1)
    backups: bool = True
    late_after: float = Field(900, ge=1, le=30 * 86400)
    _folder: Path = Path()

    @model_validator(mode="after")
    def _names_each_account_once(self) -> Self:
        """Two entries would take each other's PMs, and overrun the flood interval."""
        first: dict[str, str] = {}
        for name, settings in self.forums.items():
            if not settings.by_hand and (other := first.setdefault(settings.account, name)) != name:
                raise Invalid(
                    _(
                        "forums.{other} and forums.{name} are the same account; keep one of them",
                        other=other,
                        name=name,
                    )
                )
        return self

    @property
    def folder(self) -> Path:
        return self._folder

    @property
    def database_file(self) -> Path | None:
        """None for PostgreSQL."""
        is_file = self.database.startswith(_SQLITE)
        return self._path(self.database.removeprefix(_SQLITE)) if is_file else None

    @property
    def log_file(self) -> Path | None:
        return self._path(self.log) if self.log else None

    @property
    def unread_limit(self) -> timedelta:
        return timedelta(seconds=self.late_after)

    def forum_named(self, name: str | None) -> str:
        """With no name, the only forum."""
        if name is not None and name in self.forums:
            return name
        if name is None and len(self.forums) == 1:
            return next(iter(self.forums))
        known = ", ".join(self.forums)
        raise Invalid(_("--forum: choose among {known}.", known=known))

    def zone_of(self, forum: str) -> str:
        return self.forums[forum].timezone or self.timezone

    def theme_of(self, forum: str) -> Theme:
        settings = self.forums[forum]
        return Theme(
            settings.selectors, tuple(settings.date_formats), ZoneInfo(self.zone_of(forum))
        )

    def templates_of(self, forum: str) -> Path | None:
        folder = self.forums[forum].templates
        return self._path(folder) if folder else None

    def password_file_of(self, forum: str) -> Path | None:
        file = self.forums[forum].password_file
        return self._path(file) if file else None

    def password_of(self, forum: str) -> str:
        """Read only when needed, so that `status` and `queue` work without it."""
        settings = self.forums[forum]
        if settings.password_env is not None:
            key, source = "password_env", settings.password_env
            password = os.environ.get(source, "")
        else:
            key, source = "password_file", str(self.password_file_of(forum))
            try:
                password = read_text(Path(source)).strip()
            except Invalid:
                password = ""
        if not password:
            raise Invalid(
                _(
                    "forums.{forum}.{key}: {source} is missing or empty; put the password in it.",
                    forum=forum,
                    key=key,
                    source=source,
                )
            )
        return password

    def _path(self, written: str) -> Path:
        return self._folder / os.path.expanduser(written)  # noqa: PTH111 (Path's raises on `~nobody`)


def read_config(path: Path) -> Config:
    if not path.exists():
        raise Invalid(
            _(
                "{path}: no such configuration; run `heraut init`, or name another with --config.",
                path=path,
            )
        )
    try:
        config = validated(Config, read_toml(path))
        config._folder = path.resolve().parent
        for name in config.forums:
            if (folder := config.templates_of(name)) and not folder.is_dir():
                raise Invalid(
                    _(
                        "forums.{name}.templates: {folder} is not a folder; create it.",
                        name=name,
                        folder=folder,
                    )
                )
    except Explained as error:
        raise located(path, error) from None
    return config
