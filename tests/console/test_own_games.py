"""Games that were opened from a file, in the console and by the command line's ways."""

import pytest

from service.worker.admin import actions, game_files
from tests.console.visit import Visit
from tests.worker.shortcut import open_ready
from tests.worker.world import STRIKE


@pytest.mark.parametrize("name", game_files.READY)
def test_its_page_and_its_help_are_shown(world, name):
    ref = open_ready(world, name)
    world.pm("Aliénor", "aide", ref)
    world.settle()
    assert Visit(world, "Prévôt").get(f"/parties/{ref}").status == 200
    assert ref in world.pms("Aliénor")[-1]


def test_an_anonymous_entry_is_marked_without_its_authors_name(world):
    ref = open_ready(world, "prix-de-poesie", podium=[], jury={"émotion": 3})
    for name in ("Aliénor", "Gauvain"):
        world.pm(
            name, "Mon poème : la neige tombe [img]https://images.example.org/a.png[/img]", ref
        )
    world.settle()
    world.wait_for_deadline()
    world.settle()
    queue = Visit(world, "Prévôt").get("/")
    sheet = queue.follow("n° 1")
    assert "la neige tombe" in sheet.text
    assert "Aliénor" not in queue.text + sheet.text + "".join(world.posts())
    assert "Gauvain" not in queue.text + sheet.text + "".join(world.posts())
    sheet.submit({"marque:émotion": "émotion 3"})
    world.say("note 2 : emotion 1")
    world.settle()
    assert sorted(one["total"] for one in world.game()["players"].values()) == [1, 3]


def test_a_fete_takes_a_game_file(world, tmp_path):
    (tmp_path / "lots.toml").write_text(
        'modele = "loterie"\ntitre = "Les lots"\nlots = ["Une oie"]'
    )
    games = [{"jeu": "lots.toml"}, {"jeu": "devinettes", "debut": "avec"}]
    written = {"section": 1, "arbitre": "Prévôt", "jeux": games}
    actions.publish(
        world.herald, "comte", actions.check_fete(world.herald, "comte", written, tmp_path).plan
    )
    world.settle()
    assert [game["game"] for game in world.status()["games"]] == ["fete", "loterie", "quiz"]


def test_a_secret_quiz_takes_no_pm_that_may_be_for_another_game(world):
    quiz = open_ready(world, "devinettes", secret=True)
    world.duel()
    world.pm("Aliénor", STRIKE)
    world.pm("Gauvain", "Le vent")
    world.pm("Mahaut", "Le vent")
    world.settle()
    assert world.order_of("Aliénor")
    assert world.told("Gauvain", "plusieurs parties") == 1
    world.pm("Gauvain", quiz)
    world.settle()
    world.ref = quiz
    assert set(world.row().opened.state["replies"]) == {
        str(world.ids[name]) for name in ("Gauvain", "Mahaut")
    }
