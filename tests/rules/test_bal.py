"""What scenario files cannot express: edits, clocks, the queue, and what each reader is told."""

from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from parsers.errors import Invalid
from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules.core import referee
from service.rules.core.events import Channel, Message, Nudge, Revised
from service.rules.core.queue import digest_entry, waiting
from service.rules.core.waits import Ending
from service.rules.games.bal.state import BalOptions
from service.validation import validated

DANCERS = {"Renaud": "danseur", "Mahaut": "danseuse", "Éloi": "danseur", "Sibylle": "danseuse"}
THEMES = {"themes": "aube, forêt"}
RP = "Je danserais jusqu'à l'aube si mes souliers voulaient bien me suivre."
OTHER_RP = "La forêt a moins de détours que cette danse, et j'aime à m'y perdre."


def signed_up(options=THEMES, dancers=DANCERS, **dice):
    ball = Rehearsal("bal", options, **(dice or {"dice": []}))
    for name, role in dancers.items():
        ball.post(name, f"Je m'inscris comme {role} (Charisme 5)")
    return ball


def opened(**options):
    """Renaud and Mahaut have missed their turn of honour, so that anyone may post."""
    ball = signed_up(THEMES | options)
    ball.deadline()
    ball.deadline()
    return ball


def danced(*posts):
    ball = opened()
    for name in DANCERS:
        ball.post(name, dict(posts).get(name, RP))
    return ball


def mark_all(ball, marks="thème aube"):
    return ball.pm(ARBITER, "\n".join(f"note {text.author} : {marks}" for text in queue(ball)))


def wait(ball):
    (only,) = ball.game.waits()
    return only


def queue(ball):
    game = ball.game
    return tuple(
        SimpleNamespace(marks=game.mark_sheet(one).marks, **digest_entry(game, one))
        for one in waiting(game)
    )


def presences(ball):
    return [player["presence"] for player in ball.players().values()]


def say(ball, name, message, channel=Channel.TOPIC, **changes):
    said = Message(ball.now, ball.member(name), channel, message, post=900)
    return ball.apply(replace(said, **changes), name)


def edit(ball, name, message, *, deleted=False):
    post = ball.opened.record.last_accepted[ball.member(name).id].id
    now = Message(ball.now, ball.member(name), Channel.TOPIC, message, post)
    return ball.apply(Revised(now, ball.now, was_accepted=True, deleted=deleted), name)


def digest(ball):
    return ball.apply(Nudge(ball.now)).private[ARBITER]


def test_options_take_plain_strings_and_round_trip():
    given = {"themes": "l’aube et la forêt", "mots_max": "3", "couple_honneur": "Mahaut"}
    options = validated(BalOptions, given)
    assert (options.themes, options.mots_max) == (("aube", "forêt"), 3)
    assert validated(BalOptions, options.written()) == options
    assert validated(BalOptions, BalOptions().written()) == BalOptions()


@pytest.mark.parametrize("themes", ["aube", ["aube", "Aube"], ["a", "b", "c"], 3])
def test_themes_must_be_two_different_words(themes):
    with pytest.raises(Invalid, match="themes: must be two different words"):
        validated(BalOptions, {"themes": themes})


def test_real_draws_vary_and_show_their_dice():
    dancers = DANCERS | {"Gui": "danseur", "Berthe": "danseuse"}
    partners, lists, themes = set(), set(), set()
    for seed in "abcdefgh":
        ball = signed_up({}, dancers, seed=seed)
        for sender, word in enumerate(("genêt", "tocsin", "sarment", "hermine")):
            ball.pm(f"Membre {sender}", f"mot : {word}")
        public, state = ball.deadline().public, ball.game.state
        assert "dés n°\u00a01 à 2" in public
        assert {w for _, w in state.words if w in public + ball.tableau()} == set(state.themes)
        assert sorted(state.current.order) == sorted(state.couples)
        partners.add(ball.players()["Renaud"]["partenaire"])
        lists.add(tuple(map(state.couples.index, state.current.order)))
        themes.add(state.themes)
    assert partners == {"Mahaut", "Sibylle", "Berthe"}
    assert min(len(lists), len(themes)) > 2


