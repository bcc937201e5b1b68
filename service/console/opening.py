"""Opening a game: its form, a preview of its tableau, and publishing it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal, get_args, get_origin

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic.fields import FieldInfo
from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained
from service.console import once
from service.console.access import herald, is_own, only_organisers, visitor
from service.rules.catalog import GAMES, game_type
from service.store.tables import GameRow
from service.validation import read_toml
from service.worker.admin import actions, forms, opening
from service.worker.admin.programmes import READY

pages = Blueprint("opening", __name__)
pages.before_request(only_organisers)

ALREADY_OPENED = (
    "ce formulaire a déjà ouvert une partie, que rien ne modifie plus. Publier de nouveau en "
    "ouvrirait une seconde : si elle doit remplacer la première, faites arrêter celle-ci."
)


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    help: str
    required: bool
    choices: list[str]


@pages.get("/ouvrir")
def choose() -> str:
    with herald().db.reading() as tx:
        opened = select(GameRow).filter_by(forum=visitor().station.name)
        number = request.args.get("ouverte", "")
        is_number = number.isdecimal() and len(number) < 10
        game = tx.scalar(opened.filter_by(id=int(number))) if is_number else None
    written = {name: read_toml(file) for name, file in READY.items()}
    programmes = {
        name: {"title": one["titre"], "games": [game_type(e["jeu"]).title for e in one["jeux"]]}
        for name, one in written.items()
    }
    kinds = [game_type(kind) for kind in GAMES]
    return render_template("kinds.html", kinds=kinds, programmes=programmes, opened=game)


@pages.get("/ouvrir/<kind>")
def form(kind: str) -> str:
    with herald().db.reading() as tx:
        return _page(kind, _blank(tx, kind))


@pages.post("/ouvrir/<kind>")
def publish(kind: str) -> ResponseReturnValue:
    me = visitor()
    with herald().db.reading() as tx:
        names = ["sujet", *_blank(tx, kind)]
    fields = {name: request.form.get(name, "").replace("\r\n", "\n").strip() for name in names}
    if once.has_acted():
        return _page(kind, fields, error=ALREADY_OPENED), 409
    wanted = forms.request_of(kind, fields, me.member.name)
    try:
        plan = actions.check_game(herald(), me.station.name, wanted)
    except Explained as error:
        return _page(kind, fields, error=error.french.removeprefix("options.")), 422
    with me.station.db.writing() as tx:
        if "publier" not in request.form:
            return _page(kind, fields, preview=forms.preview_of(tx, me.station, plan))
        return published(tx, plan)


def published(tx: Session, plan: opening.Plan) -> ResponseReturnValue:
    station = visitor().station
    game = opening.create(tx, station, plan)
    if is_own(game):
        endpoint = "relay.show" if station.settings.by_hand else "games.show"
        return redirect(url_for(endpoint, ref=game.ref), 303)
    return redirect(url_for("opening.choose", ouverte=game.id), 303)


def _blank(tx: Session, kind: str) -> dict[str, str]:
    if kind not in GAMES:
        abort(404)
    return forms.blank_fields(tx, visitor().station, kind, visitor().member.name)


def _page(kind: str, fields: Mapping[str, str], **more: Any) -> str:
    game = game_type(kind)
    options = [
        Option(
            name,
            field.title or game.label(name),
            field.description or "",
            field.is_required(),
            _choices(field),
        )
        for name, field in game.options_type.model_fields.items()
    ]
    more = {"error": None, "preview": None} | more
    return render_template("open.html", kind=game, fields=fields, options=options, **more)


def _choices(field: FieldInfo) -> list[str]:
    kind = field.annotation
    if get_origin(kind) is Literal:
        return list(map(str, get_args(kind)))
    if isinstance(kind, type) and issubclass(kind, Enum):
        return [str(choice.value) for choice in kind]
    return ["oui", "non"] if kind is bool else []
