"""Who is asking, and what he may see. Every request passes `guard` first."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass

from flask import abort, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from parsers.pages.model import Member
from service.store import passes
from service.store.tables import GameRow
from service.worker.admin.staff import staff
from service.worker.forum_context import ForumContext
from service.worker.herald import Herald

CSRF_FIELD = "jeton"
# In a request's environ: the key of the machine's owner, once `heraut start` has checked it.
OWNER = "heraut.owner"
_OPEN_TO_ALL = ("static", "login.how_to", "login.link", "pictures.posted", "health.probe")


class TurnedAway(Exception):
    """`game` is the reference of one whose page is the way on."""

    def __init__(self, status: int, cause: str, game: str | None = None) -> None:
        super().__init__(cause)
        self.status = status
        self.cause = cause
        self.game = game


@dataclass(frozen=True)
class Visitor:
    member: Member
    context: ForumContext
    is_organiser: bool
    csrf: str


def herald() -> Herald:
    found: Herald = current_app.config["HERALD"]
    return found


def visitor() -> Visitor:
    found: Visitor = g.visitor
    return found


def is_owner() -> bool:
    return OWNER in request.environ


def cookie_name() -> str:
    """Browsers let no other site, and no plain HTTP page, set a cookie named `__Host-…`."""
    address = herald().config.console.address
    is_whole_site = address.startswith("https:") and address.count("/") == 3
    return "__Host-heraut" if is_whole_site else "heraut"


def guard() -> ResponseReturnValue | None:
    changes = request.method not in ("GET", "HEAD", "OPTIONS")
    if changes and request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin"):
        raise TurnedAway(403, "Ce formulaire vient d’un autre site ; rien n’a été fait.")
    if request.endpoint in _OPEN_TO_ALL:
        return None
    g.visitor = _the_owner() if is_owner() else _identify()
    if g.visitor is None and is_owner():
        return redirect("/reglages", 303)
    if g.visitor is None and request.endpoint == "login.leave":
        return redirect(url_for("login.how_to"), 303)
    if g.visitor is None:
        return render_template("login.html", state="stranger"), 403
    given = request.form.get(CSRF_FIELD, "").encode() if changes else b""
    g.has_form = changes
    if changes and not hmac.compare_digest(given, visitor().csrf.encode()):
        raise TurnedAway(403, "Ce formulaire est périmé, et rien n’a été fait. Rechargez la page.")
    return None


def _identify() -> Visitor | None:
    token = request.cookies.get(cookie_name(), "")
    with herald().db.reading() as tx:
        session = passes.find(tx, token, herald().clock.now(), is_link=False)
        if session is None or session.forum not in herald().config.forums:
            return None
        context = herald().context(session.forum)
        if session.member not in staff(tx, context):
            return None
        is_organiser = session.member in context.organisers(tx)
    return Visitor(Member(session.member, session.name), context, is_organiser, _csrf(token))


def _the_owner() -> Visitor | None:
    """He is the first organiser of the first forum."""
    context = herald().context(next(iter(herald().config.forums)))
    name = next(iter(context.settings.organisers), "")
    with herald().db.reading() as tx:
        member = context.row(tx).organisers.get(name)
    csrf = _csrf(request.environ[OWNER])
    return None if member is None else Visitor(Member(member, name), context, True, csrf)


def _csrf(token: str) -> str:
    return hmac.digest(token.encode(), b"csrf", "sha256").hex()


def own_games(tx: Session, *, running: bool = False) -> Sequence[GameRow]:
    """Those that the visitor arbitrates, oldest first. Nobody arbitrates a game that he plays."""
    query = select(GameRow).filter_by(forum=visitor().context.name).order_by(GameRow.id)
    query = query.filter_by(finished_at=None) if running else query
    return [game for game in tx.scalars(query.options(undefer(GameRow.summary))) if is_own(game)]


def own_game(tx: Session, ref: str) -> GameRow:
    number = ref.rpartition("-")[2]
    game = tx.get(GameRow, int(number)) if number.isdecimal() and len(number) < 10 else None
    if game is None or game.ref != ref or not is_own(game):
        abort(404)
    return game


def is_own(game: GameRow) -> bool:
    me = visitor()
    return game.forum == me.context.name and me.member.id in game.summary["arbiters"]


def only_organisers() -> None:
    if not visitor().is_organiser:
        raise TurnedAway(403, "Seuls les organisateurs de ce forum peuvent faire cela.")
