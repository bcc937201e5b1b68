"""Who gets in, and what each may see."""

import re

import pytest
from sqlalchemy import select

from parsers.errors import Invalid
from service.cli import console
from service.config import read_config
from service.console import marking
from service.store.tables import LetterRow, PassRow
from service.worker.admin import actions, opening
from tests.console.visit import Visit, dance, open_floor
from tests.relay.hand import Relay
from tests.worker.world import CONFIG, HOLD, STRIKE

PUBLIC = "https://heraut.test/"
OPEN_TO_ALL = {"static", "login.how_to", "login.link", "pictures.posted", "health.probe"}


def configure(world, more):
    (world.folder / "heraut.toml").write_text(f"{CONFIG}\n{more}", encoding="utf-8")


def links_sent_to(world, name):
    pms = world.board.pms_to(world.ids[name])
    return [link for pm in pms for link in re.findall(r"\[url=([^]]*/connexion/\w+)\]", pm.text)]


def is_in(visit):
    return visit.get("/").status == 200


def relay_routes(relay):
    """With a letter's own reference, so that only the visitor's rights can refuse."""
    reference = relay.page().soup.select_one(".letter form")["action"].rpartition("/")[2]
    tried = routes(relay.visit, relay, text="0", reference=reference)
    return [(method, path) for method, path in tried if "relais" in path]


def routes(visit, world, text=None, reference="0"):
    """Every route of the application, so that a new one cannot be forgotten."""
    text = text or visit.get("/").soup.select_one(".texts a")["href"].rpartition("/")[2]
    values = {
        "ref": world.ref,
        "text": text,
        "attachment": 1,
        "kind": "bal",
        "start": "bal",
        "name": "tombola",
        "reference": reference,
    }
    addresses = visit.client.application.url_map.bind("")
    return [
        (method, addresses.build(rule.endpoint, {k: values[k] for k in rule.arguments}, method))
        for rule in addresses.map.iter_rules()
        if rule.endpoint not in OPEN_TO_ALL
        for method in rule.methods & {"GET", "POST"}
    ]


def csrf_of(visit):
    return visit.get("/").soup.select_one("[name=jeton]")["value"]


def test_an_arbiter_asks_for_a_link_by_pm_and_it_works_once(ball):
    ball.pm("Prévôt", "Bonsoir, un lien pour la console, merci !")
    ball.settle()
    (link,) = links_sent_to(ball, "Prévôt")
    assert "depuis la machine" in ball.pms("Prévôt")[-1]
    scanner, first, second = Visit(ball), Visit(ball), Visit(ball)
    assert scanner.get(link).status == 200
    assert not is_in(scanner)
    welcome = second.get(link)
    assert "4 textes à noter" in first.get(link).submit().text
    for page in (welcome.submit(), second.get(link)):
        assert (page.status, page.texts("h1")) == (403, ["Ce lien ne vaut plus"])
    assert not is_in(second)


def test_a_link_expires_and_so_does_a_login(ball, prevot):
    link, late = actions.login_link(ball.herald, "comte", "prevot"), Visit(ball)
    ball.wait(hours=23, minutes=59)
    welcome = late.get(link)
    ball.wait(minutes=1)
    assert (welcome.status, welcome.submit().status, is_in(late)) == (200, 403, False)
    ball.wait(days=28)
    assert is_in(prevot)
    ball.wait(days=1)
    assert not is_in(prevot)


def test_a_link_is_no_cookie_and_a_cookie_no_link(ball, prevot):
    thief = Visit(ball)
    token = actions.login_link(ball.herald, "comte", "Prévôt").rpartition("/")[2]
    thief.client.set_cookie("heraut", token, domain="127.0.0.1")
    assert not is_in(thief)
    cookie = prevot.client.get_cookie("heraut", domain="127.0.0.1").value
    assert thief.post(f"/connexion/{cookie}").status == 403


def test_a_player_gets_no_link(ball):
    ball.pm("Aliénor", "console")
    ball.settle()
    assert (links_sent_to(ball, "Aliénor"), ball.told("Aliénor", "arbitres")) == ([], 1)
    with pytest.raises(Invalid, match="choose among: Bailli, Prévôt"):
        actions.login_link(ball.herald, "comte", "Aliénor")


