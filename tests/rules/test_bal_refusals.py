"""Every reason for which the bal refuses a message is reached, and put into words."""

import re
from copy import deepcopy
from dataclasses import replace
from datetime import timedelta
from functools import cache

import pytest

from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules.core.events import Channel, Message
from service.writing.environment import BUILT_IN

RP = "Je danserais jusqu'à l'aube si mes souliers voulaient bien me suivre."
ROLES = {"Renaud": "danseur", "Mahaut": "danseuse", "Éloi": "danseur", "Sibylle": "danseuse"}

# A ball, moment by moment. `>` opens a PM, and None is a deadline.
MOMENTS = {
    "sign-ups": [f"{name}: Je m'inscris comme {role} (Charisme 5)" for name, role in ROLES.items()]
    + ["Gui: Je m'inscris comme danseur (Charisme 5)", "Gui: >mot : tocsin"],
    "themes": [None],
    "honour": [f"{ARBITER}: >thèmes : aube, forêt"],
    "posting": [
        f"Renaud: {RP} (baiser) (excuses à Éloi)",
        f"Mahaut: {RP} (salut)",
        f"{ARBITER}: >rappel Éloi\nrappel Éloi\npasse supplémentaire",
    ],
    "marking": [None, f"Éloi: {RP}"],
    "passe": [f"{ARBITER}: >note Renaud : rien\nnote Mahaut : rien"],
    "review": [f"{ARBITER}: >rejouer"],
    "danced": [f"{ARBITER}: >valider", "Éloi: (salut)"],
    "tie": [None, None, None],
}

CASES = {
    "role_unclear": ("sign-ups", "Perrin: Je m'inscris"),
    "word_in_public": ("sign-ups", "Perrin: mot : genêt"),
    "not_one_word": ("sign-ups", "Gui: >mot : genêt fleuri"),
    "urn_full": ("sign-ups", "Perrin: >mot : genêt"),
    "votes_not_open": ("sign-ups", "Perrin: Je vote pour Mahaut"),
    "bad_themes": ("sign-ups", f"{ARBITER}: >thèmes : aube"),
    "bad_couple": ("sign-ups", f"{ARBITER}: >couple Gui et Gui"),
    "words_closed": ("themes", "Gui: >mot : genêt"),
    "not_open_yet": ("themes", f"Renaud: {RP}"),
    "couples_drawn": ("themes", f"{ARBITER}: >couple Gui et Mahaut"),
    "honour_first": ("honour", f"Éloi: {RP}"),
    "themes_too_late": ("honour", f"{ARBITER}: >thèmes : genêt, tocsin"),
    "dancers_do_not_vote": ("honour", "Éloi: Je vote pour Mahaut"),
    "one_vote_a_role": ("honour", "Gui: Je vote pour Mahaut et pour Sibylle"),
    "not_dancing": ("honour", "Perrin: Je vote pour Gui"),
    "dance_in_the_topic": ("honour", f"Renaud: >{RP}"),
    "no_rp_to_withdraw": ("honour", "Renaud: Ce n'était pas mon rp"),
    "not_for_the_arbiter": ("posting", "Éloi: (gifle à l'arbitre)"),
    "salut_is_for_the_arbiter": ("posting", "Éloi: (salut à Mahaut)"),
    "one_target": ("posting", "Éloi: (gifle à Mahaut ou à Sibylle)"),
    "aimed_at_oneself": ("posting", "Éloi: (gifle à Éloi)"),
    "partner_only": ("posting", f"Éloi: {RP} (baiser à Mahaut)"),
    "only_in_the_rp": ("posting", "Éloi: (compliment)"),
    "one_phrase": ("posting", f"Éloi: {RP} (compliment) (moquerie)"),
    "final_only": ("posting", "Éloi: (pas de danse)"),
    "no_gesture_left": ("posting", "Renaud: (salut)"),
    "gesture_twice": ("posting", "Mahaut: (salut)"),
    "kiss_in_the_tirade": ("posting", "Mahaut: (baiser)"),
    "no_kiss_to_avoid": ("posting", f"Éloi: {RP} (s'éloigner)"),
    "nothing_to_answer": ("posting", "Éloi: (rire à Renaud)"),
    "excuses_shield": ("posting", "Éloi: (gifle à Renaud)"),
    "no_rp_to_mark": ("posting", f"{ARBITER}: >note Éloi : rien"),
    "unknown_marks": ("posting", f"{ARBITER}: >note Renaud : panache"),
    "empty_note": ("posting", f"{ARBITER}: >note Renaud :"),
    "marks_clash": ("posting", f"{ARBITER}: >note Renaud : thème aube, deux thèmes"),
    "coherence_of_a_tirade": ("posting", f"{ARBITER}: >note Renaud : cohérence"),
    "bad_phrase": ("posting", f"{ARBITER}: >note Renaud : phrase -1"),
    "no_phrase_to_value": ("posting", f"{ARBITER}: >note Renaud : phrase 1"),
    "no_geste_left": ("posting", f"{ARBITER}: >encourager Mahaut"),
    "one_more_passe_only": ("posting", f"{ARBITER}: >passe supplémentaire"),
    "bad_challenge": ("posting", f"{ARBITER}: >défi : cohérence"),
    "no_tie": ("posting", f"{ARBITER}: >départage : Mahaut"),
    "nothing_to_validate": ("posting", f"{ARBITER}: >valider"),
    "posting_ended": ("marking", f"Sibylle: {RP}"),
    "marks_missing": ("marking", f"{ARBITER}: >valider"),
    "bound_by_kiss": ("passe", f"Mahaut: {RP} (moquerie à l'arbitre)"),
    "movement_scored": ("passe", f"{ARBITER}: >admettre Éloi"),
    "passe_published": ("tie", f"{ARBITER}: >passe supplémentaire"),
    "votes_closed": ("tie", "Gui: >Je vote pour Mahaut"),
    "dance_over": ("tie", "Éloi: (salut)"),
    "not_tied": ("tie", f"{ARBITER}: >départage : Gui"),
    "posted_before_the_call": ("passe", f"Sibylle: {RP}"),
}


