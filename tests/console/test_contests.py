"""The foire and the bal simplifié in the console."""

import re

import pytest

from tests.console.visit import PICTURE, Visit, open_fair
from tests.worker.world import HOLD, STRIKE

FIVE = ("expérience 4", "rêve 3", "confiance 2", "attestation 1", "éloquence 5")


def stand_of(visit, name):
    return visit.get("/").follow(name)


def sources(page):
    return [image["src"] for image in page.soup.select(".pictures img")]


def test_linked_images_load_with_no_referrer_and_attachments_through_the_herald(world):
    visit = Visit(open_fair(world), "Prévôt")
    linked, attached = stand_of(visit, "Gauvain"), stand_of(visit, "Aliénor")
    assert sources(linked) == ["https://images.test/forge.jpg"]
    assert linked.soup.select_one(".pictures img")["referrerpolicy"] == "no-referrer"
    assert "img-src 'self' https:" in linked.response.headers["Content-Security-Policy"]
    assert attached.texts("figcaption") == ["Échoppe", "Détail 1", "Détail 2"]
    assert "img-src 'self';" in attached.response.headers["Content-Security-Policy"]
    before = len(world.wire.requests)
    image = visit.client.get(sources(attached)[0], base_url=visit.address)
    assert (image.mimetype, image.data) == ("image/png", PICTURE)
    assert world.wire.requests[before:] == []


def test_no_other_file_of_the_forum_can_be_had(world):
    private = world.board.add_section("Le conseil")
    topic = world.board.open_topic(private, world.ids["Bailli"], "Plans", "Voici").topic
    world.board.reply(topic, world.ids["Bailli"], "Secret", attachments=[("plan.png", PICTURE)])
    visit = Visit(open_fair(world), "Prévôt")
    typed = "Mon stand\nDes cartes pour tous les voyageurs. [attachment=1]plan.png[/attachment]"
    visit.get("/parties/foire-1").command("Inscrire un membre", "Pipeau", typed)
    page = stand_of(visit, "Pipeau")
    assert (sources(page), "ne se voit que sur le forum" in page.text) == ([], True)
    assert visit.get("/parties/foire-1/images/1").status == 404


@pytest.mark.parametrize("status", [404, 500])
def test_a_file_that_fails_is_no_trouble_for_the_forum(world, status):
    world.break_page("download/file.php", status)
    visit = Visit(open_fair(world), "Prévôt")
    source = sources(stand_of(visit, "Aliénor"))[0]
    assert [visit.get(source).status for _ in range(4)] == [502] * 4
    assert (world.tick(), world.status()["troubles"]) == ([], [])


def test_a_fair_is_marked_with_the_artisans_past_wins_in_view(duel):
    duel.pm("Aliénor", STRIKE)
    duel.pm("Gauvain", HOLD)
    duel.settle()
    visit = Visit(open_fair(duel), "Prévôt")
    page = stand_of(visit, "Aliénor")
    assert "Champion, à « Joute »" in page.text
    incomplete = page.tick("ensemble 4")
    assert (incomplete.status, incomplete.ticked) == (422, ["ensemble 4"])
    page = page.tick("ensemble 4", "détail 3", "chef-d’œuvre 8", *FIVE)
    assert "Champion, à" not in page.text
    assert not page.soup.select("[value='détail 3']")
    assert "30" in page.tick("ensemble 5", *FIVE, apercu="1").texts(".score")[0]
    page.tick("ensemble 5", *FIVE)
    duel.settle()
    assert {name: p["total"] for name, p in duel.game()["players"].items()} == {
        "Aliénor": 30,
        "Gauvain": 20,
    }


def test_the_bal_simplifie_shows_theme_question_and_the_closest_text(world):
    world.open("bal-simple", theme="cheval")
    for knight, lady in (("Gauvain", "Aliénor"), ("Thibaut", "Mahaut")):
        world.post(knight, f"Je m'inscris comme cavalier (Charisme 6) et j'invite {lady}")
        world.post(lady, f"Je m'inscris comme dame (Charisme 6) et je me présente à {knight}")
    world.settle()
    world.say("clore")
    world.settle()
    tirade = "Mes chevaux piaffent dans la cour, madame : viendrez-vous galoper sous la lune ?"
    world.post("Gauvain", tirade)
    world.post("Thibaut", tirade.replace("Mes chevaux", "Mes ânes").replace(" ?", "."))
    world.settle()
    visit = Visit(world, "Prévôt")
    original, copy = stand_of(visit, "Gauvain"), stand_of(visit, "Thibaut")
    assert (original.texts(".remarks .warning"), original.ticked) == ([], [])
    assert "chevaux" in original.texts("mark")
    assert copy.ticked == ["imitation"]
    assert re.search("thème.*question", " ".join(copy.texts(".remarks .warning")), re.IGNORECASE)
    assert "Mes chevaux" in copy.texts(".beside")[0]
