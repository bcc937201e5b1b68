"""An arbiter's command, from one of the forms of a game's page."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from parsers.errors import Explained
from parsers.limits import LONGEST_MESSAGE
from parsers.moves.commands import Command, members_named
from parsers.pages.model import Member
from service.console import games, journal, steps
from service.console.access import herald, own_game, visitor
from service.forums.dialect import inert
from service.rules.core.controls import Blank, Control, Entry
from service.rules.core.open_record import OpenRecord
from service.store.tables import GameRow, Source
from service.worker.admin import actions
from service.worker.documents import record_of

pages = Blueprint("commands", __name__)

_LONGEST = {Entry.TEXT: LONGEST_MESSAGE}
_LONGEST_LINE = 300
_OVERTAKEN = (
    "La partie a avancé, ou une autre commande a été donnée, depuis que cette page s’est "
    "affichée. Rien n’a été fait : relisez-la, puis recommencez s’il y a lieu."
)


class Unfit(Exception):
    """The form cannot be taken as it is. Its words are French, and plain text."""

    def __init__(self, cause: str, status: int = 422) -> None:
        super().__init__(cause)
        self.status = status


@pages.post("/parties/<ref>/commande")
def give(ref: str) -> ResponseReturnValue:
    me = visitor()
    try:
        with herald().db.reading() as tx:
            row = own_game(tx, ref)
            control, command = _command(tx, row)
            names = members_named([command], OpenRecord(record_of(row)).game.names)
            known = _known(tx, row, [*names, command.target or ""])
        members = known | _looked_up(row.forum, [name for name in names if name not in known])
        with me.context.db.writing() as tx:
            row = own_game(tx, ref)
            _check_up_to_date(tx, row)
            said = actions.saying(
                tx,
                me.context,
                row,
                me.member,
                [command],
                organiser=me.is_organiser,
                members=members,
            )
            images = journal.images_of(tx, row, request.form.get("origine", ""))
            said = replace(said, images=images)
            if (control.previewed or control.verb == "clore") and "confirme" not in request.form:
                outlook = actions.foresee(tx, me.context, row, said)
                if not outlook.accepted:
                    return games.page(tx, row, refusal=outlook.text, sent=request.form), 422
                if control.previewed or outlook.cancels:
                    return render_template(
                        "way_back.html", row=row, control=control, command=command, outlook=outlook
                    )
            reply = actions.give(tx, me.context, row, said, Source.CONSOLE)
            if not reply.accepted:
                return games.page(tx, row, refusal=reply.text, sent=request.form), 422
            has_left = me.member.id not in row.summary["arbiters"]
    except Unfit as unfit:
        with herald().db.reading() as tx:
            cause = inert(str(unfit))
            return games.page(tx, own_game(tx, ref), refusal=cause, sent=request.form), unfit.status
    if has_left:
        return redirect(url_for("games.overview"), 303)
    return redirect(url_for("games.show", ref=ref, fait=reply.message), 303)


def _command(tx: Session, row: GameRow) -> tuple[Control, Command]:
    _check_up_to_date(tx, row)
    offered = (control for group in games.controls(tx, row).values() for control in group)
    control = next((c for c in offered if c.label == request.form.get("commande")), None)
    if control is None:
        raise Unfit(_OVERTAKEN, 409)
    values = [_value(blank, n) for n, blank in enumerate(control.blanks)]
    post = None
    if control.blanks and control.blanks[0].entry is Entry.POST:
        post = next((post for post in control.blanks[0].posts if str(post) == values[0]), None)
        if post is None:
            raise Unfit(_OVERTAKEN, 409)
        values[0] = control.blanks[0].posts[post]
    argument = control.argument.format(*values).removesuffix(" : ")
    written = f"{control.verb} {argument}".strip()
    return control, Command(
        control.verb, argument, written, values[0] if _has_target(control) else None, post
    )


def _has_target(control: Control) -> bool:
    names_first = bool(control.blanks) and control.blanks[0].entry not in (Entry.LINE, Entry.TEXT)
    return names_first and control.argument in ("{}", "{} : {}")


def _value(blank: Blank, number: int) -> str:
    given = request.form.get(f"champ-{number}", "").replace("\r\n", "\n").strip()
    value = given if blank.entry is Entry.TEXT else " ".join(given.split())
    if not (value or blank.optional):
        raise Unfit(f"Il manque le champ « {blank.label} ».")
    if len(value) > (most := _LONGEST.get(blank.entry, _LONGEST_LINE)):
        raise Unfit(f"Le champ « {blank.label} » dépasse {most} caractères.")
    return f"+{value}" if blank.entry is Entry.POINTS and value.isdecimal() else value


def _check_up_to_date(tx: Session, row: GameRow) -> None:
    if request.form.get("vu") != steps.stamp(tx, row):
        raise Unfit(_OVERTAKEN, 409)
    if cause := journal.overtaken(tx, row, request.form.get("origine", "")):
        raise Unfit(f"{cause} Rien n’a été fait.", 409)


def _known(tx: Session, row: GameRow, names: list[str]) -> dict[str, Member]:
    return {name: member for name in names if (member := actions.known_author(tx, row, name))}


def _looked_up(forum: str, names: list[str]) -> dict[str, Member]:
    try:
        return actions.find_members(herald(), forum, names)
    except Explained as error:
        raise Unfit(error.french, 503) from None
