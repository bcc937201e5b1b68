"""The console as a Flask application: its pages, its headers, and what an error looks like."""

import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from flask import Flask, Response, current_app, g, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

import templates
from parsers.errors import Explained, located
from parsers.french.names import after
from service.console import (
    access,
    commands,
    community,
    forms,
    games,
    health,
    journal,
    lists,
    login,
    marking,
    opening,
    pictures,
    relay,
    relay_intake,
    workshop,
)
from service.console.relay_intake import LARGEST_PAGE
from service.forums.addresses import forum_root
from service.serving import PortUnavailable, listen, serving
from service.worker.herald import Herald
from service.worker.troubles import as_explained
from service.writing import environment
from service.writing.environment import Typography
from service.writing.html import as_html

LARGEST_FORM = 1_000_000
# So that the script of the next text is there before the next key is.
_STATIC_SECONDS = 3600
_FOLDER = Path(templates.__file__).parent / "console"
_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src {images}; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_PAGES = (
    login,
    marking,
    pictures,
    games,
    commands,
    community,
    journal,
    opening,
    workshop,
    lists,
    health,
    relay,
    relay_intake,
)
_EXCUSES = {
    400: "Ce formulaire est incomplet ou périmé. Rechargez la page, puis recommencez.",
    404: "Il n’y a rien à cette adresse, ou rien qui vous concerne.",
    413: "Ce formulaire est trop long. Revenez en arrière pour l’abréger.",
}
_NOT_TYPED = (
    *(access.CSRF_FIELD, forms.FIELD, "vu", "origine", "lu", "message", "lettre", "remplace"),
    *("confirme", "apercu", "publier"),
)
_log = logging.getLogger(__name__)


def blank_app() -> Flask:
    """With the console's templates and style, and no page."""
    app = Flask(__name__, template_folder=_FOLDER, static_folder=_FOLDER / "static")
    app.config.update(
        SEND_FILE_MAX_AGE_DEFAULT=_STATIC_SECONDS,
        MAX_CONTENT_LENGTH=LARGEST_FORM,
        MAX_FORM_MEMORY_SIZE=LARGEST_FORM,
    )
    app.jinja_options = {
        "undefined": StrictUndefined,
        "extensions": [Typography],
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.filters.update(
        after=after,
        ago=_ago,
        clock_note=games.clock_note,
        bbcode=_bbcode,
        counted=environment.counted,
        day=_day,
        duration=environment.duration,
        figure=environment.figure,
        listed=environment.listed,
        moment=_moment,
        signed=environment.signed,
        typeset=environment.typeset,
        upper_first=environment.upper_first,
    )
    return app


def create_app(herald: Herald) -> Flask:
    app = blank_app()
    app.config.update(
        HERALD=herald,
        PICTURES=pictures.Fetcher(herald),
        LARGEST_PAGE=relay_intake.LARGEST_PAGE,
        PAGE_TOO_LARGE=relay_intake.TOO_LARGE,
    )
    app.before_request(relay_intake.make_room)
    app.before_request(access.guard)
    app.before_request(forms.claim)
    app.after_request(protect)
    app.after_request(forms.settle)
    app.jinja_env.globals.update(showing=forms.showing, typed=_typed)
    app.context_processor(_context)
    app.register_error_handler(Exception, _apologise)
    for module in _PAGES:
        app.register_blueprint(module.pages)
    return app


def _context() -> dict[str, object]:
    """`by_hand` is said of the visitor's forum; to a stranger, of any."""
    visitor, forums = g.get("visitor"), access.herald().config.forums.values()
    by_hand = visitor.context.settings.by_hand if visitor else any(f.by_hand for f in forums)
    needed = health.next_needed(access.herald()) if access.is_owner() else None
    return {"visitor": visitor, "by_hand": by_hand, "is_owner": access.is_owner(), "needed": needed}


def _typed() -> list[str]:
    """What a visitor wrote in a form that cannot be shown to him again."""
    fields = request.form.items(multi=True) if g.get("visitor") and g.get("has_form") else ()
    return [value for name, value in fields if value.strip() and name not in _NOT_TYPED]


def protect(response: Response) -> Response:
    images = "'self' https: http:" if g.get("shows_linked_images") else "'self'"
    response.headers["Content-Security-Policy"] = _POLICY.format(images=images)
    # With none at all, a browser would hide a form's origin, which the owner's door checks.
    response.headers["Referrer-Policy"] = "same-origin" if access.is_owner() else "no-referrer"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["X-Robots-Tag"] = "noindex"
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _apologise(error: Exception) -> ResponseReturnValue:
    if isinstance(error, access.TurnedAway):
        cause, status = error.cause, error.status
    elif isinstance(error, HTTPException):
        status = error.code or 500
        cause = _EXCUSES.get(status, _EXCUSES[404])
        if status == 413 and request.max_content_length == relay_intake.LARGEST_PAGE:
            cause = relay_intake.TOO_LARGE
    elif isinstance(error, Explained):
        cause, status = error.french, 503
    elif current_app.testing:
        raise error
    else:
        # Neither the address nor the error's own words: either might hold a secret.
        bug = as_explained(error)
        _log.error("console: %s", bug.english.split(";")[0])
        cause, status = f"{bug.french.split(' ;')[0]}. Signalez-la à l’administrateur.", 500
    return render_template("error.html", cause=cause, game=getattr(error, "game", None)), status


def _moment(time: datetime | str) -> str:
    return environment.moment(str(time), ZoneInfo(access.visitor().context.zone), seconds=False)


def _day(time: datetime) -> str:
    return environment.day(str(time), ZoneInfo(access.visitor().context.zone))


def _ago(time: datetime) -> str:
    seconds = (access.herald().clock.now() - time).total_seconds()
    for unit in (86400, 3600, 60):
        if seconds >= unit:
            return f"il y a {environment.duration(seconds - seconds % unit)}"
    return "à l’instant"


def _bbcode(text: str, *, with_speech: bool = False) -> Markup:
    """Only an organiser's speech may lead away from the forum, or show a picture."""
    if with_speech and "[img]" in text:
        g.shows_linked_images = True
    forum = forum_root(access.visitor().context.settings.url)
    return as_html(text, ("http://", "https://") if with_speech else (forum,), pictures=with_speech)


# Serving the console.


@contextmanager
def serve(herald: Herald, listener: socket.socket | None = None) -> Iterator[str]:
    """Serve in a thread, and yield the address at which arbiters reach it."""
    settings = herald.config.console
    try:
        listener = listener or listen(settings.host, settings.port)
    except PortUnavailable as error:
        raise located("console.port", error) from None
    prefix = urlsplit(settings.address).path.rstrip("/")
    # Past this, waitress refuses by itself; short of it, the console explains.
    most = 2 * LARGEST_PAGE
    with serving(create_app(herald), listener, url_prefix=prefix, max_request_body_size=most):
        yield settings.address
