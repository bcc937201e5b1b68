"""Dice on request, in a topic and in a whole section."""

import re

import pytest
from sqlalchemy import select

from parsers.errors import Explained, Invalid
from service.cli.verify import verify
from service.store.tables import GameRow, RollRow
from service.worker.admin import actions, opening
from tests.forums.line import URL
from tests.worker.world import SIGN_UP, World

ENGINES = ("phpbb3", "phpbb2", "mybb", "forumactif")
ROLLED = re.compile(r"^(\w+) lance.*? → (\d+)", re.MULTILINE)


def story(world, title="La taverne", text="lance 1d6"):
    """A topic with a roll in its past."""
    topic = world.board.open_topic(world.section, world.ids["Mahaut"], title, text).topic
    world.wait(minutes=3)
    return topic


def table(world):
    world.open("des", topic=story(world))
    world.settle()
    return world


def watch(world):
    request = opening.Request("des", ["Prévôt"], world.section)
    world.ref, _ = actions.open_game(world.herald, "comte", request)
    world.settle()
    world.wait(minutes=2)
    return world


def rollers(world, topic=None):
    return [name for post in world.posts(topic) for name, _ in ROLLED.findall(post)]


def dice(world):
    with world.db.reading() as tx:
        return [(roll.faces, roll.value) for roll in tx.scalars(select(RollRow))]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_table_is_silent_until_a_roll_and_answers_a_ticks_rolls_in_one_post(db, engine):
    world = table(World(db, engine=engine))
    world.post("Gauvain", "Il lance son gant, puis il lance un dé sur la table.")
    world.settle()
    assert world.posts() == []
    world.post("Gauvain", "Il s’élance.\nlance 2d6+1 pour escalader le mur")
    world.post("Aliénor", "Elle hésite. [jet : 1d100]")
    world.settle()
    (post,) = world.posts()
    (_, first), (_, second), (_, third) = dice(world)
    assert ROLLED.findall(post) == [("Gauvain", str(first + second + 1)), ("Aliénor", str(third))]
    assert "pour escalader le mur" in post
    assert post.count("SHA-256") == 1
    assert world.game()["players"]["Aliénor"]["jets"] == [third]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_section_is_watched_from_now_on_and_its_new_topics_too(db, engine):
    world = World(db, engine=engine)
    old, quiet = story(world), story(world, "Le marché")
    watch(world)
    world.post("Gauvain", "/roll 4d6kh3", old)
    new = story(world, "La forêt", "Elle guette.\n(lance 1d20 >= 12)")
    world.settle()
    world.post("Thibaut", "lance 1d8", new)
    world.settle()
    assert [rollers(world, topic) for topic in (old, new, quiet)] == [
        ["Gauvain"],
        ["Mahaut", "Thibaut"],
        [],
    ]


def test_watching_costs_one_request_and_reads_no_topics_past(world):
    long = story(world)
    for number in range(80):
        world.board.reply(long, world.ids[("Gauvain", "Aliénor")[number % 2]], "lance 1d6")
    world.wait(minutes=5)
    watch(world).tick()
    world.wire.requests.clear()
    world.tick()
    assert len(world.wire.requests) == 1
    world.post("Thibaut", "lance 1d8", long)
    world.settle()
    pages = {
        r.url.params.get("start", "0") for r in world.wire.requests if "viewtopic" in r.url.path
    }
    assert rollers(world, long) == ["Thibaut"]
    assert all(int(start) >= 70 for start in pages), pages


@pytest.mark.parametrize("opened", [table, watch])
def test_an_edit_or_a_deletion_rolls_nothing_and_is_pointed_out(world, opened):
    world.topic = opened(world).topic or story(world, text="Il pleut.")
    edited, deleted, reworded = (
        world.post(name, "Hop.\nlance 1d6") for name in ("Gauvain", "Aliénor", "Thibaut")
    )
    idle = world.post("Pipeau", "Il regarde.")
    world.settle()
    rolled = dice(world)
    world.board.edit(edited, "Hop.\nlance 3d6")
    world.board.edit(reworded, "Et hop !\nlance 1d6")
    world.board.edit(idle, "lance 1d6")
    world.board.delete(deleted)
    world.wait(hours=2)
    world.settle()
    later = "\n".join(world.posts()[1:])
    assert dice(world) == rolled
    assert re.findall(r"de (\w+) a été modifié|où (\w+) demandait", later) in (
        [("Gauvain", ""), ("", "Aliénor")],
        [("", "Aliénor"), ("Gauvain", "")],
    )


def test_on_mybb_a_merged_reply_rolls_and_an_edit_that_looks_like_one_does_not(db):
    world = watch(World(db, engine="mybb"))
    world.topic = story(world, text="Il pleut.")
    post = world.post("Gauvain", "Il entre.")
    world.settle()
    assert world.post("Gauvain", "lance 1d20") == post
    for _ in range(5):
        world.settle()
    assert rollers(world) == ["Gauvain"]
    world.board.edit(post, f"{world.board.post(post).text}\n[hr]\nlance 1d20")
    world.wait(hours=2)
    world.settle()
    assert (len(dice(world)), "modifié" in world.posts()[-1]) == (1, True)


