"""Opening a fête: the same programme as in a file, as a form."""

import re
from collections.abc import Mapping
from typing import Any

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from parsers.errors import Explained, Invalid
from service.console import once
from service.console.access import herald, only_organisers, visitor
from service.console.opening import ALREADY_OPENED, published
from service.rules.catalog import GAMES, game_type
from service.rules.core.options import Options
from service.validation import read_toml
from service.worker.admin import actions, forms
from service.worker.admin.programmes import MOST_GAMES, READY

pages = Blueprint("fetes", __name__)
pages.before_request(only_organisers)

_SHARED_OPTIONS = ("inscriptions", "delai", "heure", "joueurs_max")
_OF_THE_FETE = ("titre", "section", "arbitre", "discours", *_SHARED_OPTIONS)
_OF_A_GAME = ("jeu", "titre", "debut", "entracte", "arbitre", "options")
_SPARE_ROWS = 2

Row = dict[str, str]


@pages.get("/ouvrir/fete")
def form() -> str:
    name, me = request.args.get("modele"), visitor()
    if name is not None and name not in READY:
        abort(404)
    written = read_toml(READY[name]) if name else {}
    with herald().db.reading() as tx:
        own = {"section": forms.last_section(tx, me.station), "arbitre": me.member.name}
    given = Options().written() | written.get("options", {}) | written | own
    rows = [
        {key: entry.get(key, "") for key in _OF_A_GAME}
        | {"options": " ; ".join(f"{k} = {v}" for k, v in entry.get("options", {}).items())}
        for entry in written.get("jeux", [])
    ]
    return _page({key: str(given.get(key) or "") for key in _OF_THE_FETE}, rows)


@pages.post("/ouvrir/fete")
def publish() -> ResponseReturnValue:
    me = visitor()
    fields = {key: _sent(key) for key in _OF_THE_FETE}
    rows = [{key: _sent(f"{key}-{n}") for key in _OF_A_GAME} for n in range(MOST_GAMES)]
    rows = [row for row in rows if any(row.values())]
    if once.has_acted():
        return _page(fields, rows, error=ALREADY_OPENED), 409
    try:
        fete = actions.check_fete(herald(), me.station.name, _programme(fields, rows))
    except Explained as error:
        cause = re.sub(r"^jeux\.(\d+)\.(?:options\.)?", r"jeu n° \1, ", error.french)
        return _page(fields, rows, error=cause.removeprefix("options.")), 422
    with me.station.db.writing() as tx:
        if "publier" in request.form:
            return published(tx, fete.plan)
        return _page(fields, rows, fete=fete, preview=forms.preview_of(tx, me.station, fete.plan))


def _sent(name: str) -> str:
    return request.form.get(name, "").replace("\r\n", "\n").strip()


def _programme(fields: Row, rows: list[Row]) -> dict[str, Any]:
    if not rows:
        raise Invalid("jeux: needs a game.", "Il faut au moins un jeu.")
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
            raise Invalid(
                f"jeux.{number}.options: {key!r} has no value.",
                f"jeux.{number}.options : « {key} » est sans valeur ; écrivez « delai = 24h ».",
            )
        options[key] = value[0]
    return options


def _page(fields: Mapping[str, str], rows: list[Row], **more: Any) -> str:
    spare = [dict.fromkeys(_OF_A_GAME, "")] * (_SPARE_ROWS if rows else 2 * _SPARE_ROWS)
    kinds = [game_type(game) for game in GAMES]
    return render_template(
        "fete.html",
        **{"error": None, "fete": None, "preview": None} | more,
        fields=fields,
        rows=[*rows, *spare][:MOST_GAMES],
        kinds=kinds,
        shared={name: Options.model_fields[name] for name in _SHARED_OPTIONS},
        own_options={
            kind.title: [
                key for key in kind.options_type.model_fields if key not in Options.model_fields
            ]
            for kind in kinds
        },
    )
