"""An organiser makes a game in the console, keeps it, and opens it by each way there is."""

from io import BytesIO

import pytest

from service.cli.opening import open_it
from service.console.app import serve
from service.rules.catalog import GAMES, MODELS
from service.serving import LOOPBACK, listen
from service.worker.admin import game_files, library
from service.worker.admin.actions import login_link
from service.worker.admin.opening import Request
from tests.console.test_browser import PHONE, browser, fits  # noqa: F401
from tests.console.visit import Visit
from tests.worker.world import CONFIG

TOMBOLA = {"titre": "La tombola d’été", "lots": "Une oie, et sa cage\nUn [b]pot[/b] de miel"}


@pytest.fixture
def bailli(world):
    return Visit(world, "Bailli")


def kept(world):
    with world.db.reading() as tx:
        return library.kept(tx, "comte")


def make(bailli, model="loterie", fields=TOMBOLA):
    return bailli.get(f"/atelier/{model}").submit(fields, enregistrer="1")


def upload(bailli, content):
    return bailli.get("/jeux").submit(fichier=(BytesIO(content), "jeu.toml"))


def test_only_an_organiser_makes_games(world):
    world.open()
    assert Visit(world, "Prévôt").get("/jeux").status == 403


@pytest.mark.parametrize("start", [*game_files.READY, *GAMES])
def test_a_form_sent_as_it_was_shown_changes_nothing(world, bailli, start):
    file = library.ready().get(start, game_files.GameFile(start))
    changes = {"titre": "Chez nous", **({"theme": "lune"} if start == "bal-simple" else {})}
    assert make(bailli, start, changes).status == 200
    written = kept(world)["chez-nous"].written()
    assert written | file.written() == written


@pytest.mark.parametrize("name", game_files.READY)
def test_a_game_comes_back_whole_from_its_download(world, bailli, name):
    make(bailli, name, {"titre": "Chez nous"})
    content, before = bailli.get("/jeux/chez-nous/fichier").response.data, kept(world)["chez-nous"]
    upload(bailli, b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n")).submit(
        titre="Chez eux", enregistrer="1"
    )
    assert kept(world)["chez-eux"].options == before.options


def test_an_upload_names_no_file_of_the_server(world, bailli):
    (world.folder / "q.csv").write_text("Le mot de passe ?;sésame", encoding="utf-8")
    text = f'modele = "quiz"\ntitre = "Q"\nquestions = "{world.folder / "q.csv"}"'
    page = upload(bailli, text.encode())
    assert page.status == 422
    assert "sésame" not in page.text


def test_mistakes_come_together_and_what_was_typed_stays(bailli):
    typed = {"titre": "Tir", "manches": "trois", "choix.0.nom": "posé", "choix.0.jet": "1d6 + ruse"}
    page = bailli.get("/atelier/epreuve").submit(typed)
    assert [one.split()[0] for one in page.texts("[role=alert] li")] == ["manches", "choix"]
    assert page.fields().items() >= typed.items()


@pytest.mark.parametrize("title", ["La joute", "!!!", TOMBOLA["titre"].upper()])
def test_a_name_that_is_taken_is_refused(world, bailli, title):
    make(bailli)
    assert make(bailli, fields={"titre": title, "lots": "Rien"}).status == 422
    assert list(kept(world)) == ["tombola-ete"]


def test_a_stale_page_overwrites_nothing_unawares(world, bailli):
    make(bailli)
    first, second = bailli.get("/jeux/tombola-ete"), bailli.get("/jeux/tombola-ete")
    first.submit(lots="Un âne", enregistrer="1")
    assert second.submit(lots="Un bœuf", enregistrer="1").status == 409
    assert kept(world)["tombola-ete"].options["lots"] == ["Un âne"]


def test_a_removal_is_taken_back(world, bailli):
    make(bailli)
    page = bailli.get("/jeux/tombola-ete").submit(form="form[action$=retrait]")
    assert not kept(world)
    page.submit(form="form[action$=retrait]")
    assert kept(world)


