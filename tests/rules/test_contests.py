"""The bal simplifié and the foire as the console sees them, and played at random to their end."""

from random import Random

import pytest

from service.practice.rehearsal import ARBITER, SETTING, Rehearsal
from service.rules.catalog import game_type
from service.rules.core.events import Channel, Message, Nudge, Revised
from service.rules.core.queue import digest_entry
from service.writing.renderer import Renderer
from tests.rules.shorthands import MEMBERS, play_examples, read

GAMES = ("bal-simple", "foire")
PROSE = "Je resterais ici toute la nuit si mes souliers voulaient bien me porter."
IMAGE = "[img]https://images.example/a.jpg[/img]"
COMMANDS = (
    "rejouer", "valider", "ignorer {name}", "admettre {name}", "corriger {name} -3", "file",
    "note {name} : ok", "pour {name} : {post}", "inscrire {name} : {post}",
    "remplacer {name} par Lubin",
)  # fmt: skip
POSTS = (
    PROSE, IMAGE, f"{PROSE} {IMAGE}", f"Mon stand\n{PROSE} {IMAGE}", "Ce n'était pas mon rp.",
    "Je vote pour {name}", "J'invite {name}", "Je me présente à {name}", "Je me désinscris",
    "Je m'inscris comme cavalier (Charisme 0) et j'invite {name}",
    "Je m'inscris comme dame (Charisme 3) et je me présente à {name}",
)  # fmt: skip


def opened(game):
    return Rehearsal(game, game_type(game).sample_options, dice=[])


def waiting_for_marks(game):
    played, pick = opened(game), Random(1)
    play_examples(played, pick)
    play_examples(played, pick)
    played.deadline()
    play_examples(played, pick)
    return played


def preview(played):
    return read(Renderer(SETTING, played.game.id).render("arbiter#preview", played.game.preview()))


@pytest.mark.parametrize("game", GAMES)
def test_every_grade_is_read_back_as_the_console_words_it(game):
    played = waiting_for_marks(game)
    rules = played.game
    submission = max(rules.submissions(), key=lambda one: len(rules.mark_sheet(one).marks))
    marks, name = rules.mark_sheet(submission).marks, rules.seat(submission.seat).name
    assert len(marks) == {"bal-simple": 5, "foire": 8}[game]
    for turn in range(max(len(mark.grades) for mark in marks)):
        grades = [mark.grades[turn % len(mark.grades)] for mark in marks]
        wordings = tuple(grade.wording for grade in grades)
        answer = played.pm(ARBITER, f"note {name} : {', '.join(wordings)}")
        (marked,) = (one for one in played.game.submissions() if one.id == submission.id)
        assert marked.given == wordings
        assert f"soit {sum(grade.points for grade in grades)} " in read(answer.private[ARBITER])
        assert not answer.public
    assert wordings[0] in preview(played)
    assert preview(played).count("encore à noter") == len(played.game.submissions()) - 1
    told = read(played.tableau() + played.pm(name, "détail\n").private[name])
    assert wordings[0] not in told


@pytest.mark.parametrize(("game", "last"), [("bal-simple", "aisance"), ("foire", "éloquence")])
def test_neither_an_unfilled_line_nor_a_bare_ok_is_a_note(game, last):
    played = waiting_for_marks(game)
    entry = digest_entry(played.game, played.game.submissions()[0])
    assert entry["note"].endswith(f"{last} …")
    unfilled = played.pm(ARBITER, entry["note"])
    approved = played.pm(ARBITER, f"note {entry['author']} : ok")
    assert (unfilled.outcome, approved.outcome) == ("refused", "refused")
    assert f"« {last} » : c’est à vous de remplir les blancs" in read(unfilled.private[ARBITER])
    assert f", {last}." in read(approved.private[ARBITER])


@pytest.mark.parametrize("game", GAMES)
def test_a_game_without_dice_never_speaks_of_a_seed(game):
    played = waiting_for_marks(game)
    closing = played.pm(ARBITER, "\n".join(played.game.arbiter_examples(Random(2))))
    assert played.finished
    reopening = played.pm(ARBITER, "rejouer")
    assert not played.finished
    for answer in (played.opening, closing, reopening):
        assert answer.public
        assert "graine" not in answer.public


@pytest.mark.parametrize("game", GAMES)
def test_a_message_is_taken_to_its_end_before_the_scoring(game):
    played = waiting_for_marks(game)
    notes = played.game.arbiter_examples(Random(2))
    name = notes[0].removeprefix("note ").split(" :")[0]
    answer = played.pm(ARBITER, "\n".join([*notes, f"corriger {name} +99"]))
    assert played.finished
    assert "correction +99" in answer.public
    assert [fact.member for fact in played.game.facts()].count(played.member(name).id) >= 1


@pytest.mark.parametrize("game", GAMES)
def test_a_replayed_scoring_waits_with_its_marks(game):
    played = waiting_for_marks(game)
    played.pm(ARBITER, "\n".join(played.game.arbiter_examples(Random(2))))
    winners = played.game.winners()
    played.pm(ARBITER, "rejouer")
    assert all(one.given and one.waits for one in played.game.submissions())
    assert [control.verb for control in played.game.controls()] == ["valider", "corriger"]
    played.pm(ARBITER, "valider")
    assert played.game.winners() == winners


def meddle(played, pick):
    name, before = pick.choice(MEMBERS), played.opened.record.state
    post = pick.choice(POSTS).format(name=pick.choice(MEMBERS))
    kept = played.opened.record.last_accepted.get(played.member(name).id)
    chance = pick.random()
    if chance < 0.35:
        answer = played.pm(ARBITER, pick.choice(COMMANDS).format(name=name, post=post))
    elif chance < 0.45:
        answer = played.pm(name, pick.choice(("aide", "détail", post)))
    elif chance < 0.55 and kept:
        now = Message(played.now, kept.author, Channel.TOPIC, post, kept.id)
        answer = played.apply(Revised(now, played.now, True, deleted=pick.random() < 0.3), name)
    else:
        answer = played.post(name, "J'abandonne" if pick.random() < 0.04 else post)
    if answer.outcome != "accepted":
        assert played.opened.record.state == before


def play_at_random(game, seed):
    pick, played, waits = Random(seed), opened(game), []
    for name in MEMBERS:
        played.member(name)
    for _ in range(20):
        waits += [wait.id for wait in played.game.waits() if [wait.id] != waits[-1:]]
        for _ in range(2):
            play_examples(played, pick)
            for _ in range(seed % 4 * 3):
                meddle(played, pick)
        rules = played.game
        partners = {name: own.get("partenaire") for name, own in played.players().items()}
        assert all(partners[other] == name for name, other in partners.items() if other)
        assert all(rules.mark_sheet(one).marks for one in rules.submissions())
        assert "images.example" not in played.tableau()
        assert rules.preview() is None or "{" not in preview(played)
        played.apply(Nudge(played.now))
        if commands := rules.arbiter_examples(pick):
            assert (
                "je n’ai rien fait" not in played.pm(ARBITER, "\n".join(commands)).private[ARBITER]
            )
        if played.finished:
            break
        played.deadline()
    assert played.finished
    assert len(set(waits)) == len(waits)
    return played


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", GAMES)
def test_a_game_always_ends_and_only_those_in_play_win(game, seed):
    played = play_at_random(game, seed)
    winners = [name for names in played.game.winners().values() for name in names]
    assert all(played.players()[name]["en_lice"] for name in winners)
    assert winners or seed