def play(ball, step):
    if step is None:
        return ball.deadline()
    name, message = step.split(": ", 1)
    return ball.pm(name, message[1:]) if message[0] == ">" else ball.post(name, message)


@cache
def ball_at(moment):
    earlier = list(MOMENTS)[: list(MOMENTS).index(moment)]
    ball = deepcopy(ball_at(earlier[-1])) if earlier else Rehearsal("bal", {"mots_max": 1}, dice=[])
    for step in MOMENTS[moment]:
        play(ball, step)
    return ball


def test_every_reason_has_a_case():
    template = (BUILT_IN / "bal" / "refusals.j2").read_text(encoding="utf-8")
    assert set(re.findall(r"{% block (\w+)", template)) <= set(CASES)


@pytest.mark.parametrize("reason", CASES)
def test_the_reason_is_given(reason):
    moment, step = CASES[reason]
    ball = deepcopy(ball_at(moment))
    name, message = step.split(": ", 1)
    channel = Channel.PM if message[0] == ">" else Channel.TOPIC
    said = Message(ball.now, ball.member(name), channel, message.lstrip(">"), post=900)
    if reason == "posted_before_the_call":
        said = replace(said, time=said.time - timedelta(seconds=1))
    notices = ball.trial(said).notices
    assert [r["reason"] for n in notices for r in n.data.get("reasons", [])] == [reason]
    answer = ball.apply(said, name)
    assert len((answer.public or answer.private[name]).splitlines()) >= 2


def answer_to(moment, step):
    answer = play(deepcopy(ball_at(moment)), step)
    said = answer.public or "\n".join(answer.private.values())
    return said.replace("\u00a0", " ").replace("\u2060", "")


def test_a_refused_gesture_is_shown_in_a_form_that_stands():
    answer = answer_to("posting", "Éloi: (gifle à Éloi)")
    assert "On ne se gifle pas soi-même" in answer
    assert "(gifle à …)" in answer


def test_no_gesture_is_suggested_once_both_are_spent():
    assert "exemple" not in answer_to("posting", "Renaud: (baise-main)")


@pytest.mark.parametrize(
    ("mark", "hint"),
    [("thème mer", "Les thèmes"), ("faute -5", "« faute -4 »"), ("brio", "saillie")],
)
def test_an_unreadable_mark_gets_only_the_hint_that_fits(mark, hint):
    answer = answer_to("posting", f"{ARBITER}: >note Renaud : {mark}")
    assert [one for one in ("Les thèmes", "« faute -4 »", "saillie") if one in answer] == [hint]
