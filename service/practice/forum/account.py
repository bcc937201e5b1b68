"""Logging in and out, registering, and preferences."""

import re

from flask import abort, redirect, request
from werkzeug import Response

from service.practice.forum.pages import notice, render, visitor
from service.practice.forum.records import GUEST, Member, Refusal

MAX_FAILED_LOGINS = 3
_OWN_PAGE = re.compile(r"\w+\.php(\?[!-~]*)?")


class _WrongCredentials(Refusal):
    pass


class _NeedsCaptcha(Refusal):
    pass


def preferences() -> Response:
    member = require_member()
    if "submit" not in request.form:
        return render("preferences.html", hidden=visitor().token_fields("preferences"))
    visitor().check_token("preferences")
    member.sees_images = request.form.get("images") != "0"
    return notice("Vos préférences sont enregistrées.", "index.php")


def groups() -> Response:
    require_member()
    return render("groups.html")


def require_member() -> Member:
    """The member who is asking; a guest gets the login form, with status 200."""
    member = visitor().member
    if member is None:
        abort(_login_form(request.full_path.lstrip("/")))
    return member


def log_in() -> Response:
    if visitor().member is not None:
        return redirect("index.php")
    # Like phpBB's, the form names two destinations, and the last one counts.
    destination = (request.form.getlist("redirect") or [""])[-1]
    if not _OWN_PAGE.fullmatch(destination):
        destination = "index.php"
    if "login" not in request.form:
        return _login_form(destination)
    try:
        member = _authenticate()
    except Refusal as refusal:
        return _login_form(destination, refusal)
    _become(member.id, remember="autologin" in request.form)
    return redirect(destination)


def log_out() -> Response:
    if request.args.get("sid") == visitor().login.sid:
        _become(GUEST, remember=False)
    return redirect("index.php")


def register() -> Response:
    """Those who register here are full members at once: no moderator is there to approve them."""
    who, error = visitor(), ""
    name, password = request.form.get("username", ""), request.form.get("password", "")
    if request.method == "POST":
        try:
            who.check_token("register")
            if not password:
                raise Refusal("Il faut un mot de passe.")
            _become(who.board.add_member(name, password), remember=True)
            return redirect("index.php")
        except Refusal as refusal:
            error = str(refusal)
    return render("register.html", name=name, error=error, hidden=who.token_fields("register"))


def _authenticate() -> Member:
    who, form = visitor(), request.form
    who.check_token("login")
    if any(form.get(name) != value for name, value in who.board.extra_login_fields.items()):
        raise Refusal("Ce formulaire est incomplet : recommencez.")
    member = who.board.member_named(form.get("username", ""))
    if member is None:
        raise _WrongCredentials("Personne ne porte ce nom ici.")
    if member.failed_logins >= MAX_FAILED_LOGINS and form.get("confirm_code", "").strip() != "7":
        raise _NeedsCaptcha("Trop d’essais manqués : répondez aussi à la question.")
    if member.password is None or form.get("password") != member.password:
        member.failed_logins += 1
        raise _WrongCredentials("Ce n’est pas le bon mot de passe.")
    member.failed_logins = 0
    return member


def _become(member: int, *, remember: bool) -> None:
    who = visitor()
    who.board.logins.close(who.login)
    who.login = who.board.logins.open(member, who.login.browser, who.board.now(), remember=remember)


def _login_form(destination: str, refusal: Refusal | None = None) -> Response:
    who = visitor()
    return render(
        "login.html",
        error=str(refusal or ""),
        offer_help=isinstance(refusal, _WrongCredentials),
        captcha=isinstance(refusal, _NeedsCaptcha),
        hidden={
            **who.token_fields("login"),
            **who.board.extra_login_fields,
            "redirect": destination,
        },
    )
