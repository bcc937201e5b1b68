"""In Chromium, from the link in a PM to the result on the practice forum."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from service.console.app import serve
from service.practice.forum import app as forum_server
from service.serving import LOOPBACK, listen
from service.worker.admin.actions import login_link
from tests.console.visit import PICTURE, open_fair
from tests.worker.world import CONFIG

pytestmark = pytest.mark.long

QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
).split()
DESK = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("HERAUT_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@contextmanager
def logged_in(browser, world, *, prefix="", **device):
    """Prévôt asks for a link, reads his PM on the forum, and follows it."""
    listener = listen(LOOPBACK, 0)
    console = f"http://{LOOPBACK}:{listener.getsockname()[1]}/{prefix}"
    (world.folder / "heraut.toml").write_text(
        f'{CONFIG}\n[console]\nurl = "{console}"', encoding="utf-8"
    )
    world.board.members[world.ids["Prévôt"]].password = "oyez"
    world.pm("Prévôt", "console")
    world.settle()
    with (
        forum_server.serve(world.board) as forum,
        serve(world.herald, listener),
        browser.new_context(**device) as context,
    ):
        page, faults = context.new_page(), []
        page.set_default_timeout(15_000)
        page.forum, page.console = forum, console
        page.goto(f"{forum}ucp.php?mode=login")
        page.fill("[name=username]", "Prévôt")
        page.fill("[name=password]", "oyez")
        world.wait(seconds=2)  # the forum refuses a form that comes back at once
        page.press("[name=password]", "Enter")
        page.wait_for_selector("[name=password]", state="detached")
        page.goto(
            f"{forum}ucp.php?i=pm&mode=view&p={world.board.pms_to(world.ids['Prévôt'])[-1].id}"
        )
        page.get_by_role("link", name="Ouvrir la console").click()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Security" in said.text and faults.append(said.text))
        press(page, then="Bienvenue, Prévôt")
        press(page, "Enter", then="à noter")
        yield page
        assert faults == []


def press(page, *keys, then):
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("h1")).to_contain_text(then)
    page.wait_for_load_state()
    if page.locator("[autofocus]").count():
        expect(page.locator("[autofocus]")).to_be_focused()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def last_post(page, world):
    world.settle()
    page.goto(f"{page.forum}viewtopic.php?p={world.board.posts(world.topic)[-1].id}")
    return page.locator(".post .content").last


@pytest.mark.parametrize("device", [DESK, PHONE], ids=["desk", "phone"])
def test_a_whole_mouvement_by_keyboard(browser, ball, device):
    with logged_in(browser, ball, **device) as page:
        press(page, "Enter", then="Aliénor")
        expect(page.locator("#total")).to_have_text("4")
        expect(page.locator("#approve")).to_be_in_viewport(ratio=1)
        assert fits(page)
        press(page, "Enter", then="Gauvain")  # agreeing takes one key
        press(page, "c", "m", "m", "Shift+M", "f", "f", then="Gauvain")
        expect(page.locator("#total")).to_have_text("3")
        press(page, "Enter", then="Mahaut")
        press(page, "ArrowRight", then="Thibaut")
        press(page, "e", "p", "p", "Enter", then="Mahaut")
        expect(page.locator("#total")).to_have_text("−2")
        page.wait_for_timeout(400)  # or it would be a double press
        press(page, "Enter", then="Rien à noter")
        result = last_post(page, ball)
        expect(result).to_contain_text("un thème +1 ; subjonctif +2, rime +1")
        expect(result).to_contain_text("thème repris +1, cohérence +1 ; faute −1, métaphore +2")
        expect(result).to_contain_text("trait d’esprit +5")
        expect(result).not_to_contain_text("poésie")


def test_by_touch_and_every_page_fits_a_phone(browser, ball):
    with logged_in(browser, ball, **PHONE) as page:
        for path in (
            "parties parties/bal-1 parties/bal-1/journal parties/bal-1/apercu listes sante".split()
        ):
            assert page.goto(page.console + path).ok
            assert fits(page), path
        page.get_by_role("link", name="File").tap()
        page.get_by_role("link", name="Commencer").tap()
        page.get_by_label("poésie").tap()
        expect(page.locator("#total")).to_have_text("7")
        page.locator("#approve").tap()
        expect(page.get_by_role("status").first).to_contain_text("poésie")


def test_without_javascript_and_under_a_path(browser, ball):
    with logged_in(browser, ball, prefix="heraut/", java_script_enabled=False, **DESK) as page:
        page.get_by_role("link", name="Commencer").click()
        page.get_by_label("ironie").check()
        for following in ("Gauvain", "Mahaut", "Thibaut", "Rien à noter"):
            page.locator("#approve").click()
            expect(page.locator("h1")).to_contain_text(following)
        assert page.url.startswith(page.console)
        expect(last_post(page, ball)).to_contain_text("ironie +3")


def test_a_key_held_down_approves_one_text_and_typing_ticks_nothing(browser, ball):
    with logged_in(browser, ball, **DESK) as page:
        press(page, "Enter", then="Aliénor")
        page.get_by_label("Autres mentions").press_sequentially("phrase 3")
        expect(page.locator("#total")).to_have_text("4")
        page.keyboard.down("Enter")
        press(page, then="Gauvain")
        page.keyboard.down("Enter")
        press(page, "c", then="Gauvain")
        expect(page.locator("#total")).to_have_text("2")
    assert ball.status()["queue"] == 3


def test_a_stand_is_marked_with_digits_and_its_images_give_nothing_away(browser, world):
    with logged_in(browser, open_fair(world), **DESK) as page:
        asked = []

        def answer(route):
            asked.append(route.request.all_headers())
            route.fulfill(body=PICTURE, content_type="image/png")

        page.route("https://images.test/**", answer)
        press(page, "Enter", then="Aliénor")
        assert (
            page.locator(".pictures img").evaluate_all("all => all.map(i => i.naturalWidth)")
            == [1] * 3
        )
        # A détail takes no 9, and 0 is a chef-d’œuvre’s 10.
        press(page, *"42", "Backspace", *"93043215", then="Aliénor")
        expect(page.locator("#total")).to_have_text("32")
        press(page, "Enter", then="Gauvain")
        press(page, *"555555", "Enter", then="Rien à noter")
        assert [headers.keys() & {"referer", "cookie"} for headers in asked] == [set()]
    assert [player["total"] for player in world.game()["players"].values()] == [32, 30]


def test_ticks_outlive_going_back(browser, ball):
    with logged_in(browser, ball, **PHONE) as page:
        press(page, "Enter", then="Aliénor")
        page.tap("input[value=poésie]")
        page.get_by_role("link", name="Parties").tap()
        press(page, then="Vos parties")
        page.go_back()
        expect(page.locator("input[value=poésie]")).to_be_checked()


def test_a_double_tap_approves_one_text(browser, ball):
    with logged_in(browser, ball, **PHONE) as page:
        press(page, "Enter", then="Aliénor")
        box = page.locator("#approve").bounding_box()
        page.tap("#approve")
        expect(page.locator("h1")).to_contain_text("Gauvain")
        page.touchscreen.tap(box["x"] + 20, box["y"] + 10)
        page.wait_for_timeout(300)
        assert (page.locator("h1").inner_text()[:7], ball.status()["queue"]) == ("Gauvain", 3)


def test_on_a_phone_a_missing_mark_is_in_sight(browser, world):
    with logged_in(browser, open_fair(world), **PHONE) as page:
        press(page, "Enter", then="Aliénor")
        page.locator(".marks").evaluate("marks => marks.scrollIntoView(false)")
        page.tap("#approve")
        expect(page.locator(".mark").first).to_be_in_viewport(ratio=1)


def test_on_a_phone_a_refused_correction_is_in_sight(browser, world):
    with logged_in(browser, open_fair(world), **PHONE) as page:
        page.goto(f"{page.console}parties/{world.ref}")
        page.get_by_text("Corriger un score").first.tap()
        form = page.locator("details[open] form")
        form.locator("select").select_option("Gauvain")
        form.get_by_label("Points").fill("deux mille et quelque")
        form.get_by_label("Motif").fill("défi")
        form.get_by_role("button").tap()
        expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
        expect(page.locator("details[open] select")).to_be_in_viewport()


@contextmanager
def opening_form(browser, world, which):
    with logged_in(browser, open_fair(world), **PHONE) as page:
        page.goto(login_link(world.herald, "comte", "Bailli"))
        press(page, then="Bienvenue, Bailli")
        press(page, "Enter", then="à noter")
        page.goto(f"{page.console}ouvrir")
        page.locator(f"main a[href*={which}]").last.tap()
        press(page, then="Ouvrir")
        yield page


@pytest.mark.parametrize("which", ["joute", "modele"])
def test_on_a_phone_the_preview_is_in_sight(browser, world, which):
    with opening_form(browser, world, which) as page:
        page.fill("[name=section]", str(world.section))
        page.get_by_role("button", name="Voir l’aperçu").tap()
        expect(page.locator("section:has(.specimen) > *").first).to_be_in_viewport(ratio=1)


def test_on_a_phone_a_fetes_options_show_whole(browser, world):
    with opening_form(browser, world, "modele") as page:
        hidden = page.locator("[name^=options]").evaluate_all(
            "all => all.map(one => one.scrollWidth - one.clientWidth"
            " + one.scrollHeight - one.clientHeight)"
        )
        assert set(hidden) == {0}
