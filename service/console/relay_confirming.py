"""The arbiter's word that he is up to date, and his answers on what came before what."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from parsers.french.names import after
from parsers.moves.commands import Command
from service.console import relay
from service.console.access import visitor
from service.store.tables import EntryRow, GameRow, Source
from service.worker.admin import commands
from service.worker.admin.relay import Unfit, gaps, mail, ordering, refereeing
from service.worker.station import Station

pages = Blueprint("relay_confirming", __name__)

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
    with relay.relaying(ref) as (station, game):
        try:
            with station.db.writing() as tx:
                row = tx.get_one(GameRow, game)
                if request.form.get("vu") != relay.stamp(tx, row):
                    raise Unfit(_MOVED_ON)
                _settle(tx, station, row)
        except Unfit as unfit:
            return relay.page(station, game, error=str(unfit)), 409
        return go_on(
            station, game, up_to_date="repondre" not in request.form, closes="clore" in request.form
        )


def go_on(
    station: Station, game: int, *, up_to_date: bool = True, closes: bool = False
) -> ResponseReturnValue:
    with station.db.reading() as tx:
        last = tx.scalar(select(func.max(EntryRow.id)).filter_by(game_id=game)) or 0
        row = tx.get_one(GameRow, game)
        waits = row.summary["waits"]
    refereeing.answer(station, game, up_to_date=up_to_date)
    if closes and not _close(station, game, waits):
        return relay.page(station, game, error=_WOULD_CANCEL), 409
    return relay.back(row.ref, "confirmer", depuis=last)


def _close(station: Station, game: int, waits: list[str]) -> bool:
    """The waits that he saw, unless they have just ended by themselves."""
    with station.db.writing() as tx:
        row = tx.get_one(GameRow, game)
        if row.summary["waits"] != waits:
            return True
        said = commands.saying(tx, station, row, visitor().member, [Command("clore", "", "clore")])
        if commands.foresee(tx, station, row, said).cancels:
            return False
        commands.give(tx, station, row, said, Source.CONSOLE)
    refereeing.answer(station, game, up_to_date=True)
    return True


def _settle(tx: Session, station: Station, row: GameRow) -> None:
    doubts, form = refereeing.doubts(tx, row), request.form
    if doubts.gaps and "rien-ne-manque" not in form:
        raise Unfit("Il me manque une page du sujet : déposez-la, ou dites que rien n’y manque.")
    gaps.vouch_for(tx, row)
    for contest in doubts.contests:
        last = next(
            (pm for pm in contest.candidates if str(pm.id) == form.get(contest.field)), None
        )
        if last is None:
            raise Unfit(
                f"Dites-moi quel message {after(contest.all[0].author, 'de')} est le dernier."
            )
        ordering.put_last(contest, last)
    if doubts.announcements and form.get("annonce") not in ("avant", "apres"):
        raise Unfit("Dites-moi si ma dernière annonce était déjà sur le forum.")
    for letter in doubts.announcements:
        mail.date_announcement(tx, station, letter, was_out=form["annonce"] == "avant")
