"""The queue and the marking form, with no script, and notes that come from several hands."""

import pytest

from service.hints import dictionaries
from tests.console.visit import ROLES, RPS, Visit, dance, open_floor
from tests.wording import words_of

pytestmark = pytest.mark.long

PROPOSED = ["thème rose", "rime", "subjonctif"]


def first(visit):
    return visit.get("/").follow("Commencer")


def given(visit):
    return visit.get("/").texts(".given")


@pytest.fixture
def pipeau(ball):
    ball.say("arbitre : Pipeau")
    return Visit(ball, "Pipeau")


def test_a_text_comes_with_its_proposals_ticked_and_their_evidence(ball, prevot):
    page = first(prevot)
    assert (page.texts("h1"), page.ticked, page.texts("#total")) == (
        ["Aliénor tirade"],
        PROPOSED,
        ["4"],
    )
    evidence = {mark.text: mark["title"].split(" :")[0] for mark in page.soup.select("mark")}
    assert evidence.items() >= {("roses", "thème rose"), ("voir", "rime"), ("eût", "subjonctif")}
    assert {"rime : soir, voir", "déclare : compliment à Gauvain"} <= {*page.texts(".remarks li")}
    post = next(p for p in ball.board.posts(ball.topic) if "cueillissiez" in p.text)
    assert page.soup.select_one("article .aside a")["href"].endswith(f"#p{post.id}")
    assert "sans faute" not in page.ticked


def test_a_replique_shows_its_tirade_and_what_each_theme_is_worth_after_it(prevot):
    page = first(prevot).submit()
    assert page.texts("h1") == ["Gauvain réplique"]
    assert "cueillissiez" in page.texts(".beside")[0]
    worth = {i["value"]: i["data-points"] for i in page.soup.select("[name='marque:thèmes']")}
    assert worth == {"hors sujet": "0", "thème rose": "0", "thème orage": "1", "deux thèmes": "1"}


def test_a_whole_mouvement_is_marked_and_published_with_no_pm(ball, prevot):
    pms = len(ball.pms("Prévôt"))
    page = first(prevot).tick("poésie", autres="phrase 1").submit().submit()
    assert page.texts("#approve") == ["Valider et publier Entrée"]
    assert "le décompte est fait" in page.submit().text
    ball.settle()
    assert (ball.said("poésie +3"), ball.said("compliment d’Aliénor +1")) == (1, 1)
    assert len(ball.pms("Prévôt")) == pms
    assert "le décompte est fait" in page.submit().text


def test_a_note_that_is_changed_just_after_the_score_is_told_how_to_count(prevot):
    page = first(prevot).submit().submit().submit()
    page.submit()
    late = page.tick("ironie")
    assert (late.status, late.texts("[role=alert]")[0][:29]) == (
        410,
        "Votre note n’a pas été prise.",
    )
    assert ("« Rejouer »" in late.text, "ironie" in late.texts(".kept .words")) == (True, True)


def test_the_queue_is_oldest_first_across_games(world):
    early = open_floor(world).topic
    late = open_floor(world).topic
    for name, topic in (("Mahaut", late), ("Aliénor", early), ("Gauvain", late)):
        world.post(name, RPS[name], topic)
    world.settle()
    queue = Visit(world, "Prévôt").get("/")
    assert queue.texts(".texts strong") == ["Mahaut", "Aliénor", "Gauvain"]
    skipped = queue.follow("Commencer").follow("Passer").submit().submit()
    assert skipped.texts("h1") == ["Mahaut tirade"]


def test_marks_can_be_changed_until_they_are_published(prevot):
    again = first(prevot).tick("ironie", autres="phrase 2").follow("Modifier")
    assert ({*again.ticked}, again.fields()["autres"]) == ({*PROPOSED, "ironie"}, "phrase 2")
    again.submit({"marque:ironie": "", "marque:rime": "rime étendue", "autres": ""})
    assert given(prevot) == ["thème rose, subjonctif, rime étendue"]


def test_a_refused_note_comes_back_as_it_was_filled_in(prevot):
    page = first(prevot).tick("poésie", autres="panache")
    assert (page.status, "panache" in page.texts(".error")[0]) == (422, True)
    assert ("poésie" in page.ticked, page.fields()["autres"], given(prevot)) == (
        True,
        "panache",
        [],
    )


def test_the_preview_is_the_score_that_goes_out_and_saves_nothing(ball, prevot):
    version = ball.row().version
    page = first(prevot).tick("trait d’esprit", apercu="1")
    lines = page.texts(".score blockquote:first-of-type li")
    assert "trait d’esprit +5" in lines
    assert "je compte mes propositions pour Gauvain, Mahaut et Thibaut" in page.text
    assert ball.row().version == version
    page.submit()
    totals = prevot.get("/parties/bal-1/apercu").texts(".score blockquote > b")
    assert "trait d’esprit +5" in ball.say("aperçu").text
    first(prevot).submit().submit().submit()
    ball.settle()
    assert all(ball.said(line) for line in lines)
    previewed = {
        name: max(int(n.replace("−", "-")), 0) for name, n in zip(*[iter(totals)] * 2, strict=True)
    }
    assert previewed == {name: p["presence"] for name, p in ball.game()["players"].items()}


