"""The rules as posts of the forum."""

import re

import httpx
import pytest

from service.worker.community.rulebook import TITLE
from tests.worker.shortcut import EVERY_KIND, open_ready, recipe
from tests.worker.world import World, is_write


def rules(world, ticks=8):
    for _ in range(ticks):
        world.tick()
    (topic,) = (topic.id for topic in world.board.topics.values() if topic.title == TITLE)
    return dict(
        zip((post.id for post in world.board.posts(topic)), world.posts(topic), strict=True)
    )


def linked(bbcode, words="La règle complète"):
    return int(re.findall(rf"(?i)(\d+)\]{words}", bbcode)[0])


def tableau(world):
    return world.board.posts(world.topic)[0].text


@pytest.mark.parametrize("engine", ["phpbb3", "mybb", "phpbb2", "forumactif"])
def test_a_tableau_links_to_its_rules_and_so_does_a_pm(db, engine):
    world = World(db, engine=engine).with_rules()
    world.open("joute")
    world.post("Pipeau", "Vivat !")  # or MyBB would merge the next post into the tableau
    posts = rules(world, ticks=12)
    assert "La joute\n" in posts[linked(tableau(world))]
    assert "Règles communes\n" in posts[linked(tableau(world), "Les règles communes")]
    world.pm("Gauvain", "règles")
    world.settle()
    assert linked(world.board.pms_to(world.ids["Gauvain"])[-1].text) == linked(tableau(world))


def test_games_share_a_post_unless_their_rules_differ(db):
    world, links = World(db).with_rules(), []
    for options in ({}, {"delai": "3j"}, {"victoires": "2"}):
        world.open("joute", **options)
        posts = rules(world)
        links.append(linked(tableau(world)))
    assert links[0] == links[1] != links[2]
    assert ["règle diffère" in posts[link] for link in links] == [False, False, True]


def test_they_hold_no_secret(db):
    world = World(db).with_rules()
    open_ready(world, "devinettes", questions=[{"question": "Zorglub ?", "reponses": ["Frusquin"]}])
    world.open("bal", themes="Xénophon, Ysengrin")
    assert not re.search("Zorglub|Frusquin|Xénophon|Ysengrin", "".join(rules(world).values()))


def test_a_post_answered_by_504_appears_once_and_a_restore_finds_it(db):
    def lose_the_answer(request, send):
        if is_write(request, "posting.php") and b"r%C3%A8gles+communes" in request.read():
            world.wire.meddle = None
            send(request)
            return httpx.Response(504)
        return None

    world = World(db).with_rules()
    world.open("joute")
    backup, world.wire.meddle = world.back_up(), lose_the_answer
    posts = rules(world, ticks=12)
    assert world.wire.meddle is None
    assert len(posts) == 2
    world.restore(backup)
    assert rules(world) == posts


@pytest.mark.long
@pytest.mark.parametrize("name", EVERY_KIND)
def test_every_game_has_its_page_with_no_markdown_left(db, name):
    world, (game, options) = World(db).with_rules(), recipe(name)
    world.open(game, **options)
    text = rules(world, ticks=5)[linked(tableau(world))]
    assert len(text) > 500
    assert not re.search(r"(?m)^#|\*\*|`|\]\(|\| ?---", text)
