"""Every form acts once, on what its page showed, and its answer is on the page that follows.

A form that acts answers with a redirection; any other answer means that nothing was done.
"""

import hashlib
import secrets
import time
from dataclasses import dataclass
from datetime import timedelta

from flask import Response, g, redirect, request
from flask.typing import ResponseReturnValue
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from service.console.access import TurnedAway, herald, is_own, visitor
from service.rules.core.notices import Kind, Notice
from service.store.tables import EntryRow, FormRow, GameRow, MessageRow
from service.worker.documents import notices_in
from service.worker.send.composing import renderer_of
from service.writing.renderer import Renderer

# Every form acts once. Sent again as it was, it gets the answer that it got the first time.

FIELD = "page-vue"
_KEPT = timedelta(days=7)
# The first may be waiting for a tick to free the forum's account.
_PATIENCE_SECONDS = 150
_UNKNOWN = (
    "Ce formulaire a déjà été envoyé, et je ne sais pas ce qu’il en est advenu. Voyez la partie "
    "avant de recommencer."
)


def showing() -> str:
    """Tells this display of a page from any other."""
    found: str = g.setdefault("showing", secrets.token_hex(8))
    return found


def claim() -> ResponseReturnValue | None:
    if request.method != "POST" or not g.get("visitor") or not request.form.get(FIELD):
        return None
    digest, until = _digest(), time.monotonic() + _PATIENCE_SECONDS
    while True:
        now = herald().clock.now()
        with visitor().context.db.writing() as tx:
            if (first := tx.get(FormRow, digest)) is None:
                tx.execute(delete(FormRow).where(FormRow.time < now - _KEPT))
                tx.add(FormRow(digest=digest, showing=_showing_sent(), time=now))
                g.claimed = digest
                return None
        if first.location:
            return redirect(first.location, 303)
        if time.monotonic() > until or now - first.time > timedelta(seconds=_PATIENCE_SECONDS):
            raise TurnedAway(409, _UNKNOWN)
        time.sleep(0.05)


def settle(response: Response) -> Response:
    if digest := g.pop("claimed", None):
        with visitor().context.db.writing() as tx:
            row = tx.get_one(FormRow, digest)
            if response.status_code == 303:
                row.location = response.location
            else:
                tx.delete(row)
    return response


def has_acted() -> bool:
    """Whether this very form has already acted, filled in otherwise."""
    acted = select(FormRow.digest).filter_by(showing=_showing_sent())
    with herald().db.reading() as tx:
        return tx.scalar(acted.where(FormRow.location.is_not(None)).limit(1)) is not None


def _showing_sent() -> str:
    me = visitor()
    shown = (me.context.name, me.member.id, request.path, request.form.get(FIELD))
    return hashlib.sha256(repr(shown).encode()).hexdigest()


def _digest() -> str:
    digest = hashlib.sha256(repr((_showing_sent(), [*request.form.lists()])).encode())
    for _, file in request.files.items(multi=True):
        digest.update(file.read())
        file.seek(0)
    return digest.hexdigest()


# A form carries a stamp of what its page showed, so that it overwrites nothing unawares.


def stamp_of(*shown: object) -> str:
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


# The herald's answer to a form, shown on the page that follows it.

ANSWER = "fait"


@dataclass(frozen=True)
class Answer:
    """`text` is BBCode."""

    game: GameRow
    text: str
    has_refusal: bool


def last_answer(tx: Session) -> Answer | None:
    """The address holds only a number, so that no link can put words in the herald's mouth."""
    number = request.args.get(ANSWER, "")
    if not number.isdecimal() or len(number) > 12:
        return None
    own = select(EntryRow).join(MessageRow).where(MessageRow.author_id == visitor().member.id)
    entry = tx.scalar(own.where(MessageRow.id == int(number)))
    game = tx.get(GameRow, entry.game_id) if entry else None
    if entry is None or game is None or not is_own(game):
        return None
    notices = notices_in(entry)
    text = worded(renderer_of(tx, visitor().context, game), notices)
    return Answer(game, text, any(notice.kind is Kind.REFUSAL for notice in notices))


def worded(renderer: Renderer, notices: list[Notice]) -> str:
    """Without the examples that a refusal gives to copy."""
    bare: dict[str, list[str]] = {"examples": [], "commands": []}
    texts = (renderer.render(n.template, {**n.data, **bare}, n.turn) for n in notices)
    return "\n".join(filter(None, texts))
