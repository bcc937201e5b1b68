"""The soldats in the console."""

from tests.console.visit import Visit
from tests.wording import words_of

PLAYERS = ("Aliénor", "Gauvain", "Mahaut")


def test_the_arbiter_runs_a_battle_from_the_forms(world):
    world.open("soldats", largeur=4, hauteur=3, joueurs_max=3)
    for name in PLAYERS:
        world.post(name, "Je m'inscris")
    world.settle()
    visit = Visit(world, "Prévôt")

    def give(label, *values):
        page = visit.get("/parties/soldats-1").command(label, *values)
        world.settle()
        return page

    def cells(name):
        return world.game()["players"][name]["cases"]

    assert "Réanimer" not in give("Admettre une réponse", "Aliénor").commands
    give("Saisir un coup", "Aliénor", "1 à 4")
    give("Saisir un coup", "Gauvain", "5 à 8")
    give("Admettre une réponse", "Aliénor")
    give("Clore l’attente")
    give("Saisir un coup", "Aliénor", "1 en 5")
    assert words_of("soldats/refusals#cell_is_taken") in give("Réanimer", "Gauvain", "2").text
    give("Réanimer", "Gauvain", "1")
    assert cells("Gauvain") == [1, 6, 7, 8]
    assert give("Déclencher une tuerie", "beaucoup").status == 422
    give("Déclencher une tuerie", "2")
    assert sum(len(cells(name)) for name in PLAYERS) == 10
    give("Rejouer", "")
    give("Faire élire un capitaine")
    give("Nommer un capitaine", "Mahaut")
    assert world.said("Mahaut devient capitaine") == 1
    give("Exclure", "Mahaut")
    give("Remplacer", "Mahaut", "Thibaut")
    assert world.game()["players"]["Thibaut"] == {"cases": [9, 10, 11, 12], "en_lice": True}
