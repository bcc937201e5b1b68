"""An exchange of vannes: two texts, and one choice between them."""

import pytest

from tests.console.visit import Visit
from tests.worker.world import SIGN_UP

VANNES = (
    ("Gauvain", "Votre garde a plus de trous qu’une écumoire. (garde tierce, vanne)"),
    ("Aliénor", "C’est pour mieux vous voir venir, <b>de si loin</b>. (garde prime, vanne)"),
    ("Gauvain", "Vous avez le poignet d’une lavandière. (vanne)"),
    ("Aliénor", "Aussi vais-je vous battre comme un drap. (vanne)"),
)


def banter(world):
    world.open("escrime")
    for name in ("Aliénor", "Gauvain"):
        world.post(name, SIGN_UP)
    world.pm("Prévôt", "clore", world.ref)
    world.settle()
    posts = [world.post(*vanne) for vanne in VANNES]
    world.settle()
    return posts


@pytest.fixture
def posts(world):
    return banter(world)


def test_both_texts_are_shown_with_nothing_ticked_and_no_preview(world, posts):
    visit = Visit(world, "Prévôt")
    page = visit.get("/").follow("Commencer")
    assert page.texts("h1") == ["Gauvain contre Aliénor vanne 1"]
    assert page.texts(".rivals section") == [
        "Gauvain Voir sur le forum Votre garde a plus de trous qu’une écumoire.",
        "Aliénor Voir sur le forum C’est pour mieux vous voir venir, <b>de si loin</b>.",
    ]
    links = [link["href"].partition("#p")[2] for link in page.soup.select(".rivals a")]
    assert links == [str(post) for post in posts[:2]]
    keys = {box["data-stroke"]: box["value"] for box in page.soup.select("[data-stroke]")}
    assert (keys, page.ticked) == ({"1": "Gauvain", "2": "Aliénor", "e": "égalité"}, [])
    assert "Aperçu" not in page.text + visit.get(f"/parties/{world.ref}").text
    blank = page.submit()
    assert (blank.status, "Gauvain, Aliénor ou égalité" in blank.text) == (422, True)


def test_a_verdict_can_be_changed_until_the_duel_is_published(world, posts):
    second = Visit(world, "Prévôt").get("/").follow("Commencer").tick("Gauvain")
    assert "publier" not in second.texts("#approve")[0]
    first = second.follow("Modifier")
    assert first.ticked == ["Gauvain"]
    assert "remplace votre précédent (Gauvain)" in first.tick("Aliénor").text
    world.post("Gauvain", "(j'attaque)")
    world.settle()
    assert not world.said("Échange 1")
    last = second.visit.get(second.path)
    assert last.texts("#approve") == ["Valider et publier Entrée"]
    assert "le décompte est fait" in last.tick("égalité").text
    world.settle()
    assert (world.said("Échange 1 : Aliénor"), world.said("Échange 2 : égalité")) == (1, 1)
    assert first.tick("Gauvain").status == 410


@pytest.mark.parametrize("name", ["Nul", "égalité", "-rien-"])
def test_a_fencer_named_like_a_tie_wins_his_vanne(world, posts, name):
    world.board.rename(world.ids["Gauvain"], name)
    world.pm("Gauvain", "aide")
    world.settle()
    page = Visit(world, "Prévôt").get("/").follow("Commencer")
    assert len({box["value"] for box in page.soup.select("[data-stroke]")}) == 3
    page.tick(name)
    assert page.visit.get(page.path).ticked == [name]
