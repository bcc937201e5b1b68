"""Every game, and a fête, played to the end by simulated players whose messages are pasted."""

from dataclasses import replace

import pytest
from sqlalchemy import select

from parsers.pages.model import Post
from parsers.pasted import read_pasted
from service.practice.players import SimulatedPlayers
from service.rules.core.open_record import OpenRecord
from service.store.tables import GameRow, LetterRow, MessageRow
from service.validation import read_toml
from service.worker.admin import actions, opening, programmes
from service.worker.admin.relay import intake, refereeing
from service.worker.admin.relay.letters import tick, to_copy
from service.worker.documents import record_of
from service.worker.send import outbox
from tests.worker.shortcut import EVERY_KIND, recipe

pytestmark = pytest.mark.long

PLAYERS = ("Aliénor", "Gauvain", "Mahaut", "Thibaut")
SHORT = {
    "armure": {"rounds_max": "2"},
    "attitudes": {"echanges_max": "2"},
    "battle-royal": {"tours_max": "2"},
    "echecs": {"tours_max": "2"},
    "joute": {"passes_max": "2"},
    "soldats": {"tours_max": "2"},
}
IN_PAIRS = {"armure", "attitudes", "echecs", "escrime", "joute", "soldats"}


def carry(context, game):
    while True:
        refereeing.catch_up(context, game)
        with context.db.writing() as tx:
            letters = to_copy(tx, tx.get_one(GameRow, game))
            for letter in letters:
                tick(tx, context, letter, context.clock.now())
        if not letters:
            return


def paste_moves(context, game, cast, names):
    """Each who has a move to make, until one of them would make a second. Whether any did."""
    with context.db.writing() as tx:
        row = tx.get_one(GameRow, game)
        opened, moved = OpenRecord(record_of(row)), set()
        while move := cast.next_move(row.ref, opened, opened.record.timers):
            context.clock.sleep(1)
            pasted = read_pasted(move.text)
            post = Post(0, None, names[move.member], context.clock.now(), pasted.words)
            topic = None if move.private else outbox.topic_of(tx, row, backstage=False)
            brought = intake.Intake(tx, context, row, {intake.AGAIN: "1"})
            brought.add(replace(post, images=pasted.images), topic, dated=False)
            if move.member in moved:
                break
            moved.add(move.member)
        assert len(list(refereeing.forecast(tx, row))) >= len(moved)
    return bool(moved)


def play_out(relay, players):
    context = relay.herald.context("comte")
    members = context.find_members(["Prévôt", *players])
    names = {member.id: name for name, member in members.items()}
    arbiter, *seats = names
    cast = SimulatedPlayers(arbiter=arbiter, players=seats)
    for _ in range(300):
        with relay.db.reading() as tx:
            games = tx.scalars(select(GameRow).filter_by(finished_at=None)).all()
        if not games:
            break
        for game in games:
            carry(context, game.id)
        if not [game for game in games if paste_moves(context, game.id, cast, names)]:
            with relay.db.reading() as tx:
                ends = filter(None, tx.scalars(select(GameRow.ends_at)))
                wait = min(ends, default=relay.clock.now()) - relay.clock.now()
            relay.clock.sleep(wait.total_seconds())
        for game in games:
            refereeing.answer(context, game.id, up_to_date=True)
        for game in reversed(games):  # a fête has the last word
            carry(context, game.id)
    status = relay.status()
    assert (status["outbox"], status["troubles"]) == (0, [])
    assert all(game["finished"] for game in status["games"])
    with relay.db.reading() as tx:
        outcomes = tx.scalars(select(MessageRow.outcome)).all()
        assert outcomes.count("accepted") > 1
        assert not any(
            OpenRecord(record_of(row)).game.state.void for row in tx.scalars(select(GameRow))
        )
        return "\n".join(tx.scalars(select(LetterRow.text)))


@pytest.mark.parametrize("game", EVERY_KIND)
def test_a_game_is_played_to_its_end(relay, game):
    game, usual = recipe(game)
    options = usual | SHORT.get(game, {})
    actions.open_game(relay.herald, "comte", opening.Request(game, ["Prévôt"], options=options))
    written = play_out(
        relay, (*PLAYERS, "Pipeau")[: 2 if game in IN_PAIRS else 4 + (game == "loup-garou")]
    )
    assert "[url" not in written  # no address was given, and none is made up


def test_a_fete_opens_its_games_and_ends_on_their_winners(relay):
    written = read_toml(programmes.READY["fete-express"]) | {"arbitre": "Prévôt"}
    actions.publish(relay.herald, "comte", actions.check_fete(relay.herald, "comte", written).plan)
    letters = play_out(relay, PLAYERS)
    assert [game["game"] for game in relay.status()["games"]] == ["fete", "bal-simple", "foire"]
    assert "almarès" in letters
