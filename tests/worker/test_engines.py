"""A scenario gives on every engine what `heraut play` gives with no forum."""

import re
from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import select

from parsers.pages.engines import ENGINES
from service.practice.rehearsal import ARBITER, report
from service.practice.scenario import read_scenario
from service.rules.core import referee
from service.store.tables import MessageRow
from service.worker.admin import actions, opening
from tests.worker.world import World

SCENARIOS = Path(__file__).parents[1] / "scenarios"


@pytest.mark.parametrize("name", ["joute/a-small-tournament", "echecs/a-castling-under-fire"])
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.long
def test_the_same_scenario_gives_the_same_results(db, monkeypatch, engine, name):
    scenario = read_scenario(SCENARIOS / f"{name}.toml")
    expected = report(scenario)
    monkeypatch.setattr(referee, "step", partial(referee.step, script=scenario.dice))
    world = World(db, engine=engine)
    for member in {ARBITER, *(step.by for step in scenario.step if step.by)} - world.ids.keys():
        world.ids[member] = world.board.add_member(member)
    options = {**scenario.options, "grace": "0s"}
    request = opening.Request(scenario.game, [ARBITER], world.section, options=options)
    world.ref, _ = actions.open_game(world.herald, "comte", request)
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


@pytest.mark.parametrize("engine", ENGINES)
def test_a_name_that_holds_markup_comes_out_as_text(db, engine):
    """In the tableau and in a report, beside the code block of a board."""
    names = ["[/quote][url]a.fr[/url]", "[img]//a.fr/b[/img][/code]<b>"]
    world = World(db, engine=engine)
    world.ids |= {name: world.board.add_member(name) for name in names}
    world.open("soldats", largeur=2, hauteur=2, joueurs_max=2)
    for name in names:
        world.post(name, "Je m’inscris")
    for _ in range(4):
        world.say("clore")
        world.tick(budget=3600)

    with world.herald.holding("comte") as context:
        posts = context.forum.read_topic(world.topic).posts
    ours = [post for post in posts if post.author_id == world.ids["Héraut"]]
    assert [post.author for post in posts if post not in ours] == names
    for post in (ours[0], ours[-1]):
        assert all(name in post.text for name in names)
        assert not [image for image in post.images if image.address]
    page = world.site.transport.handle_request(world.wire.requests[-1]).read()
    assert re.findall(rb'(?:href|src)="[^"]*a\.fr', page) == []
