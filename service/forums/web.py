"""The one door to the network: cookies, redirects, limits, and failures made typed."""

import logging
import ssl
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit

import httpx

from parsers.errors import _
from parsers.pages.engines import ENGINES, saved_pages
from service import logs
from service.clock import Clock
from service.forums.addresses import forum_root, is_on_host, without_sid
from service.forums.errors import NotServed, OutOfReach, Unavailable, Uncertain
from service.forums.interface import Account
from service.forums.network import Network, Overdue, once_sent, unpacked

# Finding out, with no cookie and no password, whether a board given as http offers https.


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


# The one door to the network: cookies, redirects, limits, and failures made typed.

# No version in it: forums tie a login to this very string.
USER_AGENT = "Heraut (heraut-darmes; referee of forum games; automated member account)"
# Ten posts of nothing but smilies, which any member may write, make 22 MB of HTML.
MAX_PAGE_BYTES = 32_000_000
MAX_FILE_BYTES = 10_000_000
MAX_RESPONSE_TIME = timedelta(seconds=60)
MAX_REDIRECTS = 5
MAX_RETRY_AFTER = 24 * 3600.0
BOT_WALL_PAUSE = 15 * 60.0

_TIMEOUTS = httpx.Timeout(30, connect=10).as_dict()
_NOTHING_SENT = (
    httpx.ConnectError,
    httpx.ConnectTimeout,
    httpx.PoolTimeout,
    httpx.UnsupportedProtocol,
)
# httpx wraps httpcore's error, which wraps that of ssl.
_MOST_CAUSES = 4
_COOKIE, _NOTE = "cookie:", "note:"

Fields = Mapping[str, str | Sequence[str]]
# A name and a content for each of a form's file fields.
Files = Mapping[str, tuple[str, bytes]]

# Its debug lines print every header, cookies included.
logging.getLogger("httpcore").setLevel(logging.INFO)


@dataclass(frozen=True)
class Answer:
    status: int
    url: str = field(repr=False)
    body: bytes = field(repr=False)
    location: str | None = field(repr=False)
    is_html: bool
    charset: str | None


@dataclass(frozen=True)
class _Submission:
    fields: Fields
    files: Files | None
    charset: str

    def body(self) -> dict[str, Any]:
        """As a browser sends it: what the charset lacks becomes a numeric reference."""
        pairs = [
            (name, value.encode(self.charset, "xmlcharrefreplace"))
            for name, values in self.fields.items()
            for value in ([values] if isinstance(values, str) else values)
        ]
        if self.files is None:
            return {"content": urlencode(pairs).encode()}
        return {"files": [*((name, (None, value)) for name, value in pairs), *self.files.items()]}


