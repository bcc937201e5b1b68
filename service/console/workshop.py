"""Where an organiser makes a game of his own: its form, its rehearsal, and its file."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any

import tomli_w
from flask import Blueprint, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from parsers.errors import Explained, Invalid
from service.console import fields
from service.console.access import herald, only_organisers, visitor
from service.console.forms import stamp_of
from service.practice.trial import try_out
from service.rules.catalog import GAMES, MODELS, game_type
from service.rules.core.options import Options
from service.store.tables import KeptGameRow
from service.validation import text_of, toml_of
from service.worker.admin import game_files, library
from service.worker.admin.game_files import GameFile
from service.worker.send.composing import setting_of

pages = Blueprint("workshop", __name__)
pages.before_request(only_organisers)

_HEADING = ("titre", "discours")
_OVERTAKEN = (
    "Ce jeu a changé depuis que cette page s’est affichée, et vos retouches ne sont pas "
    "enregistrées. Enregistrez de nouveau pour les mettre à la place."
)


@pages.get("/jeux")
def overview() -> str:
    return _overview()


def _overview(mistakes: Sequence[str] = ()) -> str:
    forum = visitor().context.name
    with herald().db.reading() as tx:
        own, removed = library.kept(tx, forum), library.kept(tx, forum, removed=True)
    return render_template(
        "workshop/overview.html",
        own=own,
        removed=removed,
        saved=own.get(request.args.get("enregistre", "")),
        ready=library.ready(),
        kinds={name: game_type(name) for name in MODELS | GAMES},
        models=MODELS,
        mistakes=mistakes,
    )


@pages.get("/atelier/<start>")
def blank(start: str) -> str:
    """From a model, one of the herald's games, or a ready one."""
    file = _start(start)
    return _page(file.game, _held(file), action=url_for("workshop.make", start=file.game))


@pages.post("/atelier/<start>")
def make(start: str) -> ResponseReturnValue:
    return _answer(_start(start).game, None)


@pages.post("/jeux")
def upload() -> ResponseReturnValue:
    content = request.files["fichier"].read()
    try:
        file = game_files.checked(toml_of(text_of(content)))
    except Invalid as error:
        return _overview(error.french.split("\n")), 422
    return _page(file.game, _held(file), action=url_for("workshop.make", start=file.game))


@pages.get("/jeux/<name>")
def show(name: str) -> str:
    with herald().db.reading() as tx:
        file = _kept(tx, name)
    return _page(file.game, _held(file), name=name, stamp=stamp_of(file.document()))


@pages.post("/jeux/<name>")
def change(name: str) -> ResponseReturnValue:
    with herald().db.reading() as tx:
        game = _kept(tx, name).game
    return _answer(game, name)


@pages.get("/jeux/<name>/fichier")
def download(name: str) -> ResponseReturnValue:
    with herald().db.reading() as tx:
        text = tomli_w.dumps(_kept(tx, name).document(), multiline_strings=True)
    return send_file(BytesIO(text.encode()), "application/toml", True, f"{name}.toml", max_age=0)


@pages.post("/jeux/<name>/retrait")
def remove(name: str) -> ResponseReturnValue:
    """Or take that back."""
    context = visitor().context
    with context.db.writing() as tx:
        row = tx.get(KeptGameRow, (context.name, name)) or abort(404)
        row.removed = "retablir" not in request.form
    return redirect(url_for("workshop.overview"), 303)


def _start(name: str) -> GameFile:
    return GameFile(name) if name in MODELS | GAMES else library.ready().get(name) or abort(404)


def _kept(tx: Session, name: str) -> GameFile:
    return library.kept(tx, visitor().context.name).get(name) or abort(404)


def _held(file: GameFile) -> dict[str, Any]:
    options = fields.shown(fields.fields_of(game_type(file.game)), file.written())
    return {"titre": file.title, "discours": file.speech, **options}


def _answer(game: str, name: str | None) -> ResponseReturnValue:
    form, asked, context = request.form, fields.fields_of(game_type(game)), visitor().context
    heading = {key: fields.text_in(form, key) for key in _HEADING}
    held = heading | fields.sent(asked, form)
    more: dict[str, Any] = {"name": name, "stamp": form.get("vu", "")}
    if "ajouter" in form:
        return _page(game, held, adding=form["ajouter"], **more)
    try:
        file = game_files.checked({"modele": game, **heading, **fields.options_in(asked, held)})
        if not ("enregistrer" in form or "ouvrir" in form):
            with herald().db.reading() as tx:
                setting = setting_of(tx, context)
            return _page(game, held, trial=try_out(file, setting), **more)
        with context.db.writing() as tx:
            if name and more["stamp"] != (stamp := stamp_of(_kept(tx, name).document())):
                return _page(game, held, mistakes=[_OVERTAKEN], name=name, stamp=stamp), 409
            library.keep(tx, context.name, file, replacing=name)
    except Explained as error:
        return _page(game, held, mistakes=error.french.split("\n"), **more), 422
    if "ouvrir" in form:
        return redirect(url_for("opening.form", kind=file.name), 303)
    return redirect(url_for("workshop.overview", enregistre=file.name), 303)


def _page(game: str, held: Mapping[str, Any], **more: Any) -> str:
    kind = game_type(game)
    asked = fields.fields_of(kind)
    usual = {"name": None, "stamp": "", "mistakes": (), "trial": None, "adding": None}
    return render_template(
        "workshop/form.html",
        **usual | {"action": request.script_root + request.path} | more,
        kind=kind,
        held=held,
        own=[one for one in asked if one.name not in Options.model_fields],
        common=[one for one in asked if one.name in Options.model_fields],
    )
