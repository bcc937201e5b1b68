"""The practice forum as a WSGI application, at phpBB's addresses."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib.resources import files
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, g, request
from werkzeug import Response

from service.practice.forum import account, messages, topics
from service.practice.forum.board import Board
from service.practice.forum.pages import Visitor, refuse, render, visitor
from service.practice.forum.records import Refusal
from service.serving import LOOPBACK, listen, serving

_BOARD = "practice.board"
_COOKIE_PREFIX = "exercice"
_MAX_MEGABYTES = 10
_ASSETS = {"style.css": "text/css", "smiley.svg": "image/svg+xml"}
# Members' pictures included, a page loads nothing from elsewhere and runs no script.
_CONTENT_POLICY = "default-src 'none'; img-src 'self'; style-src 'self' 'unsafe-inline'"


def create_app(board: Board) -> WSGIApplication:
    """Cheap to call: all boards share one Flask application and its compiled templates."""
    flask = _flask()

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with board.mutex:
            return flask({**environ, _BOARD: board}, start_response)

    return application


@cache
def _flask() -> Flask:
    flask = Flask(__name__, static_folder=None)
    flask.config.update(
        MAX_CONTENT_LENGTH=_MAX_MEGABYTES * 1_000_000, MAX_FORM_MEMORY_SIZE=2_000_000
    )
    views = {
        "/": topics.index,
        "/index.php": topics.index,
        "/viewforum.php": topics.section_page,
        "/viewtopic.php": topics.topic_page,
        "/memberlist.php": topics.members_page,
        "/download/file.php": topics.attached_file,
        "/posting.php": topics.posting_page,
        "/ucp.php": _control_panel,
    }
    for path, view in views.items():
        flask.add_url_rule(path, path, view, methods=["GET", "POST"])
    for name in _ASSETS:
        flask.add_url_rule(f"/{name}", name, partial(_asset, name))
    flask.before_request(_recognise_visitor)
    flask.after_request(_stamp)
    flask.register_error_handler(Refusal, _explain)
    flask.register_error_handler(404, _not_found)
    flask.register_error_handler(413, _too_large)
    return flask


def _control_panel() -> Response:
    match request.args.get("mode"):
        case "login":
            return account.log_in()
        case "logout":
            return account.log_out()
        case "register":
            return account.register()
        case "view" if request.args.get("i") == "ucp_prefs":
            return account.preferences()
        case "membership":
            return account.groups()
    return messages.messages_page()


def _asset(name: str) -> Response:
    content = files("templates").joinpath("practice").joinpath(name).read_bytes()
    return Response(content, mimetype=_ASSETS[name], headers={"Cache-Control": "max-age=3600"})


def _recognise_visitor() -> None:
    if request.endpoint in _ASSETS:
        return
    board: Board = request.environ[_BOARD]
    sid, key = (request.cookies.get(f"{_COOKIE_PREFIX}_{name}", "") for name in ("sid", "k"))
    g.visitor = Visitor(
        board, board.logins.resume(sid, key, request.user_agent.string, board.now())
    )
    if board.closed and request.args.get("mode") != "login":
        refuse("Le forum est fermé pour travaux.")


def _stamp(response: Response) -> Response:
    response.date = request.environ[_BOARD].now()
    response.headers["Content-Security-Policy"] = _CONTENT_POLICY
    if "visitor" in g:
        login = visitor().login
        if login.sid != request.cookies.get(f"{_COOKIE_PREFIX}_sid"):
            for name, value in {"u": str(login.member), "k": login.key, "sid": login.sid}.items():
                response.set_cookie(
                    f"{_COOKIE_PREFIX}_{name}", value, httponly=True, samesite="Lax"
                )
    return response


def _explain(refusal: Exception) -> Response:
    return render("notice.html", text=str(refusal), then=None)


def _not_found(error: Exception) -> Response:
    return render("notice.html", 404, text="Cette page n’existe pas.", then=None)


def _too_large(error: Exception) -> Response:
    text = f"Cet envoi dépasse {_MAX_MEGABYTES} Mo : revenez en arrière et allégez-le."
    return render("notice.html", 413, text=text, then=None)


# Serving a board on loopback.


@contextmanager
def serve(board: Board, port: int = 0) -> Iterator[str]:
    """Serve in a thread and yield the forum's address. Port 0 takes any free one."""
    listener = listen(LOOPBACK, port)
    with serving(create_app(board), listener):
        yield f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