class Browser:
    """Speaks to one forum as one account.

    It drives the transport itself: an `httpx.Client` would log addresses, obey proxy variables
    and keep a second cookie jar.
    """

    def __init__(
        self, account: Account, clock: Clock, transport: httpx.BaseTransport | None = None
    ) -> None:
        self._root = forum_root(account.url)
        self._clock = clock
        self._transport = transport or Network(MAX_RESPONSE_TIME)
        self._before_request = account.before_request
        self._save_session = account.save_session
        self._owner = f"{account.username} @ {self._root}"
        saved = account.session if account.session.get("owner") == self._owner else {}
        self.cookies, self.notes = (
            {key.removeprefix(kind): value for key, value in saved.items() if key.startswith(kind)}
            for kind in (_COOKIE, _NOTE)
        )
        self.forum_time: datetime | None = None
        self._twin, self._witness = secure_twin(self._root), account.witness

    def close(self) -> None:
        self._transport.close()

    def note(self, **learnt: str) -> None:
        """Keep with the cookies what a client has learnt, such as its own id."""
        if (notes := self.notes | learnt) != self.notes:
            self.notes = notes
            self._save()

    def look_for_https(self) -> None:
        """Before a password or a cookie first goes to an http address. There is no way back."""
        if self._twin and self.notes.get("scheme") != "https":
            fetch = partial(self._exchange, form=None, as_guest=True)
            self.note(scheme="https" if offers_https(self._root, self._twin, fetch) else "http")

    def get(
        self, address: str, *, as_file: bool = False, meanwhile: Callable[[], None] | None = None
    ) -> Answer:
        """`meanwhile` may be called while the answer is awaited."""
        url = self._resolve(self._root, address)
        for _unused in range(MAX_REDIRECTS + 1):
            answer = self._exchange(url, None, as_file, meanwhile)
            if answer.location is None:
                return answer
            url = self._resolve(url, answer.location)
        raise Unavailable(
            _("The forum redirects without end; check its address in the configuration.")
        )

    def get_once(self, address: str) -> Answer:
        """Follows no redirect."""
        return self._exchange(self._resolve(self._root, address), None)

    def post(
        self,
        page_url: str,
        action: str,
        fields: Fields,
        files: Files | None = None,
        charset: str = "utf-8",
    ) -> Answer:
        """Send a form once, and follow no redirect. Raises `Uncertain` if it may have arrived.

        With `files`, even none, the form is multipart.
        """
        return self._exchange(self._resolve(page_url, action), _Submission(fields, files, charset))

    def _resolve(self, base: str, address: str) -> str:
        try:
            # httpx spells both hosts alike, accented ones included.
            url = str(httpx.URL(without_sid(urljoin(base, address))))
            is_own = is_on_host(url, str(httpx.URL(self._root)))
        except (ValueError, httpx.InvalidURL):
            is_own = False
        if not is_own:
            raise Unavailable(
                _(
                    "The forum leads away from {root}, where the herald does not follow; put in "
                    "the configuration the address that a browser ends up on.",
                    root=self._root,
                )
            )
        if self._twin is None:
            return url
        if self.cookies and "scheme" not in self.notes:
            self.look_for_https()
        if url.startswith("https:"):
            self.note(scheme="https")
        return (secure_twin(url) or url) if self.notes.get("scheme") == "https" else url

    def _exchange(
        self,
        url: str,
        form: _Submission | None,
        as_file: bool = False,
        meanwhile: Callable[[], None] | None = None,
        *,
        as_guest: bool = False,
    ) -> Answer:
        self._before_request()
        failure = Unavailable if form is None else Uncertain
        deadline = self._clock.now() + MAX_RESPONSE_TIME
        try:
            request = self._request(url, form, as_file)
            if as_guest:
                request.headers.pop("Cookie", None)
            if meanwhile:
                once_sent(request, meanwhile)
            response = self._transport.handle_request(request)
            # Neither the query nor a header: either may hold a login.
            method, path = "POST" if form else "GET", urlsplit(url).path
            logs.detail(
                "request",
                host=urlsplit(url).hostname,
                method=method,
                path=path,
                status=response.status_code,
            )
            try:
                # Before the body, which may fail: an autologin key is handed out only once.
                self._keep_cookies(httpx.Headers() if as_guest else response.headers)
                self._check_status(response, failure)
                body = self._read(response, deadline, failure, as_file)
            finally:
                response.close()
        except Overdue:
            raise _too_slow(failure) from None
        except httpx.RequestError as error:
            if refused := _refused_certificate(error):
                raise refused from None
            kind = Unavailable if isinstance(error, _NOTHING_SENT) else failure
            cause = type(error).__name__  # its own words may quote a header
            raise kind(
                _(
                    "The forum at {root} does not answer ({cause}); if this lasts, check its "
                    "address and the network.",
                    root=self._root,
                    cause=cause,
                )
            ) from None
        self.forum_time = _date(response.headers.get("Date", "")) or self._clock.now()
        location = response.headers["Location"] if response.has_redirect_location else None
        is_html = response.headers.get("Content-Type", "").lower().startswith("text/html")
        if self._witness and is_html:
            self._witness(method, url, response.status_code, body)
        return Answer(response.status_code, url, body, location, is_html, response.charset_encoding)

    def _request(self, url: str, form: _Submission | None, as_file: bool) -> httpx.Request:
        headers = {"User-Agent": USER_AGENT, "Accept": "text/html", "Accept-Encoding": "gzip"}
        if as_file:
            headers |= {"Accept": "*/*", "Accept-Encoding": "identity"}
        if self.cookies:
            headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        if form and form.files is None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        method, body = ("POST", form.body()) if form else ("GET", {})
        return httpx.Request(
            method, url, headers=headers, extensions={"timeout": _TIMEOUTS}, **body
        )

    def _keep_cookies(self, headers: httpx.Headers) -> None:
        """Domains and paths are ignored: there is one host, and boards often set them wrong."""
        cookies = dict(self.cookies)
        for header in headers.get_list("Set-Cookie"):
            name, _unused, value = (
                part.strip() for part in header.partition(";")[0].partition("=")
            )
            if value in ("", "deleted"):
                cookies.pop(name, None)
            elif (name + value).isascii():
                cookies[name] = value
        if cookies != self.cookies:
            self.cookies = cookies
            self._save()

    def _save(self) -> None:
        kept = ((_COOKIE, self.cookies), (_NOTE, self.notes))
        saved = {kind + name: value for kind, values in kept for name, value in values.items()}
        self._save_session({"owner": self._owner, **saved})

    def _check_status(self, response: httpx.Response, failure: type[Unavailable]) -> None:
        status = response.status_code
        if response.headers.get("cf-mitigated") == "challenge":
            raise bot_wall()
        if status == httpx.codes.TOO_MANY_REQUESTS:
            raise Unavailable(
                _(
                    "The forum asks for fewer requests (429); if this lasts, run the herald less "
                    "often."
                ),
                self._retry_after(response.headers),
            )
        if response.is_server_error:
            is_refused = failure is Unavailable and status == httpx.codes.SERVICE_UNAVAILABLE
            raise (NotServed if is_refused else failure)(
                _(
                    "The forum's server is failing ({status}); if this lasts, tell its "
                    "administrator.",
                    status=status,
                ),
                self._retry_after(response.headers),
            )

    def _retry_after(self, headers: httpx.Headers) -> float | None:
        asked = headers.get("Retry-After", "").strip()
        if asked.isdecimal():
            return min(float(asked), MAX_RETRY_AFTER)
        if until := _date(asked):
            now = _date(headers.get("Date", "")) or self._clock.now()
            return min(max((until - now).total_seconds(), 0), MAX_RETRY_AFTER)
        return None

    def _read(
        self,
        response: httpx.Response,
        deadline: datetime,
        failure: type[Unavailable],
        as_file: bool,
    ) -> bytes:
        body = bytearray()
        for chunk in unpacked(response):
            body += chunk
            if as_file and len(body) > MAX_FILE_BYTES:
                raise _file_too_large()
            if len(body) > MAX_PAGE_BYTES:
                megabytes = MAX_PAGE_BYTES // 1_000_000
                raise failure(
                    _(
                        "A page of the forum is over {megabytes} MB; ask its administrator to "
                        "show fewer posts on a page.",
                        megabytes=megabytes,
                    )
                )
            if self._clock.now() > deadline:
                raise _too_slow(failure)
        return bytes(body)


