"""The pages of the set-up, which afterwards change the settings."""

import re
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any

from flask import Blueprint, Flask, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from parsers.errors import Explained, Invalid, _
from parsers.pages.engines import ENGINES
from parsers.pages.model import WORD_JOINER
from service.console.app import blank_app, protect
from service.console.fields import text_in
from service.console.health import next_needed
from service.desktop import autostart, steps
from service.desktop.desk import Desk
from service.desktop.door import SETTINGS
from service.doctor.findings import Status
from service.forums.errors import LoginRefused
from service.practice.demo import VISITOR, VISITOR_PASSWORD
from service.rules.catalog import GAMES, game_type
from service.setup import answers
from service.worker.troubles import as_explained
from service.writing.markdown import as_bbcode

pages = Blueprint("settings", __name__, url_prefix=SETTINGS)

# `doctor` words its remedies for a terminal; here each is a button or a field.
_IN_A_BROWSER = {
    "--post": "Essayer d’écrire",
    "--tune": "Régler le compte",
    "heraut tick": "Vérifier de nouveau",
    "timezone": "Fuseau horaire",
    "organisers": "Organisateurs",
    "username": "Nom du héraut",
}
_LONGEST_FLOOD = 3600


@dataclass
class Draft:
    """What was typed and is not saved yet. A password is never sent back to the browser."""

    password: str = ""
    reached: steps.Reached | None = None


def create_app(desk: Desk) -> Flask:
    app = blank_app()
    app.config.update(DESK=desk, DRAFT=Draft())
    app.jinja_env.filters.update(remedy=_remedy)
    app.context_processor(
        lambda: {"desk": desk, "needed": desk.herald and next_needed(desk.herald)}
    )
    app.after_request(protect)
    app.register_error_handler(Exception, _apologise)
    app.register_blueprint(pages)
    return app


def _desk() -> Desk:
    found: Desk = current_app.config["DESK"]
    return found


def _draft() -> Draft:
    found: Draft = current_app.config["DRAFT"]
    return found


def _sent(name: str) -> str:
    return text_in(request.form, name)


def _page(name: str, /, error: Explained | None = None, **more: Any) -> ResponseReturnValue:
    html = render_template(f"desktop/{name}.html", error=error and error.french, **more)
    return html, 422 if error else 200


def _to(endpoint: str, **query: Any) -> ResponseReturnValue:
    return redirect(url_for(f"settings.{endpoint}", **query), 303)


def _remedy(text: str) -> str:
    def in_a_browser(code: re.Match[str]) -> str:
        name = next((name for key, name in _IN_A_BROWSER.items() if key in code[1]), code[1])
        return f"« {name} »"

    return re.sub(r"`([^`]+)`", in_a_browser, text)


def _apologise(error: Exception) -> ResponseReturnValue:
    is_unknown = isinstance(error, HTTPException)
    cause = "Il n’y a rien à cette adresse." if is_unknown else as_explained(error).french
    return render_template("desktop/trouble.html", error=cause), 404 if is_unknown else 500


@pages.get("")
def overview() -> ResponseReturnValue:
    desk = _desk()
    if desk.herald is None or desk.forum is None:
        return _page("trouble", desk.trouble) if desk.trouble else account()
    forum, grave = desk.herald.config.forums[desk.forum], (Status.FAILURE, Status.WARNING)
    return _page(
        "overview",
        forum=forum,
        engine=ENGINES[forum.software],
        pressing=[one for status in grave for one in desk.findings if one.status is status],
        others=[one for one in desk.findings if one.status not in grave],
        is_first=bool(request.args.get("pret")),
        games=[game_type(name) for name in GAMES],
        starts_at_login=autostart.is_on(),
    )


@pages.get("/compte")
def account(error: Explained | None = None, link: str | None = None) -> ResponseReturnValue:
    desk, typed = _desk(), {"lien": link or _sent("lien"), "nom": _sent("nom")}
    saved = desk.saved
    known = reached.settings if (reached := _draft().reached) else saved
    if known and request.method != "POST":
        typed = {"lien": known.url, "nom": known.username or ""}
    has_password = bool(_draft().password or (saved and not saved.by_hand))
    return _page("account", error, typed=typed, has_password=has_password)


@pages.post("/compte")
def reach() -> ResponseReturnValue:
    draft = _draft()
    draft.password = request.form.get("mot-de-passe", "").strip() or draft.password
    try:
        with _desk().lock:
            draft.reached = steps.reach(_desk(), _sent("lien"), _sent("nom"), draft.password)
    except steps.LeadsElsewhere as error:
        return account(error, error.target)
    except Explained as error:
        # Tried again unchanged, it would bring the forum's CAPTCHA nearer.
        draft.password = "" if isinstance(error, LoginRefused) else draft.password
        return account(error)
    draft.password = ""
    return _to("choices")