def test_the_arbiter_is_told_when_the_couple_d_honneur_cannot_be_found():
    answer = signed_up(THEMES | {"couple_honneur": "Hersende"}).deadline()
    assert "Hersende" in answer.private[ARBITER]


def test_the_tableau_shows_the_short_role_and_no_theme_before_the_close():
    tableau = signed_up(dancers={"Renaud": "danseur", "Éloi": "danseur"}).tableau()
    assert "Il manque deux danseuses" in tableau
    assert "forêt" not in tableau


def test_with_heure_each_mouvement_waits_for_an_hour_announced_beforehand():
    ball = signed_up(THEMES | {"heure": "21h"})
    for part in ("Ouverture", "Passe", "Final"):
        called = ball.deadline()
        called_at = ball.now
        assert (wait(ball).label, wait(ball).ending) == (part, Ending.HOUR)
        assert "rendez-vous" in called.public
        assert ball.post("Renaud", RP).outcome == "refused"
        ball.deadline()
        assert ball.now == called_at + timedelta(days=1)
        assert ball.now.astimezone(ZoneInfo("Europe/Paris")).hour == 21
        if part == "Ouverture":
            ball.deadline()
    assert ball.post("Renaud", RP).outcome == "accepted"


def test_what_was_written_before_the_call_is_not_carried_into_the_next_mouvement():
    ball = opened()
    ball.deadline()
    before = ball.now - timedelta(seconds=5)
    assert say(ball, "Renaud", RP, time=before).outcome == "refused"
    assert say(ball, ARBITER, "rappel Renaud", Channel.PM, time=before).outcome == "refused"
    assert say(ball, "Perrin", "Je vote pour Renaud", time=before).outcome == "accepted"


def test_the_others_need_not_wait_for_the_herald_once_the_couple_d_honneur_has_danced():
    ball = signed_up()
    ball.deadline()
    ball.post("Renaud", RP)
    record = ball.opened.record
    for post, name in enumerate(("Mahaut", "Éloi"), 50):
        step = referee.step(
            record, Message(ball.now, ball.member(name), Channel.TOPIC, RP, post), []
        )
        record = step.record
    assert step.outcome == "accepted"


def test_each_rp_is_queued_at_once_with_proposals_and_remarks():
    ball = opened(lignes_max=1)
    ball.post("Renaud", f"{RP} Je gifle Éloi au passage, dans la forêt. (salut) ((pardon))")
    ball.post("Mahaut", OTHER_RP)
    tirade, replique = queue(ball)
    assert tirade.note == "note Renaud : deux thèmes, logorrhée, gifle à Éloi"
    assert tirade.text == f"{RP} Je gifle Éloi au passage, dans la forêt."
    assert tirade.remarks[1:] == ["déclare : salut", "dans la prose seulement : gifle à Éloi"]
    assert (replique.role, replique.note) == ("réplique", "note Mahaut : thème forêt")
    assert {m.name for m in replique.marks} - {m.name for m in tirade.marks} == {"cohérence"}
    assert replique.note in digest(ball)
    for grade in (grade.wording for mark in replique.marks for grade in mark.grades):
        assert ball.pm(ARBITER, f"note Mahaut : {grade}").outcome == "accepted"


def test_the_digest_says_what_to_answer_when_no_text_waits():
    ball = signed_up({})
    ball.deadline()
    assert "thèmes\u00a0:" in digest(ball)
    ball.pm(ARBITER, "thèmes : aube, forêt")
    for _ in range(4):
        ball.deadline()
    assert wait(ball).ending is Ending.JUDGEMENT
    assert "départage\u00a0: Renaud" in digest(ball)


def test_a_geste_after_the_last_note_of_a_message_belongs_to_the_same_mouvement():
    ball = danced()
    ball.deadline()
    notes = [f"note {name} : thème aube" for name in DANCERS]
    ball.pm(ARBITER, "\n".join([*notes, "encourager Éloi"]))
    assert presences(ball) == [8, 8, 7, 4]