def bot_wall() -> Unavailable:
    return Unavailable(
        _(
            "A filter against robots stands before the forum; ask its administrator to let the "
            "herald's address through."
        ),
        BOT_WALL_PAUSE,
    )


def _refused_certificate(error: BaseException | None) -> Unavailable | None:
    for _unused in range(_MOST_CAUSES):
        if error is not None and not isinstance(error, ssl.SSLCertVerificationError):
            error = error.__cause__ or error.__context__
    if not isinstance(error, ssl.SSLCertVerificationError):
        return None
    why = getattr(error, "verify_message", "") or "not valid"
    return Unavailable(
        _(
            "The forum's https certificate is refused ({why}); ask its administrator to renew "
            "it, and check this machine's date.",
            why=why,
        )
    )


def _too_slow(failure: type[Unavailable]) -> Unavailable:
    seconds = MAX_RESPONSE_TIME.seconds
    return failure(
        _(
            "The forum takes over {seconds} s to send a page; if this lasts, tell its "
            "administrator.",
            seconds=seconds,
        )
    )


def _file_too_large() -> OutOfReach:
    megabytes = MAX_FILE_BYTES // 1_000_000
    return OutOfReach(
        _("The file is over {megabytes} MB; look at it on the forum.", megabytes=megabytes)
    )


def _date(header: str) -> datetime | None:
    try:
        date = parsedate_to_datetime(header)
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