def test_an_organiser_gets_a_link_before_the_first_tick(world):
    assert Visit(world, "Bailli").get("/ouvrir").status == 200


def test_with_a_public_address_each_digest_brings_a_link_that_is_stored_nowhere(world):
    configure(world, f'[console]\nurl = "{PUBLIC}"')
    dance(open_floor(world))
    briefing, digest = links_sent_to(world, "Prévôt")
    assert links_sent_to(world, "Aliénor") == []
    with world.db.reading() as tx:
        stored = " ".join(
            [*tx.scalars(select(LetterRow.text)), *tx.scalars(select(PassRow.digest))]
        )
    assert all(link.rpartition("/")[2] not in stored for link in (briefing, digest))

    world.pm("Prévôt", f"Ce lien ne marche pas : {briefing}")
    world.settle()
    visit = Visit(world)
    answer = visit.client.post(digest)
    cookie = answer.headers["Set-Cookie"]
    assert cookie.startswith("__Host-heraut=")
    assert {"Secure", "HttpOnly", "SameSite=Lax", "Path=/"} <= set(cookie.split("; "))
    journal = visit.get("/parties/bal-1/journal").response.text
    assert "ne marche pas" in journal
    assert briefing.rpartition("/")[2] not in journal


def test_every_route_refuses_a_stranger(ball, prevot):
    stranger, before = Visit(ball), ball.row().version
    tried = routes(prevot, ball)
    assert len(tried) >= 16
    for method, path in tried:
        page = stranger.get(path) if method == "GET" else stranger.post(path, {"jeton": ""})
        status = 200 if path == "/deconnexion" else 403  # he is out, as he wished
        assert (page.status, "Aliénor" in page.text) == (status, False), path
    assert ball.row().version == before


@pytest.mark.parametrize("name", ["Aliénor", "Bailli"], ids=["a player of it", "an organiser"])
def test_every_route_of_a_game_refuses_the_arbiter_of_another(ball, prevot, name):
    actions.open_game(ball.herald, "comte", opening.Request("joute", [name], ball.section))
    other, before = Visit(ball, name), ball.row().version
    form = prevot.get("/").follow("Commencer").fields() | {"jeton": csrf_of(other)}
    for method, path in routes(prevot, ball):
        if ball.ref in path:
            page = other.get(path) if method == "GET" else other.post(path, form)
            assert page.status == 404, path
        elif method == "GET" and path != "/fiches":  # sheets are the forum's, and no secret
            assert not re.search("Gauvain|bal-1", other.get(f"{path}?fait=1").response.text), path
    assert ball.row().version == before
    assert other.get("/ouvrir/bal").status == (200 if name == "Bailli" else 403)


def test_every_route_of_a_relay_refuses_all_but_its_arbiter(db):
    relay = Relay(db)
    relay.open("bal", "Bailli")
    other, stranger = relay.visit, Visit(relay)
    relay.open()
    tried, before = relay_routes(relay), relay.page().text
    assert len(tried) == 11
    form = {"auteur": "Aliénor", "texte": "Je m’inscris", "lieu": "sujet", "adresse-sujet": "4"}
    for method, path in tried:
        for visit, token, status in ((stranger, "", 403), (other, csrf_of(other), 404)):
            page = visit.get(path) if method == "GET" else visit.post(path, form | {"jeton": token})
            is_own_list = visit is other and path == "/relais"
            assert page.status == (200 if is_own_list else status), path
            assert relay.ref not in page.text, path
        if method == "POST":
            assert relay.visit.post(path, form).status == 403, path
    assert relay.page().text == before


def test_a_forum_with_an_account_has_no_relay(ball, prevot):
    for method, path in routes(prevot, ball):
        if "relais" in path:
            form = {"jeton": csrf_of(prevot)}
            assert (prevot.get(path) if method == "GET" else prevot.post(path, form)).status == 404