def test_it_opens_by_pm_and_keeps_the_file_of_its_opening(world, bailli):
    make(bailli)
    for text in ("Ouvrir la tombola d'ete", "section : 1\narbitre : Prévôt", "publier"):
        world.pm("Bailli", text)
        world.wait(minutes=5)
        world.settle()
    bailli.get("/jeux/tombola-ete").submit(lots="Un âne", enregistrer="1")
    world.ref, world.topic = (world.status()["games"][0][key] for key in ("ref", "topic"))
    world.post("Aliénor", "Je m’inscris")
    world.wait_for_deadline()
    world.settle()
    assert world.game()["players"]["Aliénor"]["lot"] == "Une oie, et sa cage"


def test_it_opens_by_the_command_line_and_in_a_fete(world, bailli):
    make(bailli, "joute", {"titre": "Joute de Brie", "zones.tête": "3", "zones.+": "écu = 0"})
    open_it(world.herald, "comte", Request("joute de brie", ["Prévôt"], 1), dry_run=False)
    bailli.get("/ouvrir/fete").submit({"jeu-0": "joute-brie", "section": "1"}, publier="1")
    for _ in range(2):
        world.settle()
    joutes = [game["topic"] for game in world.status()["games"] if game["game"] == "joute"]
    assert ["tête 3, écu 0" in world.posts(topic)[0] for topic in joutes] == [True, True]


@pytest.mark.long
@pytest.mark.parametrize("start", [*game_files.READY, "bal", "loup-garou", "echecs"])
def test_a_rehearsal_shows_the_posts_and_saves_nothing(world, bailli, start, monkeypatch):
    monkeypatch.setattr("service.practice.trial._SECONDS", 0)
    page = bailli.get(f"/atelier/{start}").submit(titre="Chez nous")
    assert len(page.texts(".specimen")) > 2
    assert not kept(world)


@pytest.mark.parametrize("model", MODELS)
def test_an_empty_form_says_what_it_lacks(bailli, model):
    assert "titre" in bailli.get(f"/atelier/{model}").submit().texts("[role=alert]")[0]


@pytest.mark.long
def test_an_archery_contest_is_made_rehearsed_and_opened_on_a_phone(browser, world):  # noqa: F811
    listener = listen(LOOPBACK, 0)
    address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
    (world.folder / "heraut.toml").write_text(f'{CONFIG}\n[console]\nurl = "{address}"', "utf-8")
    typed = {
        "titre": "Le papegai",
        "caracteristiques": "adresse",
        "manches": "3",
        "choix.0.nom": "posé",
        "choix.0.jet": "1d6 + 4",
        "choix.1.nom": "hardi",
        "choix.1.jet": "1d6 + adresse / 100",
        "resultat.0.seuil": "6",
        "resultat.0.points": "5",
        "resultat.0.recit": "{joueur} abat le papegai !",
    }
    with serve(world.herald, listener), browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(login_link(world.herald, "comte", "Bailli"))

        def tap(words):
            with page.expect_navigation():
                page.locator("a:visible, button:visible").filter(has_text=words).last.click()
            assert fits(page), words

        for words in ("Entrer", "Ouvrir", "Créer ou retoucher", "Un tir à l’arc"):
            tap(words)
        for name, value in typed.items():
            page.fill(f'[name="{name}"]', value)
        tap("Répéter")
        assert "abat le papegai" in page.inner_text("main")
        chart = page.locator(".chart", has_text="Choix")
        assert chart.locator("span").all_inner_texts() == ["posé", "hardi"]
        tap("Enregistrer et ouvrir")
        page.fill("[name=section]", "1")
        for words in ("Voir l’aperçu", "Publier"):
            tap(words)
    world.settle()
    (game,) = world.status()["games"]
    assert "hardi" in world.posts(game["topic"])[0]
