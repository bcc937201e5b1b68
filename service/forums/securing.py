"""Finding out, with no cookie and no password, whether a board given as http offers https."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import urljoin, urlsplit

from parsers.pages.engines import ENGINES, saved_pages
from service.forums.errors import Unavailable

if TYPE_CHECKING:
    from service.forums.web import Answer


def secure_twin(root: str) -> str | None:
    """None if it is https already, or on a port of its own, which has no such twin."""
    parts = urlsplit(root)
    if parts.scheme != "http" or parts.port not in (None, 80):
        return None
    return parts._replace(scheme="https", netloc=parts.netloc.removesuffix(":80")).geturl()


def offers_https(root: str, twin: str, fetch: Callable[[str], "Answer"]) -> bool:
    """It leads there, or serves the forum there too. A host's own page there is no offer."""
    plain = fetch(root)
    if plain.location and urljoin(root, plain.location).startswith("https:"):
        return True
    with suppress(Unavailable):
        secure = fetch(urljoin(twin, urlsplit(plain.location or "").path))
        engines = (saved_pages(engine) for engine in ENGINES)
        return secure.status == 200 and any(pages.recognises(secure.body) for pages in engines)
    return False
