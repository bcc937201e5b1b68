"""The forum between games: its ranking and seasons, its members' sheets, and its dice tables."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained
from parsers.pages.model import Member
from service.console.access import TurnedAway, herald, only_organisers, own_games, visitor
from service.console.fields import text_in
from service.console.forms import stamp_of
from service.rules.core.awards import Award
from service.rules.core.characteristics import GRID_MAX, SHARED
from service.store.tables import GameRow, PageRow
from service.worker.admin import actions, dice_tables, forms, opening
from service.worker.community import seasons, sheets
from service.worker.community.pages import HALL_OF_FAME, touch

pages = Blueprint("community", __name__)

_MOST_POINTS = 1000
_LONGEST_NAME = 60
_OVERTAKEN = "Cela a changé depuis que cette page s’est affichée, et rien n’a été fait. Voyez-la."


class Mistake(Exception):
    def __init__(self, cause: str, status: int = 422) -> None:
        super().__init__(cause)
        self.cause, self.status = cause, status


@pages.errorhandler(Mistake)
def _show_again(mistake: Mistake) -> ResponseReturnValue:
    page = show_sheets if request.endpoint == "community.fix_sheet" else show
    return page(mistake.cause), mistake.status


@pages.get("/forum")
def show(error: str | None = None) -> str:
    context = visitor().context
    with herald().db.reading() as tx:
        running = select(GameRow).filter_by(forum=context.name, is_table=True, finished_at=None)
        return render_template(
            "community/forum.html",
            error=error,
            seasons=seasons.of_forum(tx, context.name),
            stamp=_stamp(tx),
            hall=tx.get(PageRow, (context.name, HALL_OF_FAME)),
            text=seasons.hall_text(tx, context) if context.settings.by_hand else "",
            section=forms.usual_section(tx, context),
            tables=tx.scalars(running.filter_by(table_of=None)).all(),
        )


@pages.post("/forum/saison")
def change_season() -> ResponseReturnValue:
    only_organisers()
    context, deed = visitor().context, request.form.get("faire")
    with context.db.writing() as tx:
        if request.form.get("vu") != _stamp(tx):
            raise Mistake(_OVERTAKEN, 409)
        if deed == "clore":
            seasons.close(tx, context)
        elif deed == "rouvrir":
            seasons.reopen(tx, context)
        else:
            scale = {str(award): _figure(award, _MOST_POINTS) for award in Award}
            name = " ".join(text_in(request.form, "nom").split())
            if None in scale.values() or not 0 < len(name) <= _LONGEST_NAME:
                raise Mistake(
                    f"Il faut un nom, de {_LONGEST_NAME} lettres au plus, et trois nombres."
                )
            seasons.amend(tx, context, name, {key: n or 0 for key, n in scale.items()})
    return _back()


@pages.post("/forum/parties")
def rank_game() -> ResponseReturnValue:
    only_organisers()
    context = visitor().context
    with context.db.writing() as tx:
        games = tx.scalars(select(GameRow).filter_by(forum=context.name))
        game = next((one for one in games if one.ref == request.form.get("partie")), None)
        (game or abort(404)).unranked = request.form.get("faire") == "ecarter"
        touch(tx, context, HALL_OF_FAME)
    return _back()


@pages.post("/forum/palmares")
def open_hall() -> ResponseReturnValue:
    only_organisers()
    context, wanted = visitor().context, forms.section_in(text_in(request.form, "section"))
    section = _checked(lambda: actions.check_hall(herald(), context.name, wanted))
    with context.db.writing() as tx:
        seasons.open_hall(tx, context, section)
    return _back()


@pages.post("/forum/des")
def watch() -> ResponseReturnValue:
    only_organisers()
    me = visitor()
    wanted = dice_tables.request_for(me.context, text_in(request.form, "lieu"), me.member.name)
    plan = _checked(lambda: actions.check_game(herald(), me.context.name, wanted))
    with me.context.db.writing() as tx:
        opening.create(tx, me.context, plan)
    return _back()


@pages.get("/fiches")
def show_sheets(error: str | None = None) -> str:
    with herald().db.reading() as tx:
        found = sheets.of_forum(tx, visitor().context.name).values()
        may_fix = _is_in_office(tx)
    return render_template(
        "community/sheets.html",
        error=error,
        characters=sorted(found, key=lambda one: one.name.casefold()),
        names=SHARED,
        most=GRID_MAX,
        may_fix=may_fix,
        stamp_of=stamp_of,
    )


@pages.post("/fiches")
def fix_sheet() -> ResponseReturnValue:
    me, number = visitor(), request.form.get("membre", type=int) or 0
    with me.context.db.writing() as tx:
        if not _is_in_office(tx) or number == me.member.id:
            raise TurnedAway(403, "Un arbitre en charge fixe les fiches, hormis la sienne.")
        character = sheets.of_forum(tx, me.context.name).get(number) or abort(404)
        if request.form.get("vu") != stamp_of(character.sheet):
            raise Mistake(_OVERTAKEN, 409)
        given = {} if "liberer" in request.form else {n: _figure(n, GRID_MAX) for n in SHARED}
        values = {name: figure for name, figure in given.items() if figure is not None}
        sheets.fix(tx, me.context.name, Member(number, character.name), values)
    return redirect(url_for("community.show_sheets", fait=1), 303)


def _is_in_office(tx: Session) -> bool:
    return visitor().is_organiser or bool(own_games(tx, running=True))


def _figure(field: str, most: int) -> int | None:
    if not (written := text_in(request.form, field)):
        return None
    if not (written.isdecimal() and len(written) < 9 and int(written) <= most):
        raise Mistake(f"{field.capitalize()} : il faut un nombre entier, de 0 à {most}.")
    return int(written)


def _checked(check: Callable[[], Any]) -> Any:
    try:
        return check()
    except Explained as error:
        raise Mistake(error.french) from None


def _stamp(tx: Session) -> str:
    rows = seasons.rows_of(tx, visitor().context.name)
    return stamp_of(*((row.name, list(row.scale.values()), row.closed_at) for row in rows))


def _back() -> ResponseReturnValue:
    return redirect(url_for("community.show", fait=1), 303)