def test_marks_and_private_votes_stay_out_of_sight():
    ball = danced()
    answers = [ball.pm("Perrin", "Je vote pour Mahaut"), ball.pm(ARBITER, "note Éloi : aphorisme")]
    assert "Mahaut" in answers[0].private["Perrin"]
    assert "Mahaut" in ball.pm("Perrin", "aide").private["Perrin"]
    seen = ball.tableau() + ball.pm("Éloi", "aide").private["Éloi"]
    seen += "".join(answer.public for answer in answers)
    assert "Perrin" not in seen
    assert "aphorisme" not in seen


def test_a_word_posted_in_the_topic_is_refused_out_of_sight():
    answer = signed_up({}).post("Perrin", "mot : tocsin")
    assert (answer.outcome, answer.public, list(answer.private)) == ("refused", "", ["Perrin"])


def test_detail_gives_the_last_scored_rp_and_its_account():
    ball = danced(("Mahaut", f"{OTHER_RP} (gifle à Éloi)"))
    ball.deadline()
    mark_all(ball, "thème forêt, rime")
    detail = ball.pm("Mahaut", "détail").private["Mahaut"]
    assert OTHER_RP in detail
    assert "gifle à Éloi −1" in detail


def test_an_edited_rp_keeps_its_place_and_goes_back_to_the_queue():
    ball = danced(("Renaud", f"{RP} (compliment)"))
    ball.post("Éloi", "(sourire à Renaud)")
    first = queue(ball)[0].id
    mark_all(ball)
    edit(ball, "Renaud", f"{OTHER_RP} (moquerie à Éloi)")
    assert queue(ball) == ()
    assert "sourire à Renaud" in ball.pm(ARBITER, "admettre Renaud").public
    (again,) = queue(ball)
    assert (again.role, again.text) == ("tirade", OTHER_RP)
    assert again.id != first
    ball.deadline()
    mark_all(ball, "thème forêt, ironie")
    assert presences(ball) == [11, 9, 1, 4]


def test_an_edited_gesture_replaces_the_first_and_a_deleted_rp_can_be_dropped():
    ball = danced()
    ball.post("Renaud", "(gifle à Éloi)")
    edit(ball, "Renaud", "(salut)")
    edit(ball, "Sibylle", RP, deleted=True)
    ball.pm(ARBITER, "admettre Renaud\nadmettre Sibylle")
    assert [ornament.figure for ornament in ball.game.state.current.ornaments] == ["salut"]
    assert [text.author for text in queue(ball)] == ["Renaud", "Mahaut", "Éloi"]


def test_an_edit_comes_too_late_once_its_mouvement_is_scored():
    ball = danced()
    ball.deadline()
    mark_all(ball)
    edit(ball, "Renaud", OTHER_RP)
    assert ball.pm(ARBITER, "admettre Renaud").outcome == "refused"
    assert queue(ball) == ()


def test_a_late_post_is_admitted_until_the_scoring_and_never_into_the_next_mouvement():
    ball = opened()
    ball.post("Renaud", RP)
    ball.deadline()
    assert [ball.post(name, RP).outcome for name in ("Mahaut", "Éloi")] == ["refused"] * 2
    ball.pm(ARBITER, "admettre Mahaut")
    assert [text.role for text in queue(ball)] == ["tirade", "réplique"]
    mark_all(ball)
    assert ball.pm(ARBITER, "admettre Éloi").outcome == "refused"
    assert queue(ball) == ()


def test_striking_a_tirade_makes_a_tirade_of_its_replique():
    ball = danced(("Renaud", f"{RP} (baiser)"), ("Mahaut", f"{RP} (s'éloigner)"))
    ball.pm(ARBITER, "note Mahaut : cohérence\nignorer Renaud")
    assert (queue(ball)[0].author, queue(ball)[0].role) == ("Mahaut", "tirade")
    assert ball.game.state.current.ornaments == []


