"""Bringing messages to a game played by hand: pasting one, uploading a page, taking one back."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Invalid
from parsers.pages.model import MINUTE, Post
from parsers.pasted import read_pasted
from service.console import relay
from service.rules.options import read_date
from service.store.tables import GameRow, LetterRow, Source
from service.worker import outbox
from service.worker.references import reference_in
from service.worker.relay import Unfit, intake, mail, uploads
from service.worker.relay.intake import Intake, Unsure, written_at
from service.worker.station import Station

pages = Blueprint("relay_intake", __name__)

LARGEST_PAGE = 8_000_000
TOO_LARGE = (
    f"Ce fichier dépasse {LARGEST_PAGE // 1_000_000} Mo, et rien n’a été lu. Enregistrez la page "
    "seule (« HTML uniquement »), sans ses images."
)
_LONGEST_TEXT = 60_000
_SAVED = TypeAdapter(uploads.Saved)


def make_room() -> None:
    """Must come before anything reads the form."""
    if request.endpoint == "relay_intake.upload":
        request.max_content_length = request.max_form_memory_size = LARGEST_PAGE


def given_time(station: Station) -> datetime | None:
    """The form's, in the forum's zone."""
    if not (written := request.form.get("heure", "").strip()):
        return None
    try:
        time = read_date(written[:50])
    except Invalid as error:
        raise Unfit(f"{error.french}.") from None
    zoned = time if time.tzinfo else time.replace(tzinfo=ZoneInfo(station.zone))
    if zoned.year < 2000:
        raise Unfit("Cette heure est bien ancienne ; vérifiez son année.")
    return written_at(zoned, station.clock.now())


@pages.post("/parties/<ref>/relais/texte")
def paste(ref: str) -> ResponseReturnValue:
    form = request.form
    with relay.relaying(ref) as (station, game):
        text, where = form.get("texte", "").replace("\r\n", "\n"), form.get("lieu")
        pasted = read_pasted(text[:_LONGEST_TEXT])

        def add(tx: Session, row: GameRow) -> None:
            if len(text) > _LONGEST_TEXT:
                raise Unfit("Ce texte dépasse 60 000 caractères ; collez un message à la fois.")
            if where not in ("sujet", "coulisses", "prive"):
                raise Unfit("Dites où ce message a été écrit.")
            if not (pasted.words or (pasted.images and where != "prive")):
                raise Unfit("Hors citations et signature, il ne reste rien à lire de ce texte.")
            if tx.scalar(select(LetterRow.id).filter_by(reference=reference_in(pasted.words))):
                raise Unfit("Ce texte finit par la « réf. » d’une lettre du héraut : ôtez-la.")
            time, name = given_time(station), form.get("auteur", "")
            post = Post(0, None, name, time or station.clock.now(), pasted.words, precision=MINUTE)
            topic = outbox.topic_of(tx, row, backstage=where == "coulisses")
            Intake(tx, station, row, form).add(
                replace(post, images=pasted.images),
                None if where == "prive" else topic,
                dated=time is not None,
            )

        if pasted.quote and "tel-quel" not in form:
            return relay.page(station, game, sent=form, quote=pasted.quote), 422
        return _bring(station, game, add, lieu=where)


@pages.post("/parties/<ref>/relais/page")
def upload(ref: str) -> ResponseReturnValue:
    with relay.relaying(ref) as (station, game):
        try:
            saved = _saved(station)
        except Unfit as unfit:
            return relay.page(station, game, error=str(unfit)), 422

        def take(tx: Session, row: GameRow) -> None:
            backstage = request.form.get("lieu") == "coulisses"
            uploads.take(tx, station, row, saved, request.form, backstage=backstage)

        return _bring(station, game, take, _SAVED.dump_json(saved).decode())


@pages.post("/parties/<ref>/relais/retrait")
def withdraw(ref: str) -> ResponseReturnValue:
    """One pending message or all of them; or one, to be put right and pasted again."""
    form, again = request.form, None
    with relay.relaying(ref) as (station, game):
        with station.db.writing() as tx:
            row, wanted = tx.get_one(GameRow, game), form.getlist("message")
            chosen = [one for one in intake.pending(tx, row) if str(one.id) in wanted]
            for message in reversed(chosen):
                intake.withdraw(tx, station, message)
                main = outbox.topic_of(tx, row, backstage=False).id
                place = "sujet" if message.topic_id == main else "coulisses"
                images = (f"[img]{i['address']}[/img]" for i in message.images if i["address"])
                again = {
                    "auteur": message.author,
                    "lieu": "prive" if message.source == Source.PM else place,
                    "texte": "\n".join([message.text, *images]),
                }
                if message.latest and message.latest - message.time < MINUTE:
                    again["heure"] = f"{message.time.astimezone(ZoneInfo(station.zone)):%FT%H:%M}"
        if not chosen:
            error = "Ce message n’attend plus : il a été retiré, ou le héraut l’a déjà lu."
            return relay.page(station, game, error=error), 409
        if "corriger" in form:
            return relay.page(station, game, sent=again)
    return relay.back(ref, "reporter", retires=len(chosen))


def _saved(station: Station) -> uploads.Saved:
    """From the file; or, after a question, as the page carried it over."""
    if "lu" in request.form:
        try:
            return _SAVED.validate_json(request.form["lu"])
        except ValidationError:
            abort(400)
    file = request.files.get("page")
    if file is None or not (content := file.read()):
        raise Unfit("Choisissez d’abord le fichier de la page enregistrée.")
    saved = uploads.read_page(station, content)
    if saved.pm and not saved.dated and (time := given_time(station)):
        return uploads.Saved(pm=replace(saved.pm, time=time, precision=MINUTE))
    return saved


def _bring(
    station: Station,
    game: int,
    store: Callable[[Session, GameRow], None],
    saved: str | None = None,
    **kept: Any,
) -> ResponseReturnValue:
    try:
        with station.db.writing() as tx:
            row = tx.get_one(GameRow, game)
            before = {(one.number, one.part, one.revision) for one in intake.pending(tx, row)}
            letters = len(mail.to_copy(tx, row))
            store(tx, row)
            after = {(one.number, one.part, one.revision) for one in intake.pending(tx, row)}
            ticked = letters - len(mail.to_copy(tx, row))
    except Unfit as unfit:
        return relay.page(station, game, error=str(unfit), sent=request.form), 422
    except Unsure as unsure:
        return relay.page(station, game, unsure=unsure, sent=request.form, saved=saved), 422
    return relay.back(row.ref, "reporter", lus=len(after - before), vues=ticked or None, **kept)
