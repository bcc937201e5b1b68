"""A scenario gives on every engine what `heraut play` gives with no forum."""

from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import select

from parsers.pages.engines import ENGINES
from service.practice.rehearsal import ARBITER, report
from service.practice.scenario import read_scenario
from service.rules import referee
from service.store.tables import MessageRow
from service.worker import opening, orders
from tests.worker.world import World

SCENARIOS = Path(__file__).parents[1] / "scenarios"


@pytest.mark.parametrize("name", ["joute/a-small-tournament", "echecs/a-castling-under-fire"])
@pytest.mark.parametrize("engine", ENGINES)
def test_the_same_scenario_gives_the_same_results(db, monkeypatch, engine, name):
    scenario = read_scenario(SCENARIOS / f"{name}.toml")
    expected = report(scenario)
    monkeypatch.setattr(referee, "step", partial(referee.step, script=scenario.dice))
    world = World(db, engine=engine)
    for member in {ARBITER, *(step.by for step in scenario.step if step.by)} - world.ids.keys():
        world.ids[member] = world.board.add_member(member)
    options = {**scenario.options, "grace": "0s"}
    request = opening.Request(scenario.game, [ARBITER], world.section, options=options)
    world.ref, _ = orders.open_game(world.herald, "comte", request)
    world.topic = world.game()["topic"]

    for step, played in zip(scenario.step, expected["steps"], strict=True):
        if step.deadline:
            world.wait_for_deadline()
        elif step.post is not None:
            world.post(step.by, step.post)
        else:
            world.pm(step.by, step.pm)
        assert world.tick(budget=3600) == []
        assert world.game()["players"] == played["players"], step

    with db.reading() as tx:
        outcomes = tx.scalars(select(MessageRow.outcome).order_by(MessageRow.id)).all()
    messages = zip(scenario.step, expected["steps"], strict=True)
    assert outcomes == [played["outcome"] for step, played in messages if not step.deadline]
    assert (world.game()["finished"], world.game()["winners"]) == (
        expected["finished"],
        expected["winners"],
    )
