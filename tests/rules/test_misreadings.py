"""Posts that were once taken for the wrong thing. Model-labelled."""

import pytest

from service.practice.rehearsal import ARBITER, Rehearsal

SIGN_UP = "Je m'inscris (Force 5, Charisme 9, Intelligence 4)"
DANCERS = {"Oriane": "danseuse", "Colin": "danseur", "Isaure": "danseuse", "Thibault": "danseur"}


def table_of(game, sign_up=SIGN_UP, *, begun=True):
    table = Rehearsal(game, dice=[3] * 20)
    for name in ("Oriane", "Colin"):
        table.post(name, sign_up)
    if begun:
        table.deadline()
    return table


def ball(deadlines):
    table = Rehearsal("bal", {"themes": "aube, forêt"}, dice=[3] * 20)
    for name, role in DANCERS.items():
        table.post(name, f"Je m'inscris comme {role} (Charisme 5)")
    for _ in range(deadlines):
        table.deadline()
    return table


def changes_nothing(table, name, post):
    before = table.opened.record.state
    answer = table.post(name, post)
    return (answer.outcome, answer.public, table.opened.record.state) == ("ignored", "", before)


def test_giving_up_in_a_dance_is_his_rp():
    table = ball(2)
    post = "« J'abandonne, madame, vous êtes la plus forte. » Et il l'entraîna de plus belle."
    assert table.post("Colin", post).outcome == "accepted"
    assert table.players()["Colin"]["en_lice"]
    assert [one.text for one in table.game.submissions()] == [post]


def test_a_gifle_that_is_a_figure_of_speech_is_no_gesture():
    table = ball(2)
    table.post("Oriane", "Elle se tut, et ce silence fut terrible (une vraie gifle pour Colin)")
    assert "vraie gifle" in table.game.submissions()[0].text
    assert table.post("Oriane", "(gifle à Colin)").outcome == "accepted"


@pytest.mark.parametrize(
    "post",
    [
        "J'abandonne, ce fichu avatar ne veut pas se charger. Mon MP part ce soir.",
        "J'abandonne pour la mise en page du post.",
    ],
)
def test_a_word_of_the_forum_is_no_reason_to_forfeit(post):
    assert changes_nothing(table_of("joute"), "Oriane", post)


def test_a_second_thought_that_fills_nothing_is_asked_about():
    table = table_of("armure", f"{SIGN_UP[:-1]}, niveau 4)", begun=False)
    post = "J'entre avec ma hache, en plate… ah non elle ne ferme plus, il reste la cuirasse."
    assert table.post("Oriane", post).asked


def test_an_excuse_is_no_rp():
    assert changes_nothing(
        ball(2), "Oriane", "Désolée je suis pas là ce week-end, je posterai lundi"
    )


def test_a_vote_goes_by_its_last_word():
    table, plainly = ball(1), ball(1)
    table.post("Perrin", "Je vote pour Oriane, ah non attendez, plutôt Isaure ! Et Thibault.")
    plainly.post("Perrin", "Je vote pour Isaure et Thibault")
    assert table.game.state.votes == plainly.game.state.votes != []


def test_a_secret_word_may_come_in_a_sentence():
    answer = ball(0).pm("Perrin", "Mon mot pour le thème du bal sera : rivière")
    assert (answer.outcome, "rivière" in answer.private["Perrin"]) == ("accepted", True)


@pytest.mark.parametrize(
    ("name", "post"),
    [
        ("Colin", "Je déclare forfait… ah ah, vous y avez cru ? En selle !"),
        ("Colin", "Son écuyer marmonnait : Que Dieu soutienne mon bras"),
        ("Colin", "Il porte les couleurs de la nuit, noir et argent"),
        (
            "Perrin",
            "L'an passé il s'était inscrit (Force 6, Charisme 3, Intelligence 2). Plus jamais.",
        ),
        ("Perrin", "je participe de tout cœur… depuis les gradins"),
    ],
)
@pytest.mark.parametrize("begun", [False, True])
def test_what_is_no_move_in_a_joute(name, post, begun):
    assert changes_nothing(table_of("joute", begun=begun), name, post)


@pytest.mark.parametrize(
    "story",
    [
        "Prenant garde de ne pas renverser sa chope, il fonce tête baissée",
        "Elle fait semblant de se mettre en garde, puis lui jette sa bière",
    ],
)
def test_a_garde_in_another_sense_is_no_attitude(story):
    table = table_of("attitudes", "Je m'inscris")
    assert table.pm("Oriane", story).outcome != "accepted"


