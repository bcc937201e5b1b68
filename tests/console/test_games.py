"""A game's page and its commands, opening a game, and the health page."""

import re
from pathlib import Path

import pytest

from parsers.moves.commands import COMMON_VERBS
from service.rules.catalog import GAMES, game_type
from tests.console.visit import RPS, Visit, dance, open_floor
from tests.worker.world import HOLD, SIGN_UP, STRIKE

pytestmark = pytest.mark.long


@pytest.fixture
def duel(world):
    world.duel()
    return world


def game_page(world, name="Prévôt"):
    return Visit(world, name).get(f"/parties/{world.ref}")


def reloaded(page, world):
    world.settle()
    return page.visit.get(f"/parties/{world.ref}")


def test_the_page_tells_how_a_game_stands(duel):
    duel.pm("Aliénor", STRIKE)
    duel.settle()
    page = game_page(duel)
    assert page.texts("thead th") == ["Nom", "Force", "Charisme", "Intelligence"]
    assert page.texts("tbody tr")[0] == "Aliénor 5 9 4"
    assert re.search(r"Jusqu’au jeudi 4 mars à 21 h \d+\. On attend Gauvain\.", page.text)


def test_the_journal_has_what_was_read_understood_rolled_and_sent(duel):
    duel.pm("Aliénor", STRIKE)
    duel.pm("Gauvain", "Attaque +9, Défense +9, je vise le cou, je protège le cou")
    duel.pm("Gauvain", HOLD)
    duel.settle()
    page = game_page(duel).follow("Tout lire")
    lines = page.texts(".journal > li")[::-1]
    expected = [
        "Héraut ouvre le tableau",
        "Aliénor dans le sujet accepté .* Je m'inscris .* défend son propre honneur",
        "Fin de l’attente Inscriptions .* sur 2 dé n° 1",
        "Aliénor par message privé accepté .* Attaque 9 .* vous visez la tête",
        "Gauvain par message privé refusé .* Attaque \\+9.* Je ne puis retenir",
        "Fin de l’attente",
        "Héraut poste dans le sujet",
    ]
    remaining = iter(lines)
    for pattern in expected:
        assert any(re.match(pattern, line) for line in remaining), pattern
    assert "Champion : Aliénor" in game_page(duel).text


def test_a_long_journal_is_paged_and_loses_nothing(duel):
    for number in range(45):
        duel.post("Pipeau", f"Cri numéro {number}")
    duel.settle()
    latest = game_page(duel).follow("Tout lire")
    cries = re.findall(r"Cri numéro (\d+)", latest.text + latest.follow("Plus ancien").text)
    assert list(map(int, cries)) == list(range(44, -1, -1))


def test_the_clock_and_the_players_from_the_page(duel):
    deadline = duel.row().ends_at
    page = game_page(duel).command("Prolonger", "24h")
    assert "C’est fait : « prolonger 24h »" in page.text
    assert (duel.row().ends_at - deadline).days == 1
    page = page.command("Mettre en pause")
    assert "L’horloge est arrêtée" in page.text
    page = page.command("Reprendre").command("Remplacer", "Gauvain", "Thibaut")
    page = page.command("Saisir un coup", "Thibaut", HOLD).command("Clore l’attente")
    assert "prend fin au prochain passage" in page.text
    page = reloaded(page, duel).command("Rejouer", "Aliénor")
    page = reloaded(page, duel).command("Exclure", "Thibaut")
    duel.settle()
    assert duel.game()["winners"]["champion"] == ["Aliénor"]
    for words in ("accorde 1 jour", "arrête l’horloge", "Thibaut prend la place", "effacés"):
        assert duel.said(words) == 1, words


