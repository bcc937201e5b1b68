"""Boards that are set otherwise than by default."""

import re

import httpx
import pytest
from sqlalchemy import select

from service.doctor.examination import Request, examine_account
from service.doctor.findings import Check, Report, Status
from service.store.tables import ForumRow, GameRow, MessageRow, TroubleRow
from tests.worker.world import PASSWORD, World, is_write

pytestmark = pytest.mark.long

SIGN_UP = "Je m’inscris (Force 5, Charisme 9, Intelligence 4)"
LIMITS = {
    "no link": lambda text: "Pas de [url] ici." * ("[url" in text),
    "one link": lambda text: "Un seul lien, 1." * (text.count("[url") > 1),
    "small letters": lambda text: "Taille 120 au plus." * ("[size=150]" in text),
    "longest": lambda text: f"{len(text)} signes, pour 900 permis." * (len(text) > 900),
    "very short": lambda text: f"{len(text)} signes, pour 450 permis." * (len(text) > 450),
    "shortest": lambda text: f"{len(text)} signes, il en faut 700." * (len(text) < 700),
}
LIMITS["all at once"] = lambda text: " ".join(
    filter(None, (LIMITS[name](text) for name in ("no link", "small letters", "longest")))
)


def doctor(world, **request):
    found = []
    asked = Request(section=world.section, **request)
    examine_account(world.herald, "comte", asked, Check(found.append, "comte"))
    return {finding.check: finding for finding in found}


def restyle(world, change):
    def meddle(request, forward):
        answer = forward(request)
        if request.method == "GET" and "viewtopic" in request.url.path:
            html = change(answer.read().decode(), request)
            return httpx.Response(
                answer.status_code,
                headers=dict(answer.headers) | {"content-length": str(len(html.encode()))},
                text=html,
            )
        return answer

    world.wire.meddle = meddle


def troubles(world):
    with world.db.reading() as tx:
        return tx.scalars(select(TroubleRow.english)).all()


def players(world):
    with world.db.reading() as tx:
        return tx.scalar(select(GameRow.summary))["members"]


@pytest.mark.parametrize("limit", LIMITS)
def test_a_game_is_played_in_plainer_posts(world, limit):
    world.board.objection = LIMITS[limit]
    world.duel()
    world.settle()
    assert troubles(world) == []
    assert world.said("inscriptions sont closes")
    assert world.pms("Prévôt")
    assert "passe 1" in world.posts()[0]


@pytest.mark.parametrize("limit", LIMITS)
def test_doctor_names_the_limit(world, limit):
    world.board.objection = LIMITS[limit]
    found = doctor(world, post=True)
    assert found["limits"].status is Status.WARNING
    assert [check for check, one in found.items() if one.status is Status.FAILURE] == []


def test_a_refusal_that_is_no_flood_is_not_retried(world):
    world.open()
    world.board.objection = lambda text: "Ce mot est proscrit." * ("passe 1" in text)
    for name in ("Aliénor", "Gauvain"):
        world.post(name, SIGN_UP)
    world.tick()
    world.say("clore")
    world.tick()
    assert world.told("Prévôt", "proscrit")
    world.wire.requests.clear()
    world.wait(minutes=3)
    world.tick()
    assert not any(is_write(request, "mode=reply") for request in world.wire.requests)


def test_a_tableau_that_can_no_longer_be_edited_is_posted_anew_but_not_for_each_change(world):
    world.open()
    first = world.row().tableau_post
    world.board.sections[world.section].allows_edits = False
    world.wait(minutes=11)
    world.post("Aliénor", SIGN_UP)
    world.settle()
    second = world.row().tableau_post
    assert second != first
    assert "Aliénor" in world.board.post(second).text
    world.post("Gauvain", SIGN_UP)
    world.tick()
    assert world.row().tableau_post == second
    world.wait(minutes=11)
    world.settle()
    assert "Gauvain" in world.board.post(world.row().tableau_post).text
    assert troubles(world) == []