@pages.get("/choix")
def choices(error: Explained | None = None) -> ResponseReturnValue:
    if (reached := _draft().reached) is None:
        return _to("account")
    own, shown = reached.settings, reached.directory
    typed: dict[str, Any] = {
        "section": str(own.section or ""),
        "autre-section": "",
        "vous": next(iter(own.organisers), ""),
        "autres": "",
        "fuseau": own.timezone,
        "intervalle": "" if own.flood_interval is None else f"{own.flood_interval:g}",
    }
    ticked = request.form.getlist("organisateur") if error else own.organisers[1:]
    sections = {own.section: f"La section n° {own.section}"} if own.section else {}
    return _page(
        "choices",
        error,
        own=own,
        engine=ENGINES[own.engine],
        is_in_clear=answers.travels_in_clear(own.url),
        typed={name: _sent(name) for name in typed} if error else typed,
        ticked=ticked,
        sections=shown.sections if own.section in shown.sections else sections | shown.sections,
        members=sorted({*shown.members.values(), *ticked}, key=str.casefold),
    )


@pages.post("/choix")
def choose() -> ResponseReturnValue:
    desk, others = _desk(), filter(None, map(str.strip, _sent("autres").split("\n")))
    organisers = [_sent("vous"), *request.form.getlist("organisateur"), *others]
    with desk.lock:
        if (reached := _draft().reached) is None:
            return _to("overview")
        try:
            zone, flood = answers.read_zone(_sent("fuseau")), _seconds(_sent("intervalle"))
            own = steps.choose(reached, _sent("autre-section") or _sent("section"), organisers)
            is_first = desk.herald is None
            steps.save(desk, replace(own, timezone=zone, flood_interval=flood), reached.member)
        except Explained as error:
            return choices(error)
        _draft().reached = None
    return _to("overview", pret=1 if is_first else None)


def _seconds(typed: str) -> float | None:
    if typed and not (re.fullmatch(r"\d{1,4}(?:\.\d+)?", typed) and float(typed) <= _LONGEST_FLOOD):
        raise Invalid(_("Give the interval in seconds, up to {most}.", most=_LONGEST_FLOOD))
    return float(typed) if typed else None


@pages.route("/relais", methods=["GET", "POST"])
def relay() -> ResponseReturnValue:
    typed, error = {name: _sent(name) for name in ("lien", "moteur", "vous")}, None
    if request.method == "POST":
        try:
            board = typed["moteur"] and answers.choice(typed["moteur"], ENGINES)
            with _desk().lock:
                steps.save(_desk(), steps.by_hand(_desk(), typed["lien"], board, typed["vous"]))
            return _to("overview", pret=1)
        except Explained as refusal:
            error = refusal
    return _page("relay", error, typed=typed, engines=ENGINES)


@pages.get("/lettre")
def letter() -> ResponseReturnValue:
    text = as_bbcode((files("heraut_data") / "lettre.md").read_text("utf-8"))
    return _page("letter", letter=text.replace(WORD_JOINER, "").partition("\n\n")[2])


@pages.post("/examen")
def examine() -> ResponseReturnValue:
    desk = _desk()
    with desk.lock:
        if desk.herald is None:
            desk.open()
        else:
            desk.examine(post="ecrire" in request.form, tune="regler" in request.form)
    return _to("overview")


@pages.route("/demonstration", methods=["GET", "POST"])
def demo() -> ResponseReturnValue:
    desk = _desk()
    if request.method != "POST":
        titles = {name: game_type(name).title for name in GAMES}
        return (
            _page("demo", titles=titles, name=VISITOR, password=VISITOR_PASSWORD)
            if desk.demo
            else _to("overview")
        )
    with desk.lock:
        if "arreter" in request.form:
            desk.stop_demo()
        elif desk.demo is None:
            desk.start_demo()
    return _to("demo")


@pages.post("/demarrage")
def start_at_login() -> ResponseReturnValue:
    if "oui" in request.form:
        autostart.turn_on(_desk().file)
    else:
        autostart.turn_off()
    return _to("overview", _anchor="ordinateur")


@pages.post("/quitter")
def leave() -> ResponseReturnValue:
    desk = _desk()
    page = _page("farewell")
    desk.stop.has_come = True
    return page