def test_the_bals_own_commands_from_the_page(world):
    world.open("bal")
    page = game_page(world)
    for name, role in (
        ("Aliénor", "danseuse"),
        ("Mahaut", "danseuse"),
        ("Gauvain", "danseur"),
        ("Thibaut", "danseur"),
    ):
        page = page.command("Inscrire un membre", name, f"comme {role} (Charisme 5)")
    page = page.command("Fixer les thèmes", "rose", "orage").command("Ajouter une Passe")
    page = page.command("Former un couple", "Mahaut", "Thibaut").command("Clore l’attente")
    page = reloaded(page, world).command("Clore l’attente")
    page = reloaded(page, world).command("Encourager", "Mahaut", "Quelle grâce")
    page = page.command("Rappeler à l’ordre", "Gauvain").command("Lancer un défi", "rime")
    assert "Encourager" not in page.commands
    page = page.command("Lancer un défi en mots libres", "Sans dire « je »")
    page = page.command("Corriger un score", "Aliénor", "2", "défi relevé")
    dance(world)
    world.say("\n".join(f"note {name} : ok" for name in RPS))
    page = reloaded(page, world).command("Rejouer").command("Refaire le décompte")
    assert page.texts(".error") == []
    world.settle()
    for words in (
        "Quelle grâce",
        "rappel à l’ordre −2",
        "rime (défi) +2",
        "Sans dire",
        "+2 pour Aliénor",
    ):
        assert world.said(words), words
    assert world.game()["players"]["Mahaut"]["partenaire"] == "Thibaut"


def test_every_command_has_a_form():
    rules = Path(__file__).parents[2] / "service" / "rules"
    sources = " ".join(file.read_text(encoding="utf-8") for file in rules.rglob("*.py"))
    verbs = {v.name for game in GAMES for v in (*COMMON_VERBS, *game_type(game).verbs)}
    with_a_page_of_their_own = {"note", "vanne", "file", "aperçu"}
    assert verbs - set(re.findall(r'Control\(\s*"([^"]+)"', sources)) == with_a_page_of_their_own


def test_stopping_takes_a_confirmation(duel):
    page = game_page(duel)
    assert "Confirmer l’arrêt" not in page.commands
    page = page.command("Arrêter la partie")
    assert not duel.game()["finished"]
    assert "sans vainqueur" in page.command("Confirmer l’arrêt").texts("h2")[0]


def test_a_remedy_is_offered_only_while_it_would_help(duel):
    assert "Renvoyer" not in game_page(duel).commands
    duel.board.members[duel.ids["Aliénor"]].accepts_pms = False
    duel.pm("Aliénor", STRIKE)
    duel.tick()
    page = game_page(duel)
    assert page.texts(".notice.error")
    duel.board.members[duel.ids["Aliénor"]].accepts_pms = True
    page.command("Renvoyer")
    duel.settle()
    assert duel.told("Aliénor", "la tête") == 1


def test_only_an_organiser_names_arbiters(duel):
    assert "Nommer un arbitre" not in game_page(duel).commands
    duel.say("arbitre : Bailli")
    page = game_page(duel, "Bailli").command("Nommer un arbitre", "Pipeau à la place de Bailli")
    assert (page.path, [a.name for a in duel.row().opened.arbiters]) == (
        "/parties",
        ["Prévôt", "Pipeau"],
    )


def test_a_stale_page_does_not_close_the_next_wait_nor_extend_twice(world):
    world.open()
    page = game_page(world)
    deadline = world.row().ends_at
    answers = [page.command("Prolonger", delay) for delay in ("24h", "24h", "48h")]
    assert [
        (one.status, "C’est fait" in one.texts("[role=status], [role=alert]")[0]) for one in answers
    ] == [
        (200, True),
        (200, True),
        (409, False),
    ]
    assert answers[2].fields("#commandes details[open] form")["champ-0"] == "48h"
    assert (world.row().ends_at - deadline).days == 1
    page = game_page(world)
    for name in ("Aliénor", "Gauvain"):
        world.post(name, SIGN_UP)
    world.wait_for_deadline()
    world.settle()
    deadline = world.row().ends_at
    assert (page.command("Clore l’attente").status, world.row().ends_at) == (409, deadline)


