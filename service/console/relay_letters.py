"""Carrying the herald's letters to the forum: ticks, pictures, the tableau and its address."""

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Invalid
from service.console import relay
from service.console.boards import picture
from service.store.tables import Fate, GameRow, LetterRow, TopicRow
from service.worker.admin.free_topics import free_topic
from service.worker.admin.relay import Unfit, mail, pastes, refereeing, tableau
from service.worker.send import pictures
from service.worker.station import Station

pages = Blueprint("relay_letters", __name__)

_LONGEST_ADDRESS = 500
_GONE = "Cette lettre n’est plus à porter : la partie a avancé, ou elle a été récrite."


@pages.post("/parties/<ref>/relais/lettres/<reference>")
def tick(ref: str, reference: str) -> ResponseReturnValue:
    with relay.relaying(ref) as (station, game):
        try:
            time = pastes.time_of(station, request.form.get("heure", ""))
            topics = _topics(station, game)
            with station.db.writing() as tx:
                letter = _letter(tx, game, reference)
                if letter is None:
                    raise Unfit(_GONE)
                if "recrire" not in request.form:
                    mail.tick(tx, station, letter, time)
                    _locate(tx, station, game, topics)
                elif letter.fate == Fate.IN_DOUBT:
                    mail.reword(tx, station, letter)
        except Unfit as unfit:
            return relay.page(station, game, error=str(unfit), sent=request.form), 422
        refereeing.catch_up(station, game)
    return relay.back(ref, "porter")


@pages.post("/parties/<ref>/relais/lettres")
def tick_all(ref: str) -> ResponseReturnValue:
    """Those that the page showed, and none that has been worded since."""
    with relay.relaying(ref) as (station, game):
        try:
            topics = _topics(station, game)
            with station.db.writing() as tx:
                for reference in request.form.get("lettre", "").split():
                    if letter := _letter(tx, game, reference):
                        mail.tick(tx, station, letter, None)
                _locate(tx, station, game, topics)
                if stamp := request.form.get("vu"):
                    tx.get_one(GameRow, game).tableau_digest = stamp[:64]
        except Unfit as unfit:
            return relay.page(station, game, error=str(unfit), sent=request.form), 422
        refereeing.catch_up(station, game)
    return relay.back(ref, portees=1)


@pages.get("/parties/<ref>/relais/lettres/<reference>/plateau.png")
def board(ref: str, reference: str) -> Response:
    with relay.relaying(ref) as (station, game), station.db.reading() as tx:
        letter = _letter(tx, game, reference) or abort(404)
        shown = pictures.board_of(tx, letter)
    return picture(shown)


@pages.post("/parties/<ref>/relais/tableau")
def copied(ref: str) -> ResponseReturnValue:
    """The form says which text he copied, so that a later one is still asked for."""
    with relay.relaying(ref) as (station, game), station.db.writing() as tx:
        tx.get_one(GameRow, game).tableau_digest = request.form.get("vu", "")[:64]
    return relay.back(ref, "porter")


@pages.post("/parties/<ref>/relais/adresses")
def locate(ref: str) -> ResponseReturnValue:
    with relay.relaying(ref) as (station, game):
        try:
            topics = _topics(station, game)
            with station.db.writing() as tx:
                _locate(tx, station, game, topics)
        except Unfit as unfit:
            return relay.page(station, game, error=str(unfit), sent=request.form), 422
    return relay.back(ref, "adresses", adresses=1)


def _letter(tx: Session, game: int, reference: str) -> LetterRow | None:
    return tx.scalar(select(LetterRow).filter_by(game_id=game, reference=reference))


def _given(name: str) -> str:
    return request.form.get(f"adresse-{name}", "").strip()[:_LONGEST_ADDRESS]


def _topics(station: Station, game: int) -> dict[int, int]:
    """The forum's numbers that the form gives, by the id of each topic that they change."""
    with station.db.reading() as tx:
        topics = tx.scalars(select(TopicRow).filter_by(game_id=game)).all()
    numbers: dict[int, int] = {}
    for topic in topics:
        written = _given("coulisses" if topic.backstage else "sujet")
        if written and not (topic.number and topic.number == station.dialect.topic_in(written)):
            try:
                taken = next(iter(numbers.values()), None)
                with station.db.reading() as tx:
                    numbers[topic.id] = free_topic(tx, station, written, taken)
            except Invalid as error:
                raise Unfit(f"Adresse du {error.french}") from None
    return numbers


def _locate(tx: Session, station: Station, game: int, topics: dict[int, int]) -> None:
    for topic, number in topics.items():
        tx.get_one(TopicRow, topic).number = number
    first = select(LetterRow).filter_by(game_id=game, is_tableau=True, fate=Fate.SENT)
    if (written := _given("tableau")) and (letter := tx.scalar(first)):
        mail.tick(tx, station, letter, None, tableau.post_at(station, written))