def test_a_newcomer_and_the_arbiter_hear_once_that_he_may_send_no_pm(world):
    world.open()
    world.post("Aliénor", SIGN_UP)
    world.post("Gauvain", SIGN_UP)
    world.board.members[world.ids["Gauvain"]].newly_registered = True
    world.settle()
    world.wait(minutes=20)
    world.settle()
    told = [world.told(name, "nouveaux inscrits") for name in ("Aliénor", "Gauvain", "Prévôt")]
    assert list(map(int, told)) == [0, 1, 1]


def test_a_first_post_that_heads_every_page_is_read_once(world):
    world.board.posts_per_page = 3
    world.open()
    first = []

    def repeat(html, _):
        start, end = (html.index(mark) for mark in ('<div class="post"', '<div class="bar"'))
        if f'id="p{world.row().tableau_post}"' not in html:
            return html[:start] + first[-1] + html[start:]
        first.append(re.split(r'(?!^)(?=<div class="post")', html[start:end])[0])
        return html

    restyle(world, repeat)
    world.post("Pipeau", "Bonjour.")
    world.tick()
    for _ in range(4):
        world.post("Pipeau", "Belle journée.")
    world.post("Aliénor", SIGN_UP)
    world.wait(minutes=20)
    world.settle()
    assert players(world) == [world.ids["Aliénor"]]


def test_a_merged_reply_is_a_new_message_and_the_next_is_seen_at_once(world):
    rule = "\n\n[size=85][color=green]Ajouté après 2 minutes 3 secondes :[/color][/size]\n"
    world.open()
    world.post("Aliénor", "Bonjour.")
    world.tick()
    for added, pause in (("Quel temps !", 16), (SIGN_UP, 1)):
        post = next(p for p in world.board.posts(world.topic) if p.author == world.ids["Aliénor"])
        post.text += rule + added
        world.wait(minutes=pause)
        world.tick()
    assert players(world) == [world.ids["Aliénor"]]
    with world.db.reading() as tx:
        parts = tx.execute(select(MessageRow.part, MessageRow.revision).order_by(MessageRow.id))
        assert parts.all() == [(0, 0), (1, 0), (2, 0)]


def test_a_theme_is_learnt_and_learnt_again(world):
    def unnamed(name):
        return lambda html, _: html.replace('"content"', f'"{name}"').replace('"postbody"', '"col"')

    restyle(world, unnamed("lice"))
    found = doctor(world, post=True)
    assert (found["test_topic"].status, found["test_reply"].status) == (Status.OK, Status.OK)
    world.open()
    world.post("Aliénor", SIGN_UP)
    world.tick()
    restyle(world, unnamed("enclos"))
    world.post("Gauvain", SIGN_UP)
    world.tick()
    assert players(world) == [world.ids["Aliénor"], world.ids["Gauvain"]]


def test_a_report_has_the_pages_outlines_and_no_secret(world):
    world.board.open_topic(world.section, world.ids["Prévôt"], "Bienvenue", "Confidence")
    report = Report()
    doctor(world, report=report)
    text = report.text()
    assert "=== GET /viewtopic.php?t=" in text
    assert 'class="content"' in text
    with world.db.reading() as tx:
        session = tx.get_one(ForumRow, "comte").session
    keys = [value for key, value in session.items() if key.startswith("cookie") and len(value) > 8]
    assert keys
    assert not [word for word in (PASSWORD, "Confidence", *keys) if word in text]


def test_mybb_gets_its_prefix_and_waits_for_tomorrow(db):
    world = World(db, engine="mybb")
    world.site.extras.prefixes = ("Aucun", "Annonce", "Jeux")
    world.open()
    for name in ("Aliénor", "Gauvain"):
        world.post(name, SIGN_UP)
    world.site.extras.posts_are_spent = True
    world.tick()
    world.say("clore")
    world.wait(minutes=61)
    world.tick(200)
    assert world.told("Prévôt", "patiente")
    assert not world.said("passe 1 :")
    world.site.extras.posts_are_spent = False
    world.wait(minutes=31)
    world.settle()
    world.wait(minutes=61)
    world.settle()
    assert world.said("inscriptions sont closes")
    assert troubles(world) == []
