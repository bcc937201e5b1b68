"""The hall of fame follows from results."""

import re

import pytest

from service.rules.core.awards import Award, awards
from tests.console.visit import Visit
from tests.worker.shortcut import EVERY_KIND, Shortcut, fewest_players, recipe
from tests.worker.world import HOLD, SIGN_UP, STRIKE, World


def joust(world, winner, loser):
    world.duel((winner, loser))
    world.pm(winner, STRIKE, world.ref)
    world.pm(loser, HOLD, world.ref)
    world.settle()


def hall(world):
    for _ in range(3):
        world.settle()
    (topic,) = (t.id for t in world.board.topics.values() if t.title == "Le palmarès")
    return world.posts(topic)


def ranking(text):
    return {name: int(n) for name, n in re.findall(r"^\d+\. (\w+), (\d+) point", text, re.M)}


@pytest.mark.parametrize("engine", ["phpbb3", "mybb", "phpbb2", "forumactif"])
def test_one_post_is_kept_up_to_date_and_a_result_put_right_changes_it(db, engine):
    world = World(db, engine=engine)
    joust(world, "Aliénor", "Gauvain")
    world.pm("Bailli", "ouvrir palmarès")
    world.wait(minutes=5)
    assert list(map(ranking, hall(world))) == [{"Aliénor": 5, "Gauvain": 3}]
    joust(world, "Aliénor", "Mahaut")
    assert list(map(ranking, hall(world))) == [{"Aliénor": 10, "Gauvain": 3, "Mahaut": 3}]
    world.say(f"rectifier Aliénor : {HOLD}")
    assert list(map(ranking, hall(world))) == [{"Aliénor": 5, "Gauvain": 3}]
    world.pm("Mahaut", STRIKE, world.ref)
    world.pm("Aliénor", HOLD, world.ref)
    assert list(map(ranking, hall(world))) == [{"Aliénor": 8, "Mahaut": 5, "Gauvain": 3}]


def test_whoever_plays_to_his_end_scores_and_whoever_gives_up_does_not(world):
    knights = ("Aliénor", "Gauvain", "Mahaut", "Thibaut")
    world.duel(knights)
    world.post("Thibaut", "J'abandonne")
    world.settle()
    Shortcut(world, players=knights[:3], writes=True).play()
    world.pm("Thibaut", "classement")
    world.wait(minutes=5)
    world.settle()
    points = ranking(world.pms("Thibaut")[-1])
    assert sorted(points.values()) == [1, 3, 5]
    assert "Thibaut" not in points


@pytest.mark.long
@pytest.mark.parametrize("name", EVERY_KIND)
def test_the_winners_of_every_games_main_prize_come_first(world, name):
    game, options = recipe(name)
    world.open(game, **options)
    table = Shortcut(world, players=fewest_players(game))
    table.play()
    winners = table.opened.game.winners()
    main = {next(iter(winners)), "dame", "loups"} & winners.keys()
    first = [m.name for m, earned in awards(table.opened.game).items() if Award.FIRST in earned]
    assert set(first) == {name for prize in main for name in winners[prize]}


def test_an_organiser_sets_the_scale_leaves_a_game_out_and_closes_a_season(world):
    def deed(value):
        page = visit.get("/forum")
        return page.submit(form=page.soup.select_one(f"[value={value}]").parent)

    joust(world, "Aliénor", "Gauvain")
    visit = Visit(world, "Bailli")
    visit.get("/forum").submit(form="form[action$=palmares]")
    scale = visit.get("/forum")
    assert scale.submit(vainqueur="beaucoup").status == 422
    scale.submit(nom="L’an [b]1475", vainqueur="10", second="7")
    assert ranking(*hall(world)) == {"Gauvain": 7, "Aliénor": 10}
    deed("ecarter")
    assert ranking(*hall(world)) == {}
    deed("compter")
    deed("clore")
    joust(world, "Mahaut", "Thibaut")
    (text,) = hall(world)
    assert ranking(text) == {"Thibaut": 7, "Mahaut": 10}
    assert "L’an [b]1475 : Aliénor, avec 10 points" in text
    deed("rouvrir")
    assert len(ranking(*hall(world))) == 4
    assert Visit(world, "Prévôt").post("/forum/saison", {"faire": "clore"}).status == 403


def test_a_stopped_game_counts_for_nothing_and_a_deleted_hall_comes_back(world):
    world.open("joute")
    world.post("Aliénor", SIGN_UP)
    world.pm("Bailli", "ouvrir palmarès")
    world.settle()
    world.say("arrêter")
    world.say("confirmer")
    assert ranking(*hall(world)) == {}
    world.board.delete_topic(max(world.board.topics))
    joust(world, "Aliénor", "Gauvain")
    assert ranking(*hall(world)) == {"Aliénor": 5, "Gauvain": 3}
