"""In Chromium, from no configuration to an open game."""

import pytest
from werkzeug import Response

from service.serving import LOOPBACK, listen, serving
from tests.console.test_browser import DESK, PHONE, browser, fits  # noqa: F401
from tests.worker.test_processes import until
from tests.worker.world import PASSWORD

pytestmark = pytest.mark.long


class Owner:
    """Counts his fields and clicks."""

    def __init__(self, context, link):
        self.page, self.acts = context.new_page(), 0
        self.page.set_default_timeout(90_000)
        self.page.goto(link)

    def fill(self, label, value):
        self.acts += 1
        self.page.get_by_label(label).fill(value)

    def choose(self, label, option):
        self.acts += 1
        self.page.get_by_label(label).select_option(label=option)

    def click(self, words):
        self.acts += 1
        with self.page.expect_navigation():
            self.page.locator("main a, main button").filter(has_text=words).first.click()
        assert fits(self.page), words

    def holds(self, label):
        return self.page.get_by_label(label).input_value()

    @property
    def cause(self):
        return self.page.get_by_role("alert").inner_text()


def test_ten_fields_and_clicks_are_enough(browser, laptop, board):  # noqa: F811
    with browser.new_context(**DESK) as context:
        owner = Owner(context, laptop.start()[1])
        owner.fill("Un lien du forum", f"{board.url}memberlist.php")
        owner.fill("Nom du héraut", "Héraut")
        owner.fill("Son mot de passe", PASSWORD)
        owner.click("Continuer")
        offered = owner.page.eval_on_selector_all("datalist option", "all => all.map(o => o.value)")
        assert offered == ["Aliénor", "Gauvain", "Prévôt"]
        owner.choose("La section des jeux", "La lice")
        owner.fill("Votre nom", "Prévôt")
        owner.click("Enregistrer")
        assert owner.page.inner_text("h1") == "Le héraut est prêt"
        owner.click("Joute")
        owner.click("Publier")
        assert owner.acts <= 10
        assert "n’avancent que" in owner.page.inner_text(".awake")
    until(lambda: any((t.title, t.section) == ("Joute", 2) for t in board.topics.values()))


def test_each_mishap_gets_its_cause_and_keeps_what_was_typed(browser, laptop, board):  # noqa: F811
    def site(environ, start_response):
        is_walled = environ["PATH_INFO"].startswith("/mur")
        page = Response("<h1>Bonjour</h1>", 403 if is_walled else 200, mimetype="text/html")
        return page(environ, start_response)

    listener = listen(LOOPBACK, 0)
    other = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
    with serving(site, listener), browser.new_context(**PHONE) as context:
        owner = Owner(context, laptop.start()[1])
        owner.fill("Nom du héraut", "Héraut")
        owner.fill("Son mot de passe", "erreur")
        for link, cause in (
            ("pas un lien", "pas une adresse"),
            (other, "Vérifiez le lien"),
            (f"{other}mur/", "robots"),
            (f"{board.url}viewtopic.php?t=1", "mot de passe"),
        ):
            owner.fill("Un lien du forum", link)
            owner.click("Continuer")
            assert cause in owner.cause
            assert (owner.holds("Un lien"), owner.holds("Nom du héraut")) == (link, "Héraut")
            assert "erreur" not in owner.page.content()
        owner.fill("Son mot de passe", PASSWORD)
        owner.click("Continuer")
        assert owner.holds("La section des jeux") == "2"
        owner.choose("La section des jeux", "Les annonces")
        for name, cause in (("Personne", "Aucun membre"), ("Prévôt", "ouvrir des sujets")):
            owner.fill("Votre nom", name)
            owner.click("Enregistrer")
            assert cause in owner.cause
            assert (owner.holds("La section des jeux"), owner.holds("Votre nom")) == ("1", name)
        assert not list(laptop.home.rglob("heraut.toml"))
