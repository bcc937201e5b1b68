"""Logging in by a link, and out."""

import hmac
from typing import Any
from urllib.parse import urlsplit

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.console import forms
from service.console.access import cookie_name, herald
from service.store import passes

pages = Blueprint("login", __name__)


@pages.get("/connexion")
def how_to() -> str:
    return render_template("login.html", state="stranger")


@pages.route("/connexion/<token>", methods=["GET", "POST"])
def link(token: str) -> ResponseReturnValue:
    """Only the button uses the link up: mail scanners and previews open whatever they see."""
    now, current = herald().clock.now(), request.cookies.get(cookie_name(), "")
    # Made from the page that was shown, so that a second tap finds the session of the first.
    shown = request.form.get(forms.FIELD) or passes.new_token()
    session = hmac.digest(token.encode(), shown.encode(), "sha256").hex()
    with herald().db.reading() as tx:  # a stranger must not make any forum wait
        found = passes.find(tx, token, now, is_link=True)
        present = passes.find(tx, current, now, is_link=False)
    if found and request.method != "POST":
        return render_template("login.html", state="welcome", name=found.name)
    if found:
        # The forms of his other tabs are tied to the session that he has.
        is_his = present and (present.forum, present.member) == (found.forum, found.member)
        session = current if is_his else session
        with herald().db.writing() as tx:
            if passes.redeem(tx, token, now, session) and not is_his:
                passes.end(tx, current)
    with herald().db.reading() as tx:
        is_open = passes.find(tx, session, now, is_link=False) is not None
    if not (is_open or (present and request.method == "POST")):
        return render_template("login.html", state="spent"), 403
    response = redirect(url_for("marking.overview"), 303)
    if is_open:
        response.set_cookie(cookie_name(), session, max_age=passes.SESSION_LIFE, **_cookie())
    return response


@pages.post("/deconnexion")
def leave() -> ResponseReturnValue:
    with herald().db.writing() as tx:
        passes.end(tx, request.cookies.get(cookie_name(), ""))
    response = redirect(url_for("login.how_to"), 303)
    response.delete_cookie(cookie_name(), **_cookie())
    return response


def _cookie() -> dict[str, Any]:
    """The configuration allows plain HTTP on loopback alone."""
    address = urlsplit(herald().config.console.address)
    secure = address.scheme == "https"
    return {"path": address.path, "secure": secure, "httponly": True, "samesite": "Lax"}
