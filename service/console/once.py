"""Every form acts once. Sent again as it was, it gets the answer that it got the first time.

A form that acts answers with a redirection; any other answer means that nothing was done.
"""

import hashlib
import secrets
import time
from datetime import timedelta

from flask import Response, g, redirect, request
from flask.typing import ResponseReturnValue
from sqlalchemy import delete, select

from service.console.access import TurnedAway, herald, visitor
from service.store.tables import FormRow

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
        with visitor().station.db.writing() as tx:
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
        with visitor().station.db.writing() as tx:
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
    shown = (me.station.name, me.member.id, request.path, request.form.get(FIELD))
    return hashlib.sha256(repr(shown).encode()).hexdigest()


def _digest() -> str:
    digest = hashlib.sha256(repr((_showing_sent(), [*request.form.lists()])).encode())
    for _, file in request.files.items(multi=True):
        digest.update(file.read())
        file.seek(0)
    return digest.hexdigest()
