"""Prose that a strict reading misses is asked about, and turns of French that it follows."""

import pytest

from tests.rules.test_misreadings import SIGN_UP, ball, changes_nothing, table_of

ORDER = "Attaque +1, Défense +3, je vise la tête, je protège le torse"
FIGHTER = f"{SIGN_UP[:-1]}, niveau 4)"


def last_order(table):
    return table.opened.record.last_orders[table.member("Oriane").id].move


def order_after(*messages):
    table = table_of("joute")
    answers = [table.pm("Oriane", message) for message in messages]
    return last_order(table).among(table.game.vocabulary).plain, answers[0].asked


@pytest.mark.parametrize(
    "message",
    [
        "Un point ajouté à l'attaque, trois à la défense. Je vise la tête, le torse à couvert.",
        "On vise la tête, on couvre le torse, attaque +1, défense +3",
        "Attaque +1, défense +3. C'est la tête que j'entends frapper, et je garde mon torse.",
        "Attaque +1 et +3 en défense. Droit sur sa tête, et je me couvre le buste.",
        "Je laisse mon +1 en attaque, +3 en défense, je vise la tête, je protège le torse",
    ],
)
def test_an_order_in_prose_is_sure(message):
    assert order_after(message) == (ORDER, False)


def test_a_part_that_only_a_loose_reading_finds_is_asked_about():
    message = "S'il faut en venir là, je vise la tête. Je protège le torse, attaque +1, défense +3"
    assert order_after(message, "oui") == (ORDER, True)


def test_so_is_a_whole_move():
    table = table_of("echecs", "Je m'inscris")
    assert table.pm("Oriane", "Puisqu'il faut bien commencer, le bon ouvrier pousse e2 en e4").asked
    assert table.pm("Oriane", "oui").outcome == "accepted"


@pytest.mark.parametrize(
    "post",
    [
        "Hier, je portais les couleurs de dame Isaut.",
        "Colin porte les couleurs de dame Isaut.",
        "Je ne porte pas les couleurs de dame Isaut.",
    ],
)
def test_what_its_own_words_rule_out_is_not(post):
    answer = table_of("joute").post("Oriane", post)
    assert (answer.outcome, answer.asked) == ("ignored", False)


@pytest.mark.parametrize(
    "post",
    [
        "Veuillez prendre acte de mon forfait.",
        "Je renonce à poursuivre ce tournoi.",
        "Une entorse m'oblige à abandonner le tournoi.",
        "[hrp]Ce n'est pas que du jeu : je déclare forfait, faute de temps[/hrp]",
    ],
)
def test_a_forfeit_in_other_words_is_never_dropped(post):
    table = table_of("joute")
    assert table.post("Oriane", post).asked or not table.players()["Oriane"]["en_lice"]


def test_a_remark_out_of_character_does_not_outrank_a_plain_move():
    table = table_of("armure", FIGHTER)
    table.post("Oriane", "Hache, bouclier, cuirasse\n[hrp]Je sais que j'ai droit à la plate[/hrp]")
    assert "cuirasse" in str(table.opened.record.state)
    assert "plate" not in str(table.opened.record.state)


def test_to_weigh_two_moves_is_to_make_neither():
    table = table_of("escrime")
    assert changes_nothing(table, "Oriane", "[hrp]pas encore décidé entre attaque et vanne[/hrp]")


@pytest.mark.parametrize(
    ("post", "is_asked"),
    [
        ("Ma voix va à Oriane. Voilà ce que j'appelle une robe.", False),
        ("Ni Colin ni Isaure : Oriane a ma voix.", False),
        ("Mon choix se porte sur le costume d'Oriane.", True),
    ],
)
def test_a_vote_in_prose(post, is_asked):
    table = ball(1)
    answer = table.post("Pernelle", post)
    assert (answer.asked, answer.outcome == "accepted") == (is_asked, not is_asked)
    assert "Oriane" in str(answer.private if is_asked else table.opened.record.state)


def test_a_figure_that_is_no_word_is_never_left_out_unasked():
    table = table_of("joute")
    answer = table.pm("Oriane", "Je vise la tête, je protège le torse. Attaque +1, trwa en défense")
    assert answer.asked or last_order(table).among(table.game.vocabulary).plain == ORDER


def test_leaving_under_constraint_is_asked_about():
    table = table_of("joute")
    assert table.post("Oriane", "Un deuil m'oblige à me retirer du tournoi.").asked


def test_an_indirect_question_ends_at_a_colon():
    table = table_of("joute")
    answer = table.post("Oriane", "Je ne vois plus comment m'en sortir : j'abandonne la partie.")
    assert answer.asked or answer.outcome == "accepted"


def test_a_doubtful_move_that_cannot_stand_is_asked_about_when_he_is_awaited():
    table = table_of("armure", FIGHTER)
    post = "{0} soupesa son marteau.\n{0} soupesa sa hache, puis son épée. Sa cuirasse luisait."
    assert any(table.post(name, post.format(name)).asked for name in ("Oriane", "Colin"))


def test_a_story_has_no_say_beside_an_idem_out_of_character():
    table = table_of("joute")
    table.pm("Oriane", ORDER)
    answer = table.pm("Oriane", "Oriane volta.\nMettez tout en défense, madame !\n[hrp]idem[/hrp]")
    assert (answer.outcome, answer.asked) == ("accepted", False)
    assert last_order(table).among(table.game.vocabulary).plain == ORDER