def test_a_post_that_is_moved_to_another_table_does_not_roll_again(world):
    first, second = story(watch(world)), story(world, text="Il pleut.")
    world.post("Gauvain", "lance 1d100", second)
    world.settle()
    world.board.merge(second, first)
    world.wait(hours=2)
    for _ in range(4):
        world.tick()
    assert len(dice(world)) == 2


def test_a_roll_made_while_the_herald_was_away_past_a_seeds_end_is_answered(world):
    world.topic = story(watch(world))
    for _ in range(2):
        world.settle()
    world.wait(days=40)
    world.post("Aliénor", "lance 1d20")
    world.wait(hours=1)
    for _ in range(3):
        world.settle()
    assert rollers(world) == ["Mahaut", "Aliénor"]


def test_an_answer_by_pm_cannot_change_what_a_post_asked_for(world):
    table(world).post("Gauvain", "Gauvain lance 1d20")
    world.settle()
    world.pm("Gauvain", "lance 1d4+50", world.ref)
    world.settle()
    assert dice(world) == []
    world.pm("Gauvain", "oui", world.ref)
    world.settle()
    assert [faces for faces, _ in dice(world)] == [20]


def test_a_roll_by_pm_or_past_the_limits_rolls_nothing(world):
    table(world).pm("Gauvain", "lance 1d6", world.ref)
    world.post("Aliénor", "lance 1d6\nlance 101d6")
    world.settle()
    assert (dice(world), world.posts()) == ([], [])
    assert world.told("Gauvain", "dans le sujet") == world.told("Aliénor", "100 dés") == 1


def test_a_purpose_stays_text(world):
    table(world).post("Gauvain", "lance 1d6 pour &#91;img&#93;x <b> {{ game }}")
    world.settle()
    assert "{{ game }}" in world.posts()[0]
    assert "[img]" not in world.board.posts(world.topic)[-1].text


def test_verify_reads_the_topic_across_a_change_of_seed(world, capsys):
    table(world).post("Gauvain", "lance 3d6!")
    world.settle()
    world.seed = "une autre"
    world.wait(days=31)
    world.settle()
    world.post("Aliénor", "lance 1d20\ntire au sort : Colin, Mahaut, Perrine")
    world.settle()
    first, second = (seed.value for seed in world.row().opened.seeds)
    assert first in world.posts()[1]
    assert second not in "".join(world.posts())
    verify(world.herald, world.ref)
    shown = capsys.readouterr().out
    assert first in shown
    assert second not in shown
    assert f"({len(dice(world))})" in shown
    world.say("arrêter")
    world.say("confirmer")
    world.settle()
    verify(world.herald, world.ref)
    assert second in capsys.readouterr().out
    told = next(post for post in world.board.posts(world.topic) if " sur 20" in post.text)
    honest = told.text
    world.board.edit(told.id, re.sub(r"→ \[b\]\d+", "→ [b]21", honest))
    with pytest.raises(Explained, match="not as it was posted"):
        verify(world.herald, world.ref)
    forged = re.sub(r"(\d+) sur 20", lambda die: f"{int(die[1]) % 20 + 1} sur 20", honest)
    world.board.edit(told.id, forged)
    with pytest.raises(Explained, match="is wrong"):
        verify(world.herald, world.ref)


def test_a_topics_table_ends_with_its_seed_or_its_section_and_is_checked_with_it(world, capsys):
    topic = story(watch(world))
    world.settle()
    world.wait(days=31)
    world.settle()
    world.post("Gauvain", "lance 1d6", topic)
    world.settle()
    world.say("arrêter")
    world.say("confirmer")
    world.settle()
    world.post("Aliénor", "lance 1d6", topic)
    world.settle()
    assert rollers(world, topic) == ["Mahaut", "Gauvain"]
    assert all(game["finished"] for game in world.status()["games"])
    verify(world.herald, world.ref)
    assert capsys.readouterr().out.count("All rolls follow from the seed (1)") == 2


def test_a_running_games_topic_is_left_to_it(world):
    watch(world).open("joute")
    world.post("Gauvain", f"{SIGN_UP}\nlance 1d6")
    world.settle()
    assert rollers(world) == []
    assert list(world.game()["players"]) == ["Gauvain"]


def test_a_restored_database_rolls_no_post_again(world):
    topic = story(watch(world), text="Il pleut.")
    world.settle()
    backup = world.back_up()
    world.post("Gauvain", "lance 1d100", topic)
    world.settle()
    world.restore(backup)
    world.post("Aliénor", "lance 1d100", topic)
    for _ in range(4):
        world.tick()
    assert rollers(world, topic) == ["Gauvain", "Aliénor"]


def test_an_organiser_asks_by_pm_and_nobody_else(world):
    topic = story(world)
    for name in ("Gauvain", "Bailli"):
        world.pm(name, f"Bonjour, veiller {URL}viewtopic.php?t={topic}")
    world.pm("Bailli", f"veiller {URL}viewforum.php?f={world.section}")
    world.pm("Bailli", "veiller 999")
    world.settle()
    with world.db.reading() as tx:
        tables = tx.scalars(select(GameRow).order_by(GameRow.id)).all()
    assert [bool(one.watch) for one in tables] == [False, True]
    assert world.told("Bailli", "Je tiens désormais") == 2
    assert world.told("Bailli", "Je n’ai rien ouvert") == 1
    with pytest.raises(Invalid, match="already watches"):
        watch(world)