@pytest.mark.parametrize(
    ("label", "values", "cause"),
    [
        ("Prolonger", ["bientôt"], "je n’ai rien fait"),
        ("Prolonger", [" "], "Il manque le champ « Durée »"),
        ("Prolonger", ["1" * 301], "dépasse 300 caractères"),
        ("Remplacer", ["Gauvain", "Personne"], "Personne"),
        ("Saisir un coup", ["Gauvain", "Je flâne"], "je n’ai rien fait"),
    ],
)
def test_a_refused_command_keeps_what_was_typed(duel, label, values, cause):
    page = game_page(duel).command(label, *values)
    assert (page.status, cause in page.texts(".error")[0]) == (422, True)
    assert page.fields("#commandes [open] form")[f"champ-{len(values) - 1}"] == values[-1]


def test_a_misread_message_is_entered_for_its_author_and_holds_no_second_command(world):
    world.open()
    world.post("Aliénor", "Qu’on me trouve un cheval")
    world.post("Gauvain", "Je m'inscris (Force 5)")
    world.post("Mahaut", SIGN_UP)
    world.settle()
    page = game_page(world)
    refused, ignored = page.texts("#ecartes li")
    assert re.match("Gauvain .* refusé .* Il me manque votre Charisme", refused)
    assert re.match("Aliénor .* ignoré", ignored)
    requests = len(world.wire.requests)
    typed = "Force 8, Charisme 6, Intelligence 5\nexclure Mahaut"
    page.submit({"champ-1": typed}, page.soup.select("#ecartes form")[1])
    assert list(world.game()["players"]) == ["Mahaut", "Aliénor"]
    assert len(world.wire.requests) == requests


def test_a_forum_that_is_down_costs_no_typing(duel):
    duel.break_page("memberlist")
    page = game_page(duel).command("Remplacer", "Gauvain", "Thibaut")
    assert (page.status, page.fields("#commandes [open] form")["champ-1"]) == (503, "Thibaut")


@pytest.mark.parametrize("game", GAMES)
def test_an_organiser_opens_any_game_once_after_a_preview(world, game):
    form = Visit(world, "Bailli").get("/ouvrir").follow(game_type(game).pitch[:20])
    options = {name.partition(".")[0] for name in form.fields()}  # a table has a field a row
    assert options >= game_type(game).options_type.model_fields.keys()
    required = {field["name"]: "lune" for field in form.soup.select("[required]")}
    preview = form.submit(required, titre="La Chandeleur", section="1", delai="12h")
    assert "Comment jouer" in preview.texts(".specimen")[0]
    assert world.status()["games"] == []
    pages = [preview.submit(publier="1") for _ in range(2)]
    assert [page.path for page in pages] == [f"/parties/{game}-1"] * 2
    world.ref = f"{game}-1"
    world.settle()
    assert "La Chandeleur" in world.posts(world.game()["topic"])[0]
    assert (world.row().opened.options["delai"], len(world.status()["games"])) == ("12h", 1)


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("delai", "demain", "n’est pas une durée"),
        ("section", "99", "section 99"),
        ("arbitre", "Personne", "Personne"),
        ("themes", "lune", "deux mots différents"),
    ],
)
def test_a_form_with_a_fault_comes_back_whole(world, field, value, cause):
    form = Visit(world, "Bailli").get("/ouvrir/bal")
    page = form.submit({"section": "1", field: value}, discours="Oyez !\nOyez !", publier="1")
    assert (page.status, cause in page.texts(".error")[0]) == (422, True)
    assert (page.fields()[field], page.fields()["discours"]) == (value, "Oyez !\nOyez !")
    assert world.status()["games"] == []


def test_a_game_opened_for_another_arbiter_stays_his(world):
    form = Visit(world, "Bailli").get("/ouvrir/joute")
    page = form.submit(section="1", arbitre="Prévôt", publier="1")
    assert "sous la référence joute-1" in page.text
    assert page.visit.get("/parties/joute-1").status == 404


def test_the_health_page_shows_the_last_read_the_outbox_and_trouble(world):
    visit = Visit(open_floor(world), "Prévôt")
    assert visit.get("/sante").texts("h2 .tag, dd") == ["tout va bien", "à l’instant", "0", "0"]
    world.say("pause")
    world.wait(minutes=20)
    assert "semble à l’arrêt" in visit.get("/sante").text
    world.break_page("forum.test", 502)
    world.tick()
    page = visit.get("/sante")
    assert page.texts("h2 .tag, dd") == ["en retard", "il y a 21 minutes", "1", "1"]
    assert re.search(r"Tout le forum, depuis le .*502.* Bal : 1 message à envoyer", page.text)