def test_striking_a_vote_brings_back_the_one_before():
    ball = opened()
    ball.post("Perrin", "Je vote pour Mahaut")
    ball.post("Perrin", "Je vote pour Sibylle")
    ball.pm(ARBITER, "ignorer Perrin")
    assert "Perrin pour Mahaut." in ball.tableau()


def test_a_replayed_scoring_waits_with_its_marks_and_keeps_the_next_list():
    ball = signed_up(seed="a")
    ball.deadline()
    ball.deadline()
    ball.post("Renaud", RP)
    ball.deadline()
    mark_all(ball, "thème aube, rime")
    scored, passe = presences(ball), ball.game.state.current.order
    rolled = ball.opened.record.rolled
    assert "valider" in ball.pm(ARBITER, "défi : ironie\nrejouer").private[ARBITER]
    assert presences(ball) == [5, 6, 5, 6]
    assert [text.note for text in queue(ball)] == ["note Renaud : thème aube, rime"]
    assert ball.post("Éloi", RP).outcome == "refused"
    ball.pm(ARBITER, "valider")
    again = ball.game.state.current
    assert (presences(ball), again.order, again.doubled) == (scored, passe, ["ironie"])
    assert ball.opened.record.rolled == rolled


def test_a_replay_counts_again_who_has_left_since_and_keeps_later_corrections():
    ball = danced()
    ball.deadline()
    mark_all(ball)
    ball.post("Éloi", "J'abandonne")
    ball.pm(ARBITER, "corriger Mahaut +4 : défi\nrejouer")
    ball.pm(ARBITER, "note Renaud : rien\nnote Éloi : deux thèmes")
    assert presences(ball) == [5, 12, 5, 4]


def test_an_rp_danced_on_a_replayed_result_comes_back_with_it():
    ball = danced()
    ball.deadline()
    mark_all(ball)
    ball.post("Sibylle", RP)
    ball.pm(ARBITER, "rejouer")
    ball.pm(ARBITER, "valider")
    assert [text.text for text in queue(ball)] == [RP]


def test_replaying_the_final_reopens_a_finished_ball_and_lifts_a_fall():
    ball = opened()
    ball.deadline()
    ball.deadline()
    ball.post("Renaud", RP)
    ball.post("Éloi", "(croche-pied à Renaud)")
    ball.post("Sibylle", "(croche-pied à Renaud)")
    ball.deadline()
    mark_all(ball)
    assert ball.game.winners()["or"] == ["Mahaut"]
    ball.pm(ARBITER, "rejouer")
    assert not ball.finished
    assert ball.players()["Renaud"]["en_lice"]
    ball.pm(ARBITER, "note Renaud : deux thèmes, poésie, pas de danse")
    assert ball.game.winners()["or"] == ["Renaud"]


def test_an_entered_rp_is_published_and_an_entered_word_is_not():
    ball = signed_up({})
    answer = ball.pm(ARBITER, "pour Renaud : mot : tocsin\nthèmes : aube, forêt")
    assert "tocsin" in answer.private["Renaud"]
    assert "tocsin" not in answer.public
    assert "forêt" not in answer.public
    ball.deadline()
    assert RP in ball.pm(ARBITER, f"pour Renaud : {RP} (salut)").public
    assert queue(ball)[0].remarks == ["déclare : salut"]


def test_backstage_holds_gestures_but_no_rp():
    ball = opened(coulisses=True)
    assert say(ball, "Renaud", RP, Channel.BACKSTAGE).outcome == "ignored"
    assert say(ball, "Renaud", f"{RP} (salut)", Channel.BACKSTAGE).outcome == "accepted"
    assert queue(ball) == ()


def test_a_ball_that_everybody_leaves_ends_with_no_winner():
    ball = opened()
    for name in DANCERS:
        ball.post(name, "J'abandonne")
    assert ball.finished
    assert ball.game.winners() == {"or": [], "argent": [], "concorde": []}
