"""Bringing messages to a game played by hand: pasting them, uploading pages, taking one back."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from parsers.errors import Invalid
from parsers.french.names import after
from parsers.moves.commands import Command
from parsers.pages.model import MINUTE
from parsers.pasted import Part, read_bundle, read_pasted
from service.console import relay
from service.console.access import visitor
from service.store.tables import EntryRow, GameRow, Source
from service.worker.admin import actions
from service.worker.admin.relay import Unfit, intake, letters, refereeing, uploads
from service.worker.admin.relay.intake import Unsure
from service.worker.admin.relay.letters import to_copy
from service.worker.forum_context import ForumContext

# The arbiter's word that he is up to date, and his answers on what came before what.

pages = Blueprint("relay_intake", __name__)

_MOVED_ON = (
    "Depuis que cette page s’est affichée, une échéance est passée ou les messages reportés ont "
    "changé. Rien n’a été fait : jetez un dernier regard au forum, puis confirmez de nouveau."
)
_WOULD_CANCEL = (
    "Les messages sont lus, mais l’attente reste ouverte : le compte n’y est pas, et la clore "
    "annulerait la partie. Si c’est votre volonté, faites-le sur la page de la partie."
)


@pages.post("/parties/<ref>/relais/a-jour")
def confirm(ref: str) -> ResponseReturnValue:
    with relay.relaying(ref) as (context, game):
        try:
            with context.db.writing() as tx:
                row = tx.get_one(GameRow, game)
                if request.form.get("vu") != relay.stamp(tx, row):
                    raise Unfit(_MOVED_ON)
                _settle(tx, context, row)
        except Unfit as unfit:
            return relay.page(context, game, error=str(unfit)), 409
        return go_on(
            context, game, up_to_date="repondre" not in request.form, closes="clore" in request.form
        )


def go_on(
    context: ForumContext, game: int, *, up_to_date: bool = True, closes: bool = False
) -> ResponseReturnValue:
    with context.db.reading() as tx:
        last = tx.scalar(select(func.max(EntryRow.id)).filter_by(game_id=game)) or 0
        row = tx.get_one(GameRow, game)
        waits = row.summary["waits"]
    refereeing.answer(context, game, up_to_date=up_to_date)
    if closes and not _close(context, game, waits):
        return relay.page(context, game, error=_WOULD_CANCEL), 409
    return relay.back(row.ref, "confirmer", depuis=last)


def _close(context: ForumContext, game: int, waits: list[str]) -> bool:
    """The waits that he saw, unless they have just ended by themselves."""
    with context.db.writing() as tx:
        row = tx.get_one(GameRow, game)
        if row.summary["waits"] != waits:
            return True
        said = actions.saying(tx, context, row, visitor().member, [Command("clore", "", "clore")])
        if actions.foresee(tx, context, row, said).cancels:
            return False
        actions.give(tx, context, row, said, Source.CONSOLE)
    refereeing.answer(context, game, up_to_date=True)
    return True


def _settle(tx: Session, context: ForumContext, row: GameRow) -> None:
    doubts, form = refereeing.doubts(tx, row), request.form
    if doubts.gaps and "rien-ne-manque" not in form:
        raise Unfit("Il me manque une page du sujet : déposez-la, ou dites que rien n’y manque.")
    uploads.vouch_for(tx, row)
    for contest in doubts.contests:
        last = next(
            (pm for pm in contest.candidates if str(pm.id) == form.get(contest.field)), None
        )
        if last is None:
            raise Unfit(
                f"Dites-moi quel message {after(contest.all[0].author, 'de')} est le dernier."
            )
        refereeing.put_last(contest, last)
    if doubts.announcements and form.get("annonce") not in ("avant", "apres"):
        raise Unfit("Dites-moi si ma dernière annonce était déjà sur le forum.")
    for letter in doubts.announcements:
        letters.date_announcement(tx, context, letter, was_out=form["annonce"] == "avant")


# Bringing messages to a game played by hand: pasting them, uploading pages, taking one back.

LARGEST_PAGE = 8_000_000
TOO_LARGE = (
    f"Ce fichier dépasse {LARGEST_PAGE // 1_000_000} Mo, et rien n’a été lu. Enregistrez la page "
    "seule (« HTML uniquement »), sans ses images."
)
_LONGEST_TEXT = 60_000
_SAVED = TypeAdapter(list[uploads.Saved])
_GONE = "Ce message n’attend plus : il a été retiré, ou le héraut l’a déjà lu."


def make_room() -> None:
    """Must come before anything reads the form."""
    if request.endpoint == "relay_intake.upload":
        request.max_content_length = request.max_form_memory_size = LARGEST_PAGE


@pages.post("/parties/<ref>/relais/texte")
def paste(ref: str) -> ResponseReturnValue:
    form = request.form
    with relay.relaying(ref) as (context, game):
        try:
            parts = _parts()
        except Unfit as unfit:
            return relay.page(context, game, error=str(unfit), sent=form), 422

        def add(tx: Session, row: GameRow) -> None:
            replaced = relay.correctable(tx, row, form.get("remplace", ""))
            if form.get("remplace") and (replaced is None or len(parts) > 1):
                raise Unfit(_GONE if replaced is None else "Corrigez un message à la fois.")
            intake.take(tx, context, row, parts, form, replaced)

        quote = next(filter(None, (read_pasted(part.text).quote for part in parts)), None)
        if quote and "tel-quel" not in form:
            return relay.page(context, game, sent=form, quote=quote), 422
        return _bring(context, game, add, lieu=form.get("lieu"))


def _parts() -> list[Part]:
    form = request.form
    text, place = form.get("texte", "").replace("\r\n", "\n"), form.get("lieu")
    try:
        alone = Part(form.get("auteur", ""), text, hour=form.get("heure", ""))
        parts = [alone] if alone.author.strip() else read_bundle(text) or [alone]
    except Invalid as error:
        raise Unfit(error.french) from None
    if any(len(part.text) > _LONGEST_TEXT for part in parts):
        raise Unfit("Ce texte dépasse 60 000 caractères ; collez un message à la fois.")
    # A quote that has a post's id comes from a topic, whatever the form says.
    public = place if place in ("sujet", "coulisses") else "sujet"
    usual = place or (None if parts == [alone] else "sujet")
    return [replace(part, place=part.place or (public if part.id else usual)) for part in parts]


@pages.post("/parties/<ref>/relais/page")
def upload(ref: str) -> ResponseReturnValue:
    with relay.relaying(ref) as (context, game):
        try:
            saved = _saved(context)
        except Unfit as unfit:
            return relay.page(context, game, error=str(unfit)), 422

        def take(tx: Session, row: GameRow) -> None:
            backstage = request.form.get("lieu") == "coulisses"
            for one in sorted(saved, key=lambda one: (one.pm is not None, one.position.start or 0)):
                uploads.take(tx, context, row, one, request.form, backstage=backstage)

        return _bring(context, game, take, _SAVED.dump_json(saved).decode())


@pages.post("/parties/<ref>/relais/retrait")
def withdraw(ref: str) -> ResponseReturnValue:
    """One pending message, or all of them. One that is to be put right stays until it is."""
    wanted = request.form.getlist("message")
    with relay.relaying(ref) as (context, game):
        with context.db.writing() as tx:
            pending = intake.pending(tx, tx.get_one(GameRow, game))
            chosen = [one for one in pending if str(one.id) in wanted]
            if chosen and "corriger" in request.form:
                return relay.back(ref, "reporter", corriger=chosen[0].id)
            for message in reversed(chosen):
                intake.withdraw(tx, context, message)
        if not chosen:
            return relay.page(context, game, error=_GONE), 409
    return relay.back(ref, "reporter", retires=len(chosen))


def _saved(context: ForumContext) -> list[uploads.Saved]:
    """From the files; or, after a question, as the page carried them over."""
    if "lu" in request.form:
        try:
            return _SAVED.validate_json(request.form["lu"])
        except ValidationError:
            abort(400)
    contents = list(filter(None, (file.read() for file in request.files.getlist("page"))))
    if not contents:
        raise Unfit("Choisissez d’abord le fichier de la page enregistrée.")
    saved = [uploads.read_page(context, content) for content in contents]
    time = intake.time_of(context, request.form.get("heure", ""))
    if len(saved) == 1 and saved[0].pm and not saved[0].dated and time:
        return [uploads.Saved(pm=replace(saved[0].pm, time=time, precision=MINUTE))]
    return saved


def _bring(
    context: ForumContext,
    game: int,
    store: Callable[[Session, GameRow], None],
    saved: str | None = None,
    **kept: Any,
) -> ResponseReturnValue:
    try:
        with context.db.writing() as tx:
            row = tx.get_one(GameRow, game)
            before = {(one.number, one.part, one.revision) for one in intake.pending(tx, row)}
            was_due = relay.stamp(tx, row)
            letters = len(to_copy(tx, row))
            store(tx, row)
            refereeing.presume(tx, row)
            after = {(one.number, one.part, one.revision) for one in intake.pending(tx, row)}
            ticked = letters - len(to_copy(tx, row))
    except Unfit as unfit:
        return relay.page(context, game, error=str(unfit), sent=request.form), 422
    except Unsure as unsure:
        return relay.page(context, game, unsure=unsure, sent=request.form, saved=saved), 422
    if is_all := request.form.get("ensuite"):
        with context.db.reading() as tx:
            is_clear = not refereeing.doubts(tx, tx.get_one(GameRow, game))
        if is_clear and request.form.get("vu") == was_due:
            return go_on(context, game, closes=is_all == "clore")
    return relay.back(row.ref, "reporter", lus=len(after - before), vues=ticked or None, **kept)
