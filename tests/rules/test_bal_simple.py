"""What scenarios cannot express: findings, edits, `coulisses`, and what each reader is told."""

from dataclasses import replace

import pytest

from parsers.errors import Invalid
from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules.core import referee
from service.rules.core.events import Channel, Message, Revised
from service.rules.core.marks import Echo, Findings, Passage
from service.rules.core.open_record import OpenRecord
from service.rules.core.surroundings import Surroundings
from tests.rules.shorthands import read, tried
from tests.wording import words_of

TIRADE = "Il se fait tard. Verrons-nous poindre une aube nouvelle, madame, sans nous asseoir ?"
REPLIQUE = "Nous la verrons, messire, pourvu que vous cessiez de me marcher dessus."
NOTE = "poésie 1, humour 2, époque 3, aisance 4"


def paired():
    ball = Rehearsal("bal-simple", {"theme": "l'aube"}, dice=[])
    for cavalier, dame in (("Renaud", "Mahaut"), ("Éloi", "Sibylle")):
        ball.post(cavalier, f"Je m'inscris comme cavalier (Charisme 5) et j'invite {dame}")
        ball.post(dame, f"Je m'inscris comme dame (Charisme 5) et je me présente à {cavalier}")
    return ball


def opened():
    ball = paired()
    ball.deadline()
    ball.post("Renaud", TIRADE)
    return ball


def remarks(game, submission):
    sheet = game.mark_sheet(submission)
    return {r.text: ([p.of(submission.text) for p in r.evidence], r.warns) for r in sheet.remarks}


def echoing(ball, name, share):
    """The record after his rp, which is found that close to the first."""

    def examine(specimen):
        (source,) = specimen.earlier
        assert (specimen.themes, specimen.earlier[source]) == (("aube",), TIRADE)
        echo = Echo(source=source, share=share, here=(Passage(0, 4),), there=(Passage(0, 2),))
        return Findings(echo=echo, period=(Passage(17, 24),))

    said = Message(ball.now, ball.member(name), Channel.TOPIC, REPLIQUE, 900)
    return referee.step(ball.opened.record, said, around=Surroundings(examine)).record


@pytest.mark.parametrize(
    "options", [{}, {"theme": " ! "}, {"theme": ["aube"]}, {"theme": "a" * 61}]
)
def test_a_theme_is_required(options):
    with pytest.raises(Invalid, match=r"options\.theme"):
        Rehearsal("bal-simple", options)


def test_theme_and_question_are_seen_though_nothing_was_examined():
    ball = opened()
    ball.post("Éloi", "Qui sait ? Je ne trouve rien à dire ce soir, madame.")
    ball.post("Mahaut", REPLIQUE)
    first, second, answer = ball.game.submissions()
    assert remarks(ball.game, first) == {
        "thème présent": (["aube"], False),
        "finit sur une question": ([TIRADE.removeprefix("Il se fait tard. ")], False),
    }
    assert remarks(ball.game, second) == {
        "thème absent": ([], True),
        "pas de question finale": ([], True),
    }
    assert not any(warns for _, warns in remarks(ball.game, answer).values())
    assert [excerpt.text for excerpt in ball.game.mark_sheet(answer).beside] == [TIRADE]


@pytest.mark.parametrize(
    ("name", "share", "proposed"), [("Éloi", 35, True), ("Éloi", 34, False), ("Mahaut", 80, False)]
)
def test_imitation_is_proposed_for_a_close_echo_of_another_couple(name, share, proposed):
    ball = opened()
    record = echoing(ball, name, share)
    game = OpenRecord(record).game
    submission = game.submissions()[-1]
    sheet = game.mark_sheet(submission)
    assert [one.wording for one in sheet.proposed] == ["imitation"] * proposed
    assert [(one.text, one.evidence) for one in sheet.beside] == [(TIRADE, ((0, 2),))]
    assert remarks(game, submission)["mots d’époque : messire"] == (["messire"], False)
    for note, imitates in ((f"ok, {NOTE}", proposed), (NOTE, False)):
        said = Message(ball.now, ball.member(ARBITER), Channel.PM, f"note {name} : {note}")
        given = OpenRecord(referee.step(record, said).record).game.submissions()[-1].given
        assert ("imitation" in given) is imitates


def test_an_admitted_edit_keeps_its_place_and_needs_a_new_note():
    ball = opened()
    ball.post("Mahaut", REPLIQUE)
    ball.pm(ARBITER, f"note Renaud : {NOTE}")
    before = ball.game.submissions()[0]
    edited = Message(ball.now, ball.member("Renaud"), Channel.TOPIC, f"Ah ! {TIRADE}", before.post)
    ball.apply(Revised(edited, ball.now, was_accepted=True))
    assert ball.game.submissions()[0] == before
    ball.pm(ARBITER, "admettre Renaud")
    after = ball.game.submissions()[0]
    assert after.id != before.id
    assert after == replace(before, id=after.id, text=edited.text, given=None)


def test_an_rp_is_posted_in_the_topic_and_after_the_call():
    ball = opened()
    assert tried(ball, "Éloi", TIRADE, Channel.BACKSTAGE)[0] == "ignored"
    assert "devant tous" in read(ball.pm("Éloi", TIRADE).private["Éloi"])
    early = Message(ball.now.replace(year=2000), ball.member("Éloi"), Channel.TOPIC, TIRADE, 900)
    assert words_of("bal-simple/refusals#posted_before_the_call") in read(ball.apply(early).public)


def test_a_vote_by_pm_is_known_to_its_sender_alone():
    ball = paired()
    ball.post("Lubin", "Je vote pour Mahaut")
    tableau = ball.tableau()
    answer = ball.pm("Lubin", "Je vote pour Éloi")
    assert (answer.public, ball.tableau()) == ("", tableau)
    assert "Lubin pour Mahaut" in tableau
    assert "costume d’Éloi" in read(ball.pm("Lubin", "aide").private["Lubin"])
    assert "Voix pour les costumes : Éloi 1." in read(ball.deadline().public)


def test_a_dame_who_comes_second_is_told_so():
    ball = paired()
    ball.post("Gui", "Je m'inscris comme cavalier (Charisme 5) et j'invite Berthe")
    answer = ball.post("Aude", "Je m'inscris comme dame (Charisme 5) et je me présente à Renaud")
    assert "Mahaut vous a devancée" in answer.private["Aude"]
    assert "Je me présente à …" in answer.private["Aude"]


def test_one_couple_makes_no_ball():
    ball = paired()
    ball.post("Sibylle", "Je me désinscris")
    assert words_of("bal-simple/topic#cancelled") in ball.deadline().public
    assert ball.finished
    assert not any(ball.game.winners().values())


def test_a_ball_in_which_nobody_dances_ends_at_its_deadline():
    ball = paired()
    ball.deadline()
    assert "ne seront pas donnés" in ball.deadline().public
    assert ball.finished