def test_a_later_edit_is_shown_beside_the_text_until_it_is_admitted(ball, prevot):
    post = next(p for p in ball.board.posts(ball.topic) if "cueillissiez" in p.text)
    ball.board.edit(post.id, "Tout compte fait, messire, je préfère l’orage à toutes les fleurs.")
    ball.wait(minutes=20)
    ball.settle()
    stale = first(prevot)
    assert "je préfère l’orage" in stale.texts(".edited")[0]
    ball.post("Aliénor", "(croche-pied à Mahaut)")
    ball.settle()
    stale.follow("admettez").submit(form="#commandes [open] form")
    assert "n’a pas été prise" in stale.submit().text
    fresh = prevot.get("/").follow("Aliénor")
    assert (fresh.ticked[0], fresh.texts(".edited")) == ("thème orage", [])


def test_a_second_arbiter_is_shown_the_first_ones_note_before_he_replaces_it(ball, prevot, pipeau):
    slow = first(pipeau)
    first(prevot).tick("ironie")
    warned = slow.tick("saillie")
    assert (warned.status, "saillie" in warned.ticked) == (409, True)
    assert "Prévôt a noté ce texte : thème rose, subjonctif, rime, ironie" in warned.text
    assert "ironie" in given(prevot)[0]
    warned.submit()
    ball.settle()
    assert "saillie" in given(prevot)[0]
    assert ball.told("Prévôt", "Pipeau a changé votre note sur le texte d’Aliénor") == 1


def test_the_same_form_sent_twice_is_no_conflict(prevot):
    page = first(prevot)
    assert [page.submit().status, page.submit().status] == [200, 200]


def test_a_tab_does_not_overwrite_a_pm_unawares(ball, prevot):
    tab = first(prevot)
    ball.pm("Prévôt", "note Aliénor : poésie")
    ball.settle()
    assert (tab.submit().status, given(prevot)) == (409, ["hors sujet, poésie"])


def test_a_pm_says_whose_note_it_replaces(ball, prevot, pipeau):
    first(prevot).submit()
    ball.pm("Pipeau", "note Aliénor : poésie")
    ball.settle()
    assert ball.told("Pipeau", "remplace celle de Prévôt : thème rose, subjonctif, rime") == 1
    assert ball.told("Prévôt", "Pipeau a changé votre note") == 1


def test_a_pm_that_is_read_late_does_not_undo_a_later_note(ball, prevot):
    ball.pm("Prévôt", "note Aliénor : poésie")
    ball.wait(seconds=20)
    first(prevot).tick("ironie")
    ball.settle()
    assert "ironie" in given(prevot)[0]
    assert ball.told("Prévôt", words_of("common/refusals#note_is_newer")) == 1


def test_a_replique_that_has_become_a_tirade_is_shown_again(world):
    dance(open_floor(world), close=False)
    tab = Visit(world, "Prévôt").get("/").follow("Gauvain")
    world.post("Aliénor", "Ce n'était pas mon rp")
    world.settle()
    page = tab.tick("cohérence")
    assert (page.status, page.texts("h1")) == (409, ["Gauvain tirade"])


@pytest.mark.parametrize(
    ("note", "marks"),
    [
        ("ok", "thème rose, subjonctif, rime"),
        ("D’accord, merci !", "thème rose, subjonctif, rime"),
        ("ok, poésie", "thème rose, poésie, subjonctif, rime"),
        ("OK + rime étendue + deux thèmes", "deux thèmes, rime étendue, subjonctif"),
        ("ok mais sans faute", "thème rose, sans faute, subjonctif, rime"),
        ("ok sauf rime", "thème rose, subjonctif"),
        ("ok sans la rime", "thème rose, subjonctif"),
        ("ok, ironie, sauf thème rose et subjonctif", "hors sujet, ironie, rime"),
        ("ok, panache", None),
        ("ok sauf panache", None),
    ],
)
def test_the_digest_carries_the_proposals_and_ok_approves_them(ball, prevot, note, marks):
    digest = ball.pms("Prévôt")[-1]
    assert "note Aliénor : thème rose, subjonctif, rime" in digest
    assert "subjonctif : eût, cueillissiez" in digest
    ball.say(f"note Aliénor : {note}")
    assert given(prevot) == ([marks] if marks else [])


