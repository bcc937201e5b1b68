"""In Chromium, a scenario carried by hand ends as it does on a forum and in `heraut play`."""

from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from service.console.app import serve
from service.practice.rehearsal import report
from service.practice.scenario import read_scenario
from service.serving import LOOPBACK, listen
from service.store.database import Database
from service.worker.admin.actions import login_link
from tests.console.test_browser import DESK, PHONE, browser, fits  # noqa: F401
from tests.relay.hand import Relay
from tests.worker.world import SIGN_UP, World

pytestmark = pytest.mark.long

SCENARIO = Path(__file__).parents[1] / "scenarios/joute/a-small-tournament.toml"
# Under this seed, the draw and the dice are those that the scenario writes down.
SEED = "lice 436"


@contextmanager
def at_the_relay(chromium, db, game, options, **device):
    listener = listen(LOOPBACK, 0)
    relay = Relay(db, f'[console]\nurl = "http://{LOOPBACK}:{listener.getsockname()[1]}/"')
    relay.seed = SEED
    relay.open(game, **options)
    with serve(relay.herald, listener), chromium.new_context(**device) as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Security" in said.text and faults.append(said.text))
        page.goto(login_link(relay.herald, "comte", "Prévôt"))
        click(page, "main button")
        page.goto(f"{page.url}parties/{relay.ref}/relais")
        yield relay, page
        assert (faults, relay.wire.requests) == ([], [])


def click(page, selector):
    with page.expect_navigation():
        page.locator(selector).first.dispatch_event("click")


def paste(page, author, text, place):
    page.fill("[name=auteur]", author)
    page.select_option("#coller [name=lieu]", place)
    page.fill("[name=texte]", text)
    click(page, "#coller button")


def carry(page):
    """The texts of the posts, as each is ticked. Acknowledgements are left to be overtaken."""
    letters, texts = page.locator(".letter:not(#tableau, .private) textarea"), []
    while letters.count():
        texts.append(letters.first.input_value())
        click(page, ".letter .plain")
    return texts


def on_a_forum(scenario, db):
    world = World(db)
    world.seed = SEED
    for name in {step.by for step in scenario.step if step.by}:
        world.ids[name] = world.board.add_member(name)
    world.open(scenario.game, grace="0s", **scenario.options)
    for step in scenario.step:
        if step.deadline:
            world.wait_for_deadline()
        else:
            (world.pm if step.post is None else world.post)(step.by, step.pm or step.post)
        world.settle()
    return world.game()


def test_a_scenario_by_hand_gives_the_results_of_a_forum(browser, db, tmp_path):  # noqa: F811
    scenario = read_scenario(SCENARIO)
    played, options = report(scenario), {"grace": "0s", **scenario.options}
    clipboard = {"permissions": ["clipboard-read", "clipboard-write"]}
    with at_the_relay(browser, db, scenario.game, options, **DESK, **clipboard) as (relay, page):
        page.locator(".letter [data-copy]").nth(1).click()
        expect(page.locator(".copied")).to_have_text("Copié")
        assert page.evaluate("navigator.clipboard.readText()") == carry(page)[0]
        for step, expected in zip(scenario.step, played["steps"], strict=True):
            relay.wait(minutes=1)
            if step.deadline:
                relay.wait_for_deadline()
                page.reload()
            else:
                paste(page, step.by, step.pm or step.post, "prive" if step.pm else "sujet")
                fate = "sera refusé" if expected["outcome"] == "refused" else "sera accepté"
                expect(page.locator("#attente .tag")).to_have_text(fate)
            click(page, "#confirmer .primary")
            letters = carry(page)
            assert relay.players() == expected["players"]
        assert SEED in letters[0]
    by_hand = relay.game()
    assert (by_hand["finished"], by_hand["winners"]) == (True, played["winners"])
    with closing(Database(tmp_path / "heraut.db")) as other:
        assert on_a_forum(scenario, other) == by_hand | {"by_hand": False, "topic": 1}


def test_a_phone_with_no_script_pastes_and_selects(browser, db):  # noqa: F811
    device = {**PHONE, "java_script_enabled": False}
    with at_the_relay(browser, db, "joute", {}, **device) as (relay, page):
        expect(page.locator("[data-copy]:visible")).to_have_count(0)
        expect(page.locator(".letter textarea").first).to_be_visible()
        carry(page)
        paste(page, "Aliénor", SIGN_UP, "sujet")
        assert fits(page)
        click(page, "#confirmer .primary")
        assert (list(relay.players()), fits(page)) == (["Aliénor"], True)


class Hands:
    """Counts each click and each field that is filled."""

    def __init__(self, page):
        self.page, self.count = page, 0

    def fill(self, field, text):
        self.count += 1
        self.page.fill(f"[name={field}]:visible", text)

    def press(self, label):
        self.count += 1
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=label, exact=True).click()

    def carry(self, **addresses):
        for button in self.page.locator(".letter [data-copy]").all():
            self.count += 1
            button.click()
        for name, address in addresses.items():
            self.fill(f"adresse-{name}", address)
        self.press("Tout est porté")
        expect(self.page.locator(".letter")).to_have_count(0)


def test_a_whole_joute_takes_35_actions_at_most(browser, db):  # noqa: F811
    """Three knights, a refusal and three passes, with the default options."""
    scenario = read_scenario(SCENARIO)
    steps = [step for step in scenario.step if not step.deadline]
    evenings = [steps[:3], steps[3:4], steps[4:7], steps[7:10], steps[10:]]
    with at_the_relay(browser, db, scenario.game, scenario.options, **DESK) as (relay, page):
        hands = Hands(page)
        hands.carry(sujet="7", tableau="41")
        for rank, evening in enumerate(evenings):
            relay.wait(days=1)
            headed = (f"== {s.by}{', mp' * bool(s.pm)}\n{s.pm or s.post}" for s in evening)
            hands.fill("texte", "\n".join(headed))
            hands.press("Reporter, et clore l’attente" if rank else "Reporter : je suis à jour")
            hands.carry()
    print(f"{hands.count} actions")
    assert (relay.game()["winners"], hands.count <= 35) == (report(scenario)["winners"], True)
