"""Addresses: where a forum's pages are, and which ones are its own."""

import re
from urllib.parse import urlsplit, urlunsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}


def forum_root(url: str) -> str:
    """The folder that holds the forum, with its final slash, given it or any page in it."""
    parts = urlsplit(url.strip())
    folder = re.sub(r"[^/]*\.php$", "", parts.path).rstrip("/") + "/"
    host = parts.netloc.rpartition("@")[2]  # the root is shown in posts and errors
    return urlunsplit((parts.scheme, host, folder, "", ""))


def site_of(url: str) -> tuple[str, int | None, str]:
    """The same for the usual spellings of one forum's address."""
    parts = urlsplit(forum_root(url))
    port = None if parts.port in _DEFAULT_PORTS.values() else parts.port
    return (parts.hostname or "").removeprefix("www.").rstrip("."), port, parts.path


def is_on_host(url: str, root: str) -> bool:
    """Whether the forum's cookies may go to `url`: the same server, or its step up to HTTPS."""
    try:
        here, there = _origin(root), _origin(url)
    except ValueError:
        return False
    host = here[1]
    return there == here or (here, there) == (("http", host, 80), ("https", host, 443))


def without_sid(url: str) -> str:
    """A `sid` in an address is a login; cookies carry ours, where no access log sees it."""
    parts = urlsplit(url)
    query = "&".join(pair for pair in parts.query.split("&") if not pair.startswith("sid="))
    return urlunsplit(parts._replace(query=query, fragment=""))


def _origin(url: str) -> tuple[str, str | None, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORTS.get(parts.scheme)