def test_the_same_member_number_on_another_forum_is_someone_else(ball):
    duche = CONFIG.replace("comte", "duche").replace("forum.test", "duche.test")
    configure(ball, duche.replace("Bailli", "Prévôt"))
    other = Visit(ball)
    other.get(actions.login_link(ball.herald, "duche", "Prévôt")).submit()
    assert (other.get("/").texts("h1"), other.get("/parties/bal-1").status) == (
        ["Rien à noter"],
        404,
    )


def test_every_form_needs_its_token_and_its_own_site(ball, prevot):
    before, theirs = ball.row().version, csrf_of(Visit(ball, "Prévôt"))
    form = prevot.get("/").follow("Commencer").fields()
    for method, path in routes(prevot, ball):
        if method == "POST":
            for token in ("", "é", theirs):
                assert prevot.post(path, form | {"jeton": token}).status == 403, path
            assert prevot.post(path, form, **{"Sec-Fetch-Site": "cross-site"}).status == 403, path
    assert ball.row().version == before


def test_a_replaced_arbiter_is_out_at_once(ball, prevot):
    ball.pm("Bailli", "arbitre : Pipeau à la place de Prévôt")
    ball.settle()
    assert not is_in(prevot)


def test_leaving_ends_one_login_and_revoking_all(ball, prevot):
    phone, unused = Visit(ball, "Prévôt"), actions.login_link(ball.herald, "comte", "Prévôt")
    cookie = prevot.client.get_cookie("heraut", domain="127.0.0.1").value
    prevot.get("/").submit(form="form.who")
    prevot.client.set_cookie("heraut", cookie, domain="127.0.0.1")
    assert (is_in(prevot), is_in(phone)) == (False, True)
    console.revoke(ball.herald, "comte", "Prévôt")
    assert (is_in(phone), phone.get(unused).status) == (False, 403)


def test_an_order_sent_to_the_wrong_game_is_kept_from_an_arbiter_who_plays_against_it(world):
    joute = world.duel()
    ref, _ = actions.open_game(world.herald, "comte", opening.Request("bal", ["Aliénor"], 1))
    world.pm("Gauvain", STRIKE, ref)
    world.pm("Pipeau", "Je vote pour Yseult", ref)
    world.post("Thibaut", "Je m'inscris comme danseur (Charisme 5)", world.game(ref)["topic"])
    world.pm("Thibaut", "Je ne sais que dire", ref)
    world.pm("Aliénor", HOLD, joute)
    world.settle()
    rival = Visit(world, "Aliénor")
    for path in (f"/parties/{ref}", f"/parties/{ref}/journal"):
        text = rival.get(path).text
        assert not re.search("la tête|Yseult|Les votes", text)
        assert "Je ne sais que dire" in text
    assert text.count("Texte masqué") == 4
    own = Visit(world, "Prévôt")
    assert "je vise le flanc" in own.get(f"/parties/{joute}/journal").text
    assert "graine" not in own.get(f"/parties/{joute}/journal").text.replace("graine secrète", "")


def test_every_answer_carries_the_policy_and_a_bug_shows_nothing(prevot, monkeypatch, caplog):
    def fail(tx):
        raise KeyError("un secret")

    pages = [prevot.get(path) for path in ("/parties", "/nulle-part", "/static/sheet.js")]
    monkeypatch.setattr(marking, "all_items", fail)
    prevot.client.application.testing = False
    pages.append(prevot.get("/"))
    assert [page.status for page in pages] == [200, 404, 200, 500]
    for page in pages:
        policy = page.response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert not re.search("unsafe|http", policy)
    assert "KeyError" in caplog.text
    assert "un secret" not in caplog.text + pages[-1].text


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('url = "http://heraut.example.org/"', "console.url: must be an https address"),
        ('url = "heraut.example.org"', "console.url: must be an https address"),
        ('host = "0.0.0.0"', "console: with that host it needs url"),
        ("port = 0", "console.port: must be 1 or more"),
        ('adress = "x"', "console.adress: unknown key"),
    ],
)
def test_a_console_that_would_be_open_in_clear_is_refused(world, table, cause):
    configure(world, f"[console]\n{table}")
    with pytest.raises(Exception, match=cause):
        read_config(world.folder / "heraut.toml")