def test_a_fete_from_a_ready_programme_that_is_amended_in_the_form(world):
    form = Visit(world, "Bailli").get("/ouvrir").follow("Fête express")
    assert form.fields().items() >= {("jeu-1", "foire"), ("options-0", "theme = printemps")}
    third = {"section": "1", "jeu-2": "joute", "entracte-2": "1j", "arbitre-2": "Prévôt"}
    faulty = form.submit(third | {"options-2": "passes_max = 0"})
    assert (faulty.status, "jeu n° 3, passes_max" in faulty.texts(".error")[0]) == (422, True)
    preview = faulty.submit({"options-2": "passes_max = 2 ; categorie : petite"})
    assert re.search(r"Fin prévue\s?\w+ \d+ mars Au plus tard, à 16 joueurs", preview.text)
    assert world.status()["games"] == []
    pages = [preview.submit(publier="1") for _ in range(2)]
    assert [page.path for page in pages] == ["/parties/fete-1"] * 2
    assert "Joute — 1 jour après la fin" in pages[0].text
    for _ in range(2):
        world.settle()
    assert [game["ref"] for game in world.status()["games"]] == [
        "fete-1",
        "bal-simple-2",
        "foire-3",
    ]
    assert pages[0].visit.get("/parties/fete-1").commands == [
        "Mettre en pause",
        "Nommer un arbitre",
        "Arrêter la partie",
    ]


def test_ignorer_strikes_the_post_that_was_shown_or_none(world):
    open_floor(world)
    salut = world.post("Aliénor", "(salut)")
    world.settle()
    page = game_page(world)
    assert "Aliénor : (salut)" in page.texts("option"), page.texts("option")
    dance(world, {"Aliénor": RPS["Aliénor"]}, close=False)
    assert (page.command("Ignorer un message", salut).status, world.status()["queue"]) == (409, 1)


def test_a_wait_that_the_page_shows_takes_commands_before_it_is_announced(ball):
    ball.say("\n".join(f"note {name} : ok" for name in RPS))
    page = game_page(ball).command("Lancer un défi", "ironie").command("Prolonger", "1h")
    assert (page.status, page.texts(".error")) == (200, [])


def test_chatter_does_not_push_a_players_post_off_the_list(world):
    open_floor(world).post("Aliénor", "Trop bref.")
    for _ in range(31):
        world.post("Pipeau", "Bravo !")
    world.settle()
    assert "Trop bref." in game_page(world).texts("#ecartes li")[0]


def test_names_that_hold_a_comma_or_par(duel):
    for name in ("Pris par Surprise", "Jean, le Bon"):
        duel.board.add_member(name)
    page = game_page(duel).command("Remplacer", "Gauvain", "Pris par Surprise")
    page.command("Remplacer", "Pris par Surprise", "Pipeau")
    assert list(duel.game()["players"]) == ["Aliénor", "Pipeau"]
    form = Visit(duel, "Bailli").get("/ouvrir/joute")
    assert form.submit(arbitre="Jean, le Bon", publier="1").status == 200
    assert form.submit(arbitre="Jean, le Bon", publier="1", delai="1h").status == 409


def test_an_open_question_shows_on_the_page(duel):
    duel.post("Gauvain", "Gauvain ôta son heaume.\n— J'abandonne, ma dame.")
    duel.settle()
    assert "J’abandonne" in game_page(duel).texts("#questions")[0]


def test_a_way_back_is_previewed_before_it_is_taken(duel):
    duel.post("Gauvain", "J'abandonne")
    duel.settle()
    page = game_page(duel).command("Réintégrer", "Gauvain", confirms=False)
    assert "La partie, qui était finie, reprend." in page.text
    assert duel.game()["finished"]
    page.submit(confirme="oui")
    assert not duel.game()["finished"]
