"""Double taps, stale tabs, and pages that must tell the truth."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from service.worker.admin.actions import login_link
from service.writing.renderer import formatted
from service.writing.terminal import plain
from tests.console.test_contests import sources, stand_of
from tests.console.test_marking import first
from tests.console.visit import PICTURE, Visit, dance, open_fair, open_floor
from tests.wording import words_of
from tests.worker.world import HOLD, SIGN_UP, STRIKE

SLAP = {
    "Aliénor": "Sous la rose du vitrail, elle gifle Thibaut sans un mot de plus.",
    "Gauvain": "Gauvain attend la suite, quand l’orage gronde au loin.",
}


def game_page(world, name="Prévôt"):
    return Visit(world, name).get(f"/parties/{world.ref}")


@pytest.mark.parametrize("kind", ["joute", "modele"])
def test_what_is_changed_after_the_preview_is_what_is_published(world, kind):
    world.tick()
    visit = Visit(world, "Bailli")
    path = visit.get("/ouvrir").soup.select_one(f"main a[href*={kind}]")["href"]
    page = visit.get(path).submit(section=str(world.section))
    form = page.soup.select_one("[name=publier]").find_parent("form")
    assert form.select_one("[name=titre]").get("type") != "hidden"
    page.submit(form=form, titre="Autre titre", delai="5h", publier="1")
    world.ref = world.status()["games"][0]["ref"]
    assert (world.game()["title"], "5h" in str(world.row().opened.options)) == ("Autre titre", True)


def test_two_forms_of_one_title_open_two_games_and_one_form_only_one(world):
    world.tick()
    pages = [Visit(world, "Bailli").get("/ouvrir/joute") for _ in range(2)]
    for page in (*pages, *pages):
        assert page.submit(section="1", publier="1").status == 200
    assert len(world.status()["games"]) == 2
    changed = pages[0].submit(section="1", titre="Une autre", publier="1")
    assert (changed.status, changed.fields()["titre"]) == (409, "Une autre")
    assert len(world.status()["games"]) == 2


def test_a_section_where_the_herald_cannot_post_is_refused_at_the_preview(world):
    world.tick()
    world.board.sections[world.section].allows_topics = False
    page = Visit(world, "Bailli").get("/ouvrir/joute").submit(section=str(world.section))
    assert (page.status, "pas le droit d’ouvrir" in page.text) == (422, True)


def test_a_game_that_is_stopped_before_it_is_out_is_never_published(world):
    world.tick()
    page = Visit(world, "Bailli").get("/ouvrir/joute").submit(section="1", publier="1")
    page.command("Arrêter la partie").command("Confirmer l’arrêt")
    world.settle()
    assert world.board.topics == {}


def test_two_taps_at_once_correct_a_score_once(ball, prevot):
    page = prevot.get(f"/parties/{ball.ref}")
    with ThreadPoolExecutor(2) as fingers:
        taps = [
            fingers.submit(page.command, "Corriger un score", "Mahaut", "2", "bis") for _ in "12"
        ]
    assert [tap.result().texts(".answer")[0][:10] for tap in taps] == ["C’est fait"] * 2
    ball.settle()
    assert ball.posts()[-1].count("Correction") == 1


def test_a_second_tap_on_the_login_button_logs_in_too(duel):
    page = Visit(duel).get(login_link(duel.herald, "comte", "Prévôt"))
    page.submit()
    page.visit = Visit(duel)  # the browser dropped the first answer, and its cookie
    assert page.submit().texts("h1") == ["Rien à noter"]
    assert Visit(duel).post(page.path, {"page-vue": "another"}).status == 403


def test_a_newer_login_link_leaves_an_open_sheet_valid(ball, prevot):
    sheet = first(prevot)
    prevot.get(login_link(ball.herald, "comte", "Prévôt")).submit()
    assert sheet.tick("poésie").status == 200


def test_a_slap_is_at_the_top_of_its_sheet_and_can_be_unticked_later(world):
    visit = Visit(dance(open_floor(world), SLAP), "Prévôt")
    page = first(visit)
    assert page.texts(".marks section")[0].endswith("gifle à Thibaut")
    page.submit()
    again = visit.get(page.path)
    assert "gifle à Thibaut" in again.ticked
    fields = {k: v for k, v in again.fields().items() if v != "gifle à Thibaut"}
    visit.post(page.path, fields)
    assert "gifle à Thibaut" not in visit.get(page.path).ticked
    world.say("note Gauvain : rien\nclore")
    world.settle()
    assert world.said("gifle") == 0


def test_an_ornament_that_one_arbiter_unticks_is_a_conflict_for_the_other(world):
    dance(open_floor(world), SLAP).say("arbitre : Bailli")
    mine, his = first(Visit(world, "Prévôt")), first(Visit(world, "Bailli"))
    world.pm("Bailli", f"note Aliénor : {', '.join(his.ticked)}", world.ref)
    world.wait(seconds=5)
    mine.visit.post(mine.path, {k: v for k, v in mine.fields().items() if v != "gifle à Thibaut"})
    assert his.submit().status == 409
    world.settle()
    assert "gifle à Thibaut" not in mine.visit.get(mine.path).ticked
    assert words_of("common/refusals#note_is_newer") in world.pms("Bailli")[-1]


@pytest.mark.parametrize("later", ["order", "round"])
def test_an_old_refusal_cannot_overwrite_what_came_after_it(duel, later):
    duel.pm("Aliénor", "Attaque +4, je vise la tête")
    duel.settle()
    stale = game_page(duel)
    duel.pm("Aliénor", HOLD) if later == "order" else duel.wait_for_deadline()
    duel.settle()
    order = duel.order_of("Aliénor")
    refused = stale.submit({"champ-1": STRIKE}, "#ecartes form")
    assert (refused.status, duel.order_of("Aliénor")) == (409, order)
    assert STRIKE in refused.texts(".kept .words")
    assert (refused.soup.select("#ecartes form"), "dépassé" in refused.text) == ([], True)


def test_a_result_that_is_replayed_before_it_is_out_is_never_posted(ball, prevot):
    first(prevot).tick("poésie").submit().submit().submit()
    prevot.get(f"/parties/{ball.ref}").command("Rejouer")
    sheet = first(prevot)
    fields = {k: v for k, v in sheet.fields().items() if v != "poésie"}
    following = prevot.post(sheet.path, fields)
    assert following.texts("button[form^=suite]") == ["Refaire le décompte"]
    following.submit(form="form[id^=suite]")
    ball.settle()
    assert (ball.said("poésie"), ball.said("subjonctif +2")) == (0, 1)


@pytest.mark.parametrize(("cause", "words"), [("pause", "pause"), ("down", "hors d’atteinte")])
def test_a_deadline_that_is_past_is_not_shown_as_current(duel, cause, words):
    duel.say("pause") if cause == "pause" else duel.break_page("", 503)
    duel.tick()
    duel.wait(days=3)
    page = game_page(duel)
    assert "Jusqu’au" not in page.texts(".deadline")[0]
    assert words in page.visit.get("/parties").texts(".given")[0]


def test_closing_with_too_few_is_said_first(world):
    world.open()
    world.post("Aliénor", SIGN_UP)
    world.settle()
    page = game_page(world).command("Clore l’attente", confirms=False)
    world.settle()
    assert ("annulerait la partie" in page.text, world.game()["finished"]) == (True, False)
    page.submit(confirme="oui")
    world.settle()
    assert world.game()["finished"]


def test_a_substitute_is_briefed(duel):
    game_page(duel).command("Remplacer", "Gauvain", "Mahaut")
    duel.settle()
    (briefing,) = duel.pms("Mahaut")
    assert all(words in briefing for words in ("la place de Gauvain", "j’attends", "je vise"))


def test_a_picture_that_hangs_holds_no_request(world, monkeypatch):
    monkeypatch.setattr("service.console.pictures._WAIT_SECONDS", 0.01)
    world.break_page("download/file.php")
    visit = Visit(open_fair(world), "Prévôt")
    source, answers = sources(stand_of(visit, "Aliénor"))[0], Event()
    world.wire.meddle = lambda *_: answers.wait(30) and None
    assert (
        visit.client.get(source, base_url=visit.address, follow_redirects=True).status_code == 504
    )
    answers.set()
    monkeypatch.undo()
    assert visit.client.get(source, base_url=visit.address, follow_redirects=True).data == PICTURE


def test_a_picture_that_is_swapped_after_the_deadline_is_shown_both_ways(world):
    open_fair(world)
    post = next(post for post in world.board.posts(world.topic) if post.attachments)
    world.board.edit(post.id, post.text, attachments=[("autre.png", PICTURE + b"2")])
    world.wait(minutes=15)
    world.settle()
    visit = Visit(world, "Prévôt")
    shown = sources(stand_of(visit, "Aliénor"))
    files = [visit.client.get(source, base_url=visit.address).data for source in shown]
    assert files == [PICTURE, PICTURE, PICTURE, PICTURE + b"2"]


def test_an_entry_of_a_list_may_hold_a_comma(prevot):
    page = prevot.get("/listes").submit(local="Au Lion, à l’Ours\nBrie")
    assert page.fields()["local"].splitlines() == ["Au Lion, à l’Ours", "Brie"]


@pytest.mark.parametrize(
    ("typed", "published"),
    [
        (
            "[B]Oyez[/B] [color=#C00][i]tous[/i][/color]",
            "[b]Oyez[/b] [color=#c00][i]tous[/i][/color]",
        ),
        ("[url]https://a.test/é[/url]", "[url=https://a.test/%C3%A9]https://a.test/é[/url]"),
        ("[img]https://a.test/l'écu.png[/img]", "[img]https://a.test/l%27%C3%A9cu.png[/img]"),
    ],
)
def test_a_speech_has_plain_formatting(typed, published):
    assert formatted(typed) == published


@pytest.mark.parametrize(
    "typed",
    [
        "[url=javascript:alert(1)]ici[/url]",
        "[img]data:image/svg+xml,x[/img]",
        "[color=red;position:fixed]x[/color]",
        "[b]jamais fermé",
        "[/b][quote]x[/quote][flash]x[/flash][size=900]x[/size]",
    ],
)
def test_anything_else_in_it_stays_text(typed):
    assert (plain(formatted(typed)), "[\u2060" in formatted(typed)) == (typed, True)


def test_its_formatting_shows_in_the_preview_and_on_the_forum(world):
    world.tick()
    speech = "[b]Oyez[/b] [url=https://a.test/]ici[/url] [img]https://a.test/b.png[/img] <script>"
    page = Visit(world, "Bailli").get("/ouvrir/joute").submit(section="1", discours=speech)
    shown = page.soup.select_one(".specimen")
    assert (shown.select_one("a[href='https://a.test/']").text, shown.script) == ("ici", None)
    assert shown.img["src"] == "https://a.test/b.png"
    page.submit(publier="1")
    world.settle()
    assert speech in world.board.posts(1)[0].text
