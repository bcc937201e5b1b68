"""Opening a game or a fête: its form, a preview, and publishing it."""

import re
from collections.abc import Mapping
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained, Invalid, _
from service.console.access import herald, is_own, only_organisers, visitor
from service.console.fields import Field, fields_of, options_in, sent, shown, text_in
from service.console.forms import has_acted
from service.rules.catalog import GAMES, game_type
from service.rules.core.options import Options
from service.store.tables import GameRow
from service.validation import read_toml
from service.worker.admin import actions, forms, library, opening
from service.worker.admin.game_files import GameFile
from service.worker.admin.programmes import MOST_GAMES, READY

# Opening a game: its form, a preview of its tableau, and publishing it.

pages = Blueprint("opening", __name__)
pages.before_request(only_organisers)

ALREADY_OPENED = (
    "ce formulaire a déjà ouvert une partie, que rien ne modifie plus. Publier de nouveau en "
    "ouvrirait une seconde : si elle doit remplacer la première, faites arrêter celle-ci."
)


@pages.get("/ouvrir")
def choose() -> str:
    with herald().db.reading() as tx:
        opened = select(GameRow).filter_by(forum=visitor().context.name)
        number = request.args.get("ouverte", "")
        is_number = number.isdecimal() and len(number) < 10
        game = tx.scalar(opened.filter_by(id=int(number))) if is_number else None
        games = library.all_games(tx, visitor().context.name)
    written = {name: read_toml(file) for name, file in READY.items()}
    programmes = {
        name: {"title": one["titre"], "games": [game_type(e["jeu"]).title for e in one["jeux"]]}
        for name, one in written.items()
    }
    kinds = {name: (file, game_type(file.game)) for name, file in games.items()}
    return render_template("kinds.html", kinds=kinds, programmes=programmes, opened=game)


@pages.get("/ouvrir/<kind>")
def form(kind: str) -> ResponseReturnValue:
    me = visitor()
    with herald().db.reading() as tx:
        file = _file(tx, kind)
        blank = forms.blank_fields(tx, me.context, file, me.member.name)
    held = {"sujet": ""} | blank | shown(_asked(file), file.written())
    return _answer(file, held) if "apercu" in request.args else _page(file, held)


@pages.post("/ouvrir/<kind>")
def publish(kind: str) -> ResponseReturnValue:
    with herald().db.reading() as tx:
        file = _file(tx, kind)
    own = {name: text_in(request.form, name) for name in forms.OWN_FIELDS}
    held = own | sent(_asked(file), request.form)
    if has_acted():
        return _page(file, held, error=ALREADY_OPENED), 409
    return _answer(file, held)


def _answer(file: GameFile, held: Mapping[str, Any]) -> ResponseReturnValue:
    me, own = visitor(), {name: held[name] for name in forms.OWN_FIELDS}
    wanted = forms.request_of(file, own | options_in(_asked(file), held), me.member.name)
    try:
        plan = actions.check_game(herald(), me.context.name, wanted)
    except Explained as error:
        return _page(file, held, error=error.french.removeprefix("options.")), 422
    with me.context.db.writing() as tx:
        if "publier" not in request.form:
            return _page(file, held, preview=forms.preview_of(tx, me.context, plan))
        return published(tx, plan)


def published(tx: Session, plan: opening.Plan) -> ResponseReturnValue:
    context = visitor().context
    game = opening.create(tx, context, plan)
    if is_own(game):
        endpoint = "relay.show" if context.settings.by_hand else "games.show"
        return redirect(url_for(endpoint, ref=game.ref), 303)
    return redirect(url_for("opening.choose", ouverte=game.id), 303)


def _file(tx: Session, name: str) -> GameFile:
    return library.find(tx, visitor().context.name, name) or abort(404)


def _asked(file: GameFile) -> list[Field]:
    return [one for one in fields_of(game_type(file.game)) if one.name in forms.adjustable(file)]


def _page(file: GameFile, held: Mapping[str, Any], **more: Any) -> str:
    kind = game_type(file.game)
    more = {"error": None, "preview": None, "title": file.title or kind.title} | more
    return render_template("open.html", kind=kind, fields=held, options=_asked(file), **more)


