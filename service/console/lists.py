"""The forum's own word lists, which the hints look for."""

from collections.abc import Mapping, Sequence

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.console.access import TurnedAway, herald, own_games, visitor
from service.console.forms import stamp_of
from service.hints.phrases import KINDS
from service.worker.referee import surroundings

pages = Blueprint("lists", __name__)

_MOST_ENTRIES = 5000
_LONGEST_ENTRY = 80


@pages.before_request
def _only_those_in_office() -> None:
    with herald().db.reading() as tx:
        if not (visitor().is_organiser or own_games(tx, running=True)):
            raise TurnedAway(403, "Il faut arbitrer une partie en cours pour tenir ces listes.")


@pages.get("/listes")
def show() -> str:
    with herald().db.reading() as tx:
        lists = surroundings.of_forum(tx, visitor().context.name)
    return _page(lists, lists, saved="fait" in request.args)


@pages.post("/listes")
def save() -> ResponseReturnValue:
    forum, sent = visitor().context.name, {kind: _entries(request.form[kind]) for kind in KINDS}
    with visitor().context.db.writing() as tx:
        stored = surroundings.of_forum(tx, forum)
        if error := _fault(sent):
            return _page(sent, stored, error=error, stamp=request.form.get("vu", "")), 422
        if request.form.get("vu") != _stamp(stored):
            return _page(sent, stored, overtaken=True), 409
        surroundings.keep(tx, forum, sent)
    return redirect(url_for("lists.show", fait=1), 303)


def _entries(written: str) -> list[str]:
    lines = written.splitlines()
    return list(dict.fromkeys(filter(None, (" ".join(line.split()) for line in lines))))


def _fault(lists: Mapping[str, Sequence[str]]) -> str | None:
    for entries in lists.values():
        if len(entries) > _MOST_ENTRIES:
            return f"Une liste tient {_MOST_ENTRIES} entrées au plus."
        if long := next((entry for entry in entries if len(entry) > _LONGEST_ENTRY), None):
            return f"« {long[:_LONGEST_ENTRY]}… » est trop long : une entrée par ligne."
    return None


def _stamp(lists: Mapping[str, Sequence[str]]) -> str:
    return stamp_of(*(list(lists[kind]) for kind in KINDS))


def _page(
    lists: Mapping[str, Sequence[str]], stored: Mapping[str, Sequence[str]], **more: object
) -> str:
    more = {"saved": False, "error": None, "overtaken": False, "stamp": _stamp(stored)} | more
    theirs = [entry for kind in KINDS for entry in sorted({*stored[kind]} - {*lists[kind]})]
    return render_template("lists.html", lists=lists, theirs=theirs, **more)
