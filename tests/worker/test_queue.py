"""A cron line alone runs a ball: the arbiter's queue by PM."""

import pytest

DANCERS = {"Aliénor": "danseuse", "Gauvain": "danseur", "Mahaut": "danseuse", "Thibaut": "danseur"}
RP = "Cette rose a traversé bien des hivers pour fleurir ce soir à votre bras."
DIGEST = "à noter"


@pytest.fixture
def ball(world):
    """The Ouverture, open to all."""
    world.open("bal", themes="rose, orage")
    for name, role in DANCERS.items():
        world.post(name, f"Je m'inscris comme {role} (Charisme 5)")
    for _ in range(2):
        world.pm("Prévôt", "clore")
        world.settle()
    return world


def close_posting(ball):
    for name in DANCERS:
        ball.post(name, RP)
    ball.pm("Prévôt", "clore")
    ball.settle()


def test_texts_that_trickle_in_share_a_digest(ball):
    for name in DANCERS:
        ball.post(name, RP)
        ball.settle()
    assert (ball.told("Prévôt", DIGEST), ball.status()["queue"]) == (1, 4)
    ball.wait(hours=1)
    ball.settle()
    assert ball.told("Prévôt", DIGEST) == 2
    assert ball.pms("Prévôt")[-1].count(RP) == 4


def test_the_digests_own_lines_sent_back_score_the_mouvement(ball):
    close_posting(ball)
    lines = [line.strip(" │") for line in ball.pms("Prévôt")[-1].split("\n") if "│ note " in line]
    assert len(lines) == 4
    ball.pm("Prévôt", "\n".join(["Bonsoir,", f"{lines[0]}, poésie", *lines[1:3]]))
    ball.settle()
    assert (ball.status()["queue"], ball.said("poésie")) == (1, 0)
    ball.pm("Prévôt", lines[3])
    ball.settle()
    assert (ball.status()["queue"], ball.said("poésie")) == (0, 1)


def test_an_absent_arbiter_is_reminded_then_the_organisers_are_told(ball):
    close_posting(ball)
    standing = ball.game()["players"]
    ball.wait(hours=37)
    ball.settle()
    assert (ball.told("Prévôt", "Souffrez un rappel"), ball.pms("Bailli")) == (1, [])
    for _ in range(3):
        ball.wait(hours=12)
        ball.settle()
    assert (ball.told("Prévôt", "Souffrez un rappel"), ball.told("Bailli", "attend Prévôt")) == (
        1,
        1,
    )
    assert ball.game()["players"] == standing

    ball.pm("Bailli", "arbitre : Pipeau")
    ball.settle()
    assert ball.told("Pipeau", DIGEST) == 1


def test_clore_is_refused_while_only_marks_are_awaited(ball):
    close_posting(ball)
    assert "votre jugement" in ball.say("clore").text


def test_a_strangers_vote_finds_the_ball_among_other_games(ball):
    ball.open("joute")
    ball.pm("Pipeau", "Je vote pour Mahaut")
    ball.settle()
    assert "bal-1" in ball.board.pms_to(ball.ids["Pipeau"])[-1].subject
    assert ball.told("Pipeau", "Mahaut") == 1
