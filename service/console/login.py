"""Logging in by a link, and out."""

from typing import Any
from urllib.parse import urlsplit

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.console.access import cookie_name, herald
from service.store import passes

pages = Blueprint("login", __name__)


@pages.get("/connexion")
def how_to() -> str:
    return render_template("login.html", state="stranger")


@pages.route("/connexion/<token>", methods=["GET", "POST"])
def link(token: str) -> ResponseReturnValue:
    """Only the button uses the link up: mail scanners and previews open whatever they see."""
    now = herald().clock.now()
    with herald().db.reading() as tx:  # a stranger must not make any forum wait
        found = passes.find(tx, token, now, is_link=True)
    if found is None:
        return render_template("login.html", state="spent"), 403
    if request.method != "POST":
        return render_template("login.html", state="welcome", name=found.name)
    with herald().db.writing() as tx:
        session = passes.redeem(tx, token, now)
        if session is None:
            return render_template("login.html", state="spent"), 403
        passes.end(tx, request.cookies.get(cookie_name(), ""))
    response = redirect(url_for("queue.overview"), 303)
    response.set_cookie(cookie_name(), session, max_age=passes.SESSION_LIFE, **_cookie())
    return response


@pages.post("/deconnexion")
def leave() -> ResponseReturnValue:
    with herald().db.writing() as tx:
        passes.end(tx, request.cookies[cookie_name()])
    response = redirect(url_for("login.how_to"), 303)
    response.delete_cookie(cookie_name(), **_cookie())
    return response


def _cookie() -> dict[str, Any]:
    """The configuration allows plain HTTP on loopback alone."""
    address = urlsplit(herald().config.console.address)
    secure = address.scheme == "https"
    return {"path": address.path, "secure": secure, "httponly": True, "samesite": "Lax"}