def test_an_ornament_in_the_prose_is_ticked_only_if_it_names_its_target(world):
    rps = {
        "Aliénor": "Sous la rose du vitrail, elle gifle Thibaut sans un mot de plus.",
        "Gauvain": "Gauvain salue, puis attend la suite quand l’orage gronde au loin.",
    }
    dance(open_floor(world), rps)
    page = first(Visit(world, "Prévôt"))
    assert (page.ticked[0], page.texts("mark")[-1]) == ("gifle à Thibaut", "gifle Thibaut")
    page = page.submit()
    assert "déclaré par vous : gifle à Thibaut" in page.text
    assert page.soup.select_one("input[value=salut]:not([checked])")


def test_the_forums_own_lists_are_looked_for(world):
    visit = Visit(open_floor(world), "Prévôt")
    lists, stale = visit.get("/listes"), visit.get("/listes")
    assert (
        "enregistrées" in lists.submit(local="Provins\r\n\r\nle Pot d’Étain", vulgar="bougre").text
    )
    warned = stale.submit(local="Sens")
    assert (warned.status, "Provins" in warned.texts(".error")[0]) == (409, True)
    assert visit.get("/listes").submit(local="x" * 81).status == 422
    dance(world, {"Aliénor": "Ces bougres de Provins ne savent point danser comme vous le faites."})
    assert {"vulgarité", "référence locale"} <= {*first(visit).ticked}


def test_the_queue_works_without_dictionaries_and_says_so(world, monkeypatch):
    for name in ("HUNSPELL", "LEXIQUE"):
        monkeypatch.setattr(dictionaries, name, dictionaries.Source(None, "not_installed", "a"))
    dance(open_floor(world))
    visit = Visit(world, "Prévôt")
    assert "Faute de dictionnaire" in world.pms("Prévôt")[-1]
    for page in (visit.get("/"), first(visit), visit.get("/sante")):
        assert "rimes" in page.texts(".notice.warning")[0]
    assert first(visit).ticked == ["thème rose"]


def test_after_rejouer_several_notes_change_before_the_new_score(ball, prevot):
    first(prevot).submit().submit().submit().submit()
    ball.settle()
    prevot.get("/parties/bal-1").command("Rejouer")
    page = first(prevot).tick("poésie").tick("ironie")
    assert (page.texts("h1"), ball.status()["queue"]) == (["Mahaut tirade"], 2)
    page = page.submit()
    assert page.texts("#approve") == ["Valider et publier Entrée"]
    page.submit()
    ball.settle()
    assert (ball.said("poésie +3"), ball.said("ironie +3")) == (1, 1)


def test_a_reply_to_an_old_digest_does_not_mark_the_next_mouvements_text(ball, prevot):
    digest = ball.board.pms_to(ball.ids["Prévôt"])[-1].subject
    first(prevot).submit().submit().submit().submit()
    ball.settle()
    dance(ball, {"Mahaut": RPS["Thibaut"]}, close=False)
    ball.pm("Prévôt", "note Mahaut : hors sujet", f"Re: {digest}")
    ball.settle()
    assert (given(prevot), ball.told("Prévôt", words_of("common/refusals#text_is_newer"))) == (
        [],
        1,
    )
    ball.pm(
        "Prévôt", "note Mahaut : ok", f"Re: {ball.board.pms_to(ball.ids['Prévôt'])[-1].subject}"
    )
    ball.settle()
    assert given(prevot) == ["deux thèmes"]


def test_a_button_that_did_not_say_so_publishes_nothing(ball, prevot, pipeau):
    slow = first(pipeau)
    prevot.get("/").follow("Gauvain").submit().submit().submit()
    warned = slow.submit()
    assert (warned.status, warned.texts("#approve")) == (409, ["Valider et publier Entrée"])


def test_a_challenge_given_meanwhile_is_seen_before_the_note_is_taken(ball, prevot):
    slow = first(prevot)
    ball.say("défi : subjonctif")
    warned = slow.submit()
    assert (warned.status, warned.texts("#total")) == (409, ["6"])


@pytest.mark.parametrize("name", ["Enguerrand-72", "Jean, le Bon", "Sire: Bob"])
def test_proposals_are_taken_as_they_stand_whatever_the_names(world, name):
    world.ids[name] = world.board.add_member(name)
    world.open("bal", themes="rose, orage")
    for dancer, role in (*list(ROLES.items())[:3], (name, "danseur")):
        world.post(dancer, f"Je m'inscris comme {role} (Charisme 5)")
    world.settle()
    for command in (f"couple Aliénor et {name}", "clore", "clore"):
        assert world.say(command).whole
        world.settle()
    blows = "Elle gifle son cavalier. Elle gifle Gauvain. Elle gifle Mahaut, une rose aux dents."
    dance(world, {"Aliénor": blows, name: RPS["Gauvain"]}, close=False)
    page = first(Visit(world, "Prévôt"))
    assert [one for one in page.ticked if "gifle" in one] == [f"gifle à {name}", "gifle à Gauvain"]
    assert "déclaré par vous" in page.submit().texts(".notice.done")[0]
    assert world.say(f"note {name} : ok").whole
