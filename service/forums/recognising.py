"""Finding a forum's folder and its engine from any of its addresses, as a guest."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit, urlunsplit

import httpx

from parsers.errors import Explained, Invalid, _
from parsers.pages.engines import ENGINES, other_engine, saved_pages
from service.clock import Clock
from service.forums.errors import Unavailable
from service.forums.interface import Account
from service.forums.web import MAX_REDIRECTS, Answer, Browser, bot_wall

_MOST_FOLDERS = 4
# A file, or a rewritten address such as t12-le-tournoi.
_PAGE_NAME = re.compile(r".*\.(?:php|html?)|[a-z]\d+(?:p\d+)?-.*", re.IGNORECASE)


@dataclass(frozen=True)
class Recognition:
    """One of `engine`, `moved_to` (which was not contacted) and `trouble` is set."""

    root: str
    engine: str | None = None
    moved_to: str | None = None
    trouble: Explained | None = None


class _Moved(Exception):
    pass


def page_address(typed: str) -> str:
    """With https if it names no scheme; without a login or a query, which may hold secrets."""
    typed = typed.strip().strip("<>\"'")
    try:
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
        host = parts.netloc.rpartition("@")[2].lower()
        url = urlunsplit((parts.scheme, host, parts.path or "/", "", ""))
        is_host = re.fullmatch(r"[\w:-]{1,63}(?:\.[\w-]{1,63})*\.?", parts.hostname or "")
        if parts.scheme in ("http", "https") and is_host and parts.port != 0 and " " not in url:
            httpx.URL(url)
            return url
    except (ValueError, httpx.InvalidURL):
        pass
    raise Invalid(
        _("That is not a web address; copy it from the browser, such as https://forum.example.org/")
    )


def likely_root(address: str) -> str:
    """From the address alone."""
    page = _without_route(address)
    is_page = _PAGE_NAME.fullmatch(page.rpartition("/")[2])
    return urljoin(page, ".") if is_page else page.rstrip("/") + "/"


def recognise(
    address: str, clock: Clock, transport: httpx.BaseTransport | None = None
) -> Recognition:
    """Contacts nothing but that address's own scheme, host and port."""
    root = likely_root(address)
    with closing(Browser(Account(address, "", ""), clock, transport)) as browser:
        try:
            page = _follow(browser, address)
            for folder in list(dict.fromkeys(_folders(page.url)))[:_MOST_FOLDERS]:
                index = page if folder == page.url else _index(browser, folder)
                if index and index.status == 200 and (engine := _engine_of(index)):
                    return Recognition(folder, engine)
            if engine := _engine_of(page):
                return Recognition(likely_root(page.url), engine)
            return Recognition(root, trouble=_why_not(page))
        except _Moved as moved:
            return Recognition(root, moved_to=str(moved))
        except Explained as error:
            return Recognition(root, trouble=error)


def _without_route(address: str) -> str:
    """What follows a script's name is not a folder: app.php/help/faq."""
    parts = urlsplit(address)
    return urlunsplit(parts._replace(path=re.sub(r"(?<=\.php)/.*", "", parts.path), query=""))


def _folders(address: str) -> Iterator[str]:
    """Where the forum may be, likeliest first."""
    folder = urljoin(_without_route(address), ".")
    yield folder
    yield likely_root(address)
    for _unused in range(_MOST_FOLDERS):
        yield (folder := urljoin(folder, ".."))


def _follow(browser: Browser, address: str) -> Answer:
    for _unused in range(MAX_REDIRECTS + 1):
        answer = browser.get_once(address)
        if answer.location is None:
            return answer
        try:
            address = urljoin(answer.url, answer.location)
            target = page_address(address)
        except ValueError:
            break
        here, there = httpx.URL(answer.url), httpx.URL(target)
        if (here.scheme, here.netloc) != (there.scheme, there.netloc):
            raise _Moved(target)
    raise Unavailable(_("That address redirects without end, or to no web page."))


def _index(browser: Browser, folder: str) -> Answer | None:
    """None if it only leads to another folder, as a site's home may lead to its forum."""
    try:
        index = _follow(browser, folder)
    except _Moved:
        return None
    return index if urljoin(_without_route(index.url), ".") == folder else None


def _engine_of(page: Answer) -> str | None:
    engines = [engine for engine in ENGINES if saved_pages(engine).recognises(page.body)]
    return engines[0] if len(engines) == 1 else None


def _why_not(page: Answer) -> Explained:
    if page.status in (401, 403):
        return bot_wall()
    return other_engine(page.body) or Explained(
        _(
            "That page (HTTP {status}) does not show which engine the forum runs.",
            status=page.status,
        )
    )