def test_what_the_other_fencer_does_is_no_order():
    table = table_of("escrime")
    for name in ("Oriane", "Colin"):
        table.post(name, "(garde tierce, j'attaque)")
    assert table.pm("Oriane", "Colin vise le bras.").outcome == "refused"
    assert table.pm("Oriane", "Je vise le bras.").outcome != "ignored"


def test_nobody_signs_up_her_husband():
    table = Rehearsal("joute")
    post = "J'inscris mon époux Gaspard ! Force 6, charisme 3, intelligence 2"
    answer = table.post("Oriane", post)
    assert (answer.outcome, table.players()) == ("refused", {})
    assert "arbitre" in answer.private["Oriane"]


def test_figures_that_all_come_to_nothing_are_asked_about():
    table = Rehearsal("joute")
    answer = table.post("Oriane", "Force 8, Charisme 7, Intelligence 12")
    assert (answer.asked, table.players()) == (True, {})
    assert "255" in answer.private["Oriane"]


def test_a_withdrawal_may_follow_a_question():
    table = table_of("joute", begun=False)
    table.post("Colin", "[hrp]Pourquoi je suis dans la liste ? Enlevez-moi svp[/hrp]")
    assert list(table.players()) == ["Oriane"]


def test_a_protest_reaches_the_arbiter():
    answer = table_of("joute").post("Colin", "[hrp]J'avais dit le COU, je conteste[/hrp]")
    assert "je conteste" in answer.private[ARBITER]


def test_an_order_given_as_his_usual_one_stands():
    order = "Même chose que d'habitude : moitié-moitié, je vise le torse et je protège le cou"
    assert table_of("joute").pm("Colin", order).outcome == "accepted"


def test_a_polite_command_under_two_others_is_done_or_named():
    table = table_of("joute", begun=False)
    answer = table.pm(ARBITER, "prolonger 1h\npause\nVous pouvez clore les inscriptions")
    assert "clore" in answer.private[ARBITER]


def test_prose_under_a_note_leaves_it_standing():
    table = ball(2)
    table.post("Colin", "Dansons jusqu'à l'aube, madame, puisque la nuit nous est donnée.")
    table.pm(ARBITER, "note Colin : thème aube, rime\nQuel joli texte, il ira loin.")
    assert table.game.submissions()[0].given


def test_the_arbiter_enters_a_move_in_the_place_of_one_that_was_made():
    table = ball(2)
    table.post("Oriane", "Dansons jusqu'à l'aube, messire, puisque la nuit nous est donnée.")
    other = "La forêt est moins profonde que votre regard, messire, et je m'y perds."
    assert table.pm(ARBITER, f"pour Oriane : {other}").outcome == "accepted"
    assert [one.text for one in table.game.submissions()] == [other]


@pytest.mark.parametrize(
    "order",
    [
        "Je laisse mon attaque à 7 et ma défense à 11. Je vise le cou, je protège le torse.",
        "Attaque +2, Défense +2. Je vise le cou (et plus la tête), je protège le torse.",
        "Att 7, car c'est ce que je sais faire, déf 11, je vise le cou, je protège le torse",
        "Pour la zone visée je prends le cou, et de mon côté je couvre le torse. Att +2, déf +2",
    ],
)
def test_no_part_of_an_order_is_lost_to_a_turn_of_phrase(order):
    answer = table_of("joute").pm("Colin", order).private["Colin"]
    assert all(part in answer for part in ("(5 + 2)", "(9 + 2)", "le cou", "le torse")), answer
    assert "la tête" not in answer


@pytest.mark.parametrize(
    "post",
    [
        "Ce n'est pas de gaieté de cœur que j'abandonne. Merci à l'arbitre.",
        "Je ne vois plus comment m'en sortir, j'abandonne. Bien joué, Oriane.",
        "Je mets bas les armes et vous concède la victoire.",
    ],
)
def test_a_forfeit_that_is_led_up_to_is_not_missed(post):
    table = table_of("joute")
    assert table.post("Colin", post).asked or not table.players()["Colin"]["en_lice"]


def test_the_question_is_about_his_second_thought():
    table = table_of("attitudes", "Je m'inscris (Garde 2, Assaut 2, Ruse 2)")
    question = table.pm("Colin", "Ruse… non, trop risqué d'entrée. Je me mets en garde.")
    assert "[quote]Garde" in question.private["Colin"]