# Opening a fête: the same programme as in a file, as a form.

_SHARED_OPTIONS = ("inscriptions", "delai", "heure", "joueurs_max")
_OF_THE_FETE = ("titre", "section", "arbitre", "discours", *_SHARED_OPTIONS)
_OF_A_GAME = ("jeu", "titre", "debut", "entracte", "arbitre", "options")
_SPARE_ROWS = 2

Row = dict[str, str]


@pages.get("/ouvrir/fete")
def fete_form() -> str:
    name, me = request.args.get("modele"), visitor()
    if name is not None and name not in READY:
        abort(404)
    written = read_toml(READY[name]) if name else {}
    with herald().db.reading() as tx:
        own = {"section": forms.usual_section(tx, me.context), "arbitre": me.member.name}
    given = Options().written() | written.get("options", {}) | written | own
    rows = [
        {key: entry.get(key, "") for key in _OF_A_GAME}
        | {"options": " ; ".join(f"{k} = {v}" for k, v in entry.get("options", {}).items())}
        for entry in written.get("jeux", [])
    ]
    return _fete_page({key: str(given.get(key) or "") for key in _OF_THE_FETE}, rows)


@pages.post("/ouvrir/fete")
def publish_fete() -> ResponseReturnValue:
    me = visitor()
    fields = {key: _sent(key) for key in _OF_THE_FETE}
    rows = [{key: _sent(f"{key}-{n}") for key in _OF_A_GAME} for n in range(MOST_GAMES)]
    rows = [row for row in rows if any(row.values())]
    if has_acted():
        return _fete_page(fields, rows, error=ALREADY_OPENED), 409
    try:
        fete = actions.check_fete(herald(), me.context.name, _programme(fields, rows))
    except Explained as error:
        cause = re.sub(r"^jeux\.(\d+)\.(?:options\.)?", r"jeu n° \1, ", error.french)
        return _fete_page(fields, rows, error=cause.removeprefix("options.")), 422
    with me.context.db.writing() as tx:
        if "publier" in request.form:
            return published(tx, fete.plan)
        return _fete_page(
            fields, rows, fete=fete, preview=forms.preview_of(tx, me.context, fete.plan)
        )


def _sent(name: str) -> str:
    return text_in(request.form, name)


def _programme(fields: Row, rows: list[Row]) -> dict[str, Any]:
    if not rows:
        raise Invalid(_("jeux: needs a game."))
    given = {key: value for key, value in fields.items() if value}
    return {
        "titre": fields["titre"],
        "discours": fields["discours"],
        "section": forms.section_in(fields["section"]),
        "arbitre": fields["arbitre"] or visitor().member.name,
        "options": {key: given[key] for key in _SHARED_OPTIONS if key in given},
        "jeux": [
            {key: value for key, value in row.items() if value} | {"options": _options(row, number)}
            for number, row in enumerate(rows, 1)
        ],
    }


def _options(row: Row, number: int) -> dict[str, str]:
    """`arene = grande ; delai = 24h`"""
    options = {}
    for pair in filter(str.strip, row["options"].split(";")):
        key, *value = (part.strip() for part in re.split("[=:]", pair, maxsplit=1))
        if not value:
            raise Invalid(_("jeux.{number}.options: {key!r} has no value.", number=number, key=key))
        options[key] = value[0]
    return options


def _fete_page(fields: Mapping[str, str], rows: list[Row], **more: Any) -> str:
    spare = [dict.fromkeys(_OF_A_GAME, "")] * (_SPARE_ROWS if rows else 2 * _SPARE_ROWS)
    kinds = [game_type(game) for game in GAMES]
    with herald().db.reading() as tx:
        games = library.all_games(tx, visitor().context.name)
    return render_template(
        "fete.html",
        **{"error": None, "fete": None, "preview": None} | more,
        fields=fields,
        rows=[*rows, *spare][:MOST_GAMES],
        titles={name: file.title or game_type(name).title for name, file in games.items()},
        shared={name: Options.model_fields[name] for name in _SHARED_OPTIONS},
        own_options={
            kind.title: [
                key for key in kind.options_type.model_fields if key not in Options.model_fields
            ]
            for kind in kinds
        },
    )
