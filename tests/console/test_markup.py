"""Players' text stays text, on every page."""

import pytest

from service.console.markup import Clue, highlighted
from service.forums.dialect import inert
from service.rules.core.marks import Passage
from service.worker.admin import actions, opening
from service.writing.html import as_html
from tests.console.visit import Visit, dance

HTML = "<script>x()</script><img src=x onerror=x()>\"'></textarea>{{7*7}}"
BBCODE = "[/quote][url=https://forum.test/piege]ici[/url][b][*][size=199]"
NAME = 'Zoé <i id="x">[b]: &'
FORUM = "https://forum.test/"


def crawl(visit, *paths):
    pages, pending = {}, list(paths)
    while pending:
        path = pending.pop()
        if path not in pages:
            pages[path] = page = visit.get(path)
            links = (link["href"].partition("#")[0] for link in page.soup.select("a[href^='/']"))
            pending += links
    return list(pages.values())


def assert_inert(page):
    scripts = [tag.get("src") for tag in page.soup.select("script")]
    assert scripts in ([], ["/static/sheet.js"]), page.path
    assert not page.soup.select("#x, [onerror], img[src=x], a[href*=piege]"), page.path
    assert "Zoé" not in page.text.replace(NAME, ""), page.path


def test_a_post_a_name_and_a_title_stay_text_on_every_page(world):
    world.ids[NAME] = world.board.add_member(NAME)
    request = opening.Request("bal", ["Bailli"], 1, None, HTML, HTML, {"themes": "rose, orage"})
    world.ref, _ = actions.open_game(world.herald, "comte", request)
    world.topic = world.game()["topic"]
    for name, role in (
        (NAME, "danseuse"),
        ("Gauvain", "danseur"),
        ("Mahaut", "danseuse"),
        ("Thibaut", "danseur"),
    ):
        world.post(name, f"Je m'inscris comme {role} (Charisme 5)")
    world.settle()
    for _ in range(2):
        world.say("clore")
        world.settle()
    rp = f"Une rose {HTML} pour vous, et tout le reste {inert(BBCODE)} au diable"
    world.post("Pipeau", rp)
    world.pm("Mahaut", rp + " !", world.ref)
    dance(world, dict.fromkeys((NAME, "Gauvain", "Mahaut", "Thibaut"), rp), close=False)

    visit = Visit(world, "Bailli")
    game = visit.get("/parties/bal-1")
    sheet, other = visit.get("/").follow("Zoé"), visit.get("/").follow("Zoé")
    answers = [
        sheet.submit(autres=HTML + BBCODE),
        sheet.submit(apercu="1"),
        sheet.tick("poésie"),
        other.submit(),
        game.command("Prolonger", HTML + BBCODE),
        game.command("Encourager", NAME, HTML + BBCODE),
        visit.get("/parties/bal-1").command("Corriger un score", NAME, "-1", HTML + BBCODE),
        visit.get("/listes").submit(local=HTML),
        visit.get("/ouvrir/bal").submit(themes=f"{HTML}, {BBCODE}"),
        visit.get("/ouvrir/bal").submit(titre=HTML, discours=HTML, couple_honneur=HTML),
    ]
    assert [page.status for page in answers] == [422, 200, 200, 409, 422, 200, 200, 200, 422, 200]
    world.settle()
    pages = crawl(visit, "/")
    assert len(pages) >= 14
    for page in (*answers, *pages):
        assert_inert(page)
    for path in ("/", "/parties", "/parties/bal-1", "/parties/bal-1/journal", sheet.path):
        assert HTML in visit.get(path).text
    assert BBCODE in visit.get("/parties/bal-1/journal").text


@pytest.mark.parametrize(
    ("bbcode", "html"),
    [
        ("[b]a <b>[/b]", "<b>a &lt;b&gt;</b>"),
        ("[quote][b]a[/quote]", "<blockquote><b>a</b></blockquote>"),
        ("a[/b][/list]", "a"),
        ("[list]\n[*]a\n[/list]", "<ul><li>a\n</ul>"),
        ("[url=javascript:x()]a[/url]", "<span>a</span>"),
        ("[url=https://forum.test.example/]a[/url]", "<span>a</span>"),
        (f'[url={FORUM}"x]a[/url]', f'<a href="{FORUM}&#34;x" target="_blank">a</a>'),
        ('[size=" onclick="x]a[/size]', "<span>a</span>"),
    ],
)
def test_the_heralds_bbcode_becomes_a_few_harmless_tags(bbcode, html):
    assert as_html(bbcode, FORUM) == html


def test_passages_that_overlap_keep_the_text_whole():
    wide, narrow = (
        Clue("question", (Passage(0, 14),), 0),
        Clue("rime", (Passage(3, 7), Passage(11, 99)), 1),
    )
    runs = highlighted("Un soir, voir ?", [wide, narrow])
    assert [(run.text, [clue.label for clue in run.clues]) for run in runs] == [
        ("Un ", ["question"]),
        ("soir", ["rime", "question"]),
        (", vo", ["question"]),
        ("ir ", ["question", "rime"]),
        ("?", ["rime"]),
    ]
