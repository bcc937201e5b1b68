"""Only the owner's browser gets in: by a link that works once, then by a cookie."""

import hashlib
import hmac
import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.utils import redirect

from service.console.access import OWNER
from service.desktop.desk import Desk
from service.serving import LOOPBACK
from service.store import passes

SETTINGS = "/reglages"
_ENTRANCE = "/entree/"
_REFUSAL = (
    "Cette page ne s’ouvre que par le lien de Héraut, qui ne sert qu’une fois.\n"
    "Lancez Héraut de nouveau : il vous en ouvrira un autre."
)


@dataclass(frozen=True)
class Links:
    """Each is a file, so that whoever may write in the user's folder can make one."""

    folder: Path

    def issue(self, address: str) -> str:
        token = passes.new_token()
        self._file(token).touch()
        return f"{address.rstrip('/')}{_ENTRANCE}{token}"

    def redeem(self, token: str) -> bool:
        try:
            age = time.time() - self._file(token).stat().st_mtime
            self._file(token).unlink()
        except FileNotFoundError:
            return False
        return age < passes.LINK_LIFE.total_seconds()

    def void_all(self) -> None:
        for file in self.folder.glob("*.link"):
            file.unlink()

    def _file(self, token: str) -> Path:
        return self.folder / f"{hashlib.sha256(token.encode()).hexdigest()}.link"


class Door:
    def __init__(self, port: int, links: Links, settings: WSGIApplication, desk: Desk) -> None:
        self._hosts = (f"{LOOPBACK}:{port}", f"localhost:{port}")
        # Browsers share a host's cookies among its ports.
        self._cookie = f"heraut-{port}"
        self._key = secrets.token_hex(20)
        self._links, self._settings, self._desk = links, settings, desk

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self._answerer(Request(environ, shallow=True))(environ, start_response)

    def _answerer(self, request: Request) -> WSGIApplication:
        if not self._is_from_here(request):
            return _refusal()
        has_key = hmac.compare_digest(
            request.cookies.get(self._cookie, "").encode(), self._key.encode()
        )
        if request.path.startswith(_ENTRANCE) and request.method == "GET":
            is_valid = self._links.redeem(request.path.removeprefix(_ENTRANCE))
            return self._welcome() if is_valid or has_key else _refusal()
        if not has_key:
            return _refusal()
        request.environ[OWNER] = self._key
        if request.path.startswith((SETTINGS, "/static/")):
            return self._settings
        return self._desk.console or redirect(SETTINGS, 303)

    def _is_from_here(self, request: Request) -> bool:
        """Another host name may be another site's, made to lead to this machine."""
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        return (
            host in self._hosts
            and origin in (None, f"http://{host}")
            and request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        )

    def _welcome(self) -> Response:
        response = redirect("/", 303)
        response.set_cookie(self._cookie, self._key, httponly=True, samesite="Strict")
        return response


def _refusal() -> Response:
    return Response(_REFUSAL, 403, {"Cache-Control": "no-store"}, mimetype="text/plain")
