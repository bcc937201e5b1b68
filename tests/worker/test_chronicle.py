"""A chronicle holds what was public, as text, in a file that needs nothing else."""

import re
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from sqlalchemy import select

from service.store.tables import MessageRow
from service.worker.admin.actions import find_game
from service.worker.community import chronicle
from tests.cli.conftest import admin, heraut  # noqa: F401
from tests.console.test_browser import PHONE, browser, fits  # noqa: F401
from tests.console.visit import Visit, open_fair
from tests.worker import test_fete as fete
from tests.worker.shortcut import EVERY_KIND, Shortcut, fewest_players, recipe
from tests.worker.world import STRIKE

HOSTILE = (
    '<script>document.title = "pris"</script><img src="https://x.test/a" onerror="alert(1)">'
    "[url=javascript:alert(1)]ici[/url] [img]https://x.test/b.png[/img] </style> {{ 7 * 7 }}"
)


def written(world):
    with world.db.reading() as tx:
        game = find_game(tx, world.herald, world.ref)
        return chronicle.of_game(tx, world.herald.context("comte"), game)


def played(world, name):
    """Each PM is signed with a word that no post repeats."""
    game, options = recipe(name)
    world.open(game, **options)
    table = Shortcut(world, players=fewest_players(game), writes=True)
    table.write("Pipeau", HOSTILE)
    table.write("Aliénor", "Zorglub, entre nous", private=True)
    table.play()
    return table


def opened_in(chromium, html, folder):
    (file := folder / "chronique.html").write_text(html, encoding="utf-8")
    with chromium.new_context(bypass_csp=True, **PHONE) as context:
        page, asked = context.new_page(), []
        context.route("http*://**", lambda route: (asked.append(route.request.url), route.abort()))
        page.goto(file.as_uri())
        assert (asked, fits(page)) == ([], True)
        assert page.title() != "pris"
        assert page.locator("script, [onerror], a[href^=javascript]").count() == 0
        return page.inner_text("main")


@pytest.mark.long
@pytest.mark.parametrize("name", EVERY_KIND)
def test_every_games_is_whole_inert_and_asks_for_nothing(world, name, browser, tmp_path):  # noqa: F811
    table = played(world, name)
    html = written(world)
    text = opened_in(browser, html, tmp_path)
    assert "{{ 7 * 7 }}" in text
    assert "Zorglub" not in html
    soup = BeautifulSoup(html, "lxml")
    honours = " ".join(tag.text for tag in soup.select(".honours"))
    assert all(name in honours for names in table.opened.game.winners().values() for name in names)
    assert soup.select(".herald")
    assert soup.select(".bracket, .chart")
    assert bool(soup.select("img.board")) == (name in ("echecs", "soldats", "battle-royal"))


@pytest.mark.long
def test_a_fetes_has_a_chapter_for_each_game(world, browser, tmp_path):  # noqa: F811
    fete.proclaim(world, fete.JOUTE + fete.JOUTE)
    for ref in ("joute-2", "joute-3"):
        fete.post(world, ref, "Pipeau", HOSTILE)
        fete.joust(world, ref)
        fete.run_on(world)
    html = written(world)
    assert "La Saint-Jean" in opened_in(browser, html, tmp_path)
    assert len(BeautifulSoup(html, "lxml").select("section .bracket")) == 2


def test_an_order_that_waits_is_not_in_it_nor_a_result_that_is_not_out(duel):
    before = written(duel)
    duel.pm("Aliénor", STRIKE, duel.ref)
    duel.settle()
    assert written(duel) == before
    Shortcut(duel).play()
    assert duel.row().finished_at
    assert 'class="honours"' not in written(duel)


def test_it_shows_each_post_as_it_now_stands_in_its_first_place(duel):
    first, gone = duel.post("Pipeau", "Premier mot"), duel.post("Mahaut", "Mot retiré")
    duel.post("Thibaut", "Dernier mot")
    duel.settle()
    duel.board.edit(first, "Premier mot, revu")
    duel.board.delete(gone)
    duel.wait(hours=2)
    duel.settle()
    assert re.findall(r"Premier mot[^<]*|Mot retiré|Dernier mot", written(duel)) == [
        "Premier mot, revu",
        "Dernier mot",
    ]


def test_a_post_follows_the_result_that_it_answers_whatever_its_date(duel):
    duel.pm("Prévôt", "prolonger 1h", duel.ref)
    duel.settle()
    duel.post("Pipeau", "Une heure de plus !")
    duel.settle()
    with duel.db.writing() as tx:
        post = tx.scalars(select(MessageRow).filter_by(author="Pipeau")).one()
        post.time -= timedelta(minutes=5)  # as a forum whose clock is late dates it
    assert "Pipeau" in BeautifulSoup(written(duel), "lxml").select("article")[-1].text


def test_attached_pictures_are_in_the_file_and_linked_ones_are_only_named(world):
    soup = BeautifulSoup(written(open_fair(world)), "lxml")
    assert [picture["src"][:14] for picture in soup.select("img")] == ["data:image/png"] * 3
    assert "https://images.test/forge.jpg" in soup.text


def test_the_command_and_the_button_give_the_same_file(duel, admin, tmp_path):  # noqa: F811
    assert admin("chronicle", duel.ref, "--output", "c.html")[0] == 0
    page = Visit(duel, "Prévôt").get(f"/parties/{duel.ref}").follow("La chronique")
    assert page.response.data == (tmp_path / "c.html").read_bytes()
    assert "attachment" in page.response.headers["Content-Disposition"]
    assert "exists" in admin("chronicle", duel.ref, "--output", "c.html")[2]
