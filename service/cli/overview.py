"""`status` and `queue`: what the database alone can tell."""

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained, Worded, _, located
from service.language import complain, labelled, localised, show
from service.rules.catalog import DICE
from service.rules.core import queue, reminders
from service.rules.core.notices import Audience
from service.rules.core.open_record import OpenRecord
from service.store.tables import HELD, GameRow, TroubleRow
from service.worker import troubles
from service.worker.admin import health
from service.worker.admin.actions import find_game
from service.worker.documents import record_of
from service.worker.herald import Herald
from service.worker.send import outbox
from service.worker.send.composing import renderer_of
from service.writing.terminal import plain


def status(herald: Herald) -> dict[str, Any]:
    with herald.db.reading() as tx:
        games = _games(tx, herald)
        active = {game.id: game.ref for game in games if troubles.is_active(tx, game)}
        lasting = select(TroubleRow).where(
            TroubleRow.forum.in_(herald.config.forums),
            TroubleRow.game_id.is_(None) | TroubleRow.game_id.in_(active),
        )
        return {
            "games": [
                {
                    "ref": game.ref,
                    "game": game.game,
                    "title": game.title,
                    "forum": game.forum,
                    "by_hand": herald.config.forums[game.forum].by_hand,
                    "fete": game.fete and tx.get_one(GameRow, game.fete).ref,
                    "topic": outbox.topic_of(tx, game, backstage=False).number,
                    "held": game.hold in HELD,
                    "finished": game.finished_at is not None,
                    "players": game.summary["players"],
                    "winners": game.summary["winners"],
                }
                for game in games
            ],
            "outbox": sum(outbox.unsent(tx, forum).total() for forum in herald.config.forums),
            "queue": sum(game.summary["queue"] for game in games),
            "late": [f for f in herald.config.forums if health.is_late(tx, herald.context(f))],
            "problems": [
                {
                    "about": problem.game.ref if problem.game else forum,
                    "cause": localised(problem.cause),
                }
                for forum in herald.config.forums
                for problem in health.problems(tx, herald.context(forum))
            ],
            "troubles": [
                {"about": active.get(t.game_id or 0, t.forum), "cause": localised(t)}
                for t in tx.scalars(lasting.order_by(TroubleRow.id))
            ],
        }


def print_status(herald: Herald, *, as_json: bool) -> bool:
    """Whether all is well."""
    report = status(herald)
    if as_json:
        print(json.dumps(report))
    else:
        _print_report(herald, report)
    for problem in report["problems"]:
        complain(located(problem["about"], Explained(Worded(problem["cause"], problem["cause"]))))
    return not report["problems"]


def _print_report(herald: Herald, report: dict[str, Any]) -> None:
    for game in report["games"]:
        dialect = herald.context(game["forum"]).dialect
        state = localised(_("finished")) if game["finished"] else localised(_("running"))
        state = localised(_("held")) if game["held"] else state
        address = localised(_("not posted yet"))
        if game["by_hand"]:
            state += localised(_(", by hand"))
            address = localised(_("address not given"))
        if game["topic"]:
            address = dialect.topic_url(game["topic"])
        elif game["game"] == DICE:
            address = ""
        show(f"{game['ref']}  {game['title']} ({state})  {address}")
        playing = [name for name, standing in game["players"].items() if standing["en_lice"]]
        lists = game["winners"] if game["finished"] else {"en lice": playing} if playing else {}
        for label, names in lists.items():
            show("    " + labelled(label, ", ".join(names) or "—"))
    if not report["games"]:
        show(localised(_("No game yet.")))
    show(localised(_("To send: {outbox}. To mark: {queue}.", **report)))
    for trouble in (one for one in report["troubles"] if one not in report["problems"]):
        show("! " + labelled(trouble["about"], trouble["cause"]))


def print_queue(herald: Herald, ref: str | None) -> None:
    """Each game's digest, as its arbiter would get it by PM."""
    digests = []
    with herald.db.reading() as tx:
        for row in [find_game(tx, herald, ref)] if ref else _games(tx, herald):
            game = OpenRecord(record_of(row)).game
            if queue.contents(game):
                reminders.send_digest(game, Audience.SENDER)
                digest = renderer_of(tx, herald.context(row.forum), row).notice(game.notices[-1])
                digests.append(f"══ {row.ref}\n{plain(digest)}\n")
    show("\n".join(digests) or localised(_("Nothing waits for an arbiter.")))


def _games(tx: Session, herald: Herald) -> Sequence[GameRow]:
    return tx.scalars(
        select(GameRow).where(GameRow.forum.in_(herald.config.forums)).order_by(GameRow.id)
    ).all()
