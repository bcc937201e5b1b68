import re
from pathlib import Path
from random import Random

import pytest

from parsers.errors import Invalid
from parsers.french.names import Names
from parsers.french.text import Text
from parsers.moves.answers import is_right
from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules.core import referee
from service.rules.core.events import Channel, Message, Revised
from service.rules.core.surroundings import Surroundings
from service.rules.games.soldats.options import bank
from service.rules.kits.questions import read_questions

NAMES = ("Oriane", "Colin", "Sibylle")
QUESTIONS = "Ville des sacres ?;Reims\nÉpée de Roland ?;Durandal\nFleuve de Tours ?;Loire\n"


def begun(count=2, kind=Rehearsal, **options):
    chosen = {"largeur": 3, "hauteur": 2, "questions": QUESTIONS, "joueurs_max": count} | options
    table = kind("soldats", chosen, dice=[])
    for name in NAMES[:count]:
        table.post(name, "Je m'inscris")
    return table


def at_war():
    table = begun()
    for text in ("Reims", "1 à 3", "Durandal", "Je commence"):
        table.post("Oriane", text)
    return table


def said(table, name, text):
    return Message(table.now, table.member(name), Channel.TOPIC, text, 900)


@pytest.mark.parametrize(
    ("post", "outcome"),
    [
        ("De 14 à 16, je suis au travail", "ignored"),
        ("4 sur 5, pas mal", "ignored"),
        ("1-4, et que ça saute", "accepted"),
        ("1-6, merci", "refused"),
    ],
)
def test_a_mere_pair_of_numbers_among_other_words_is_a_move_only_if_it_can_be(post, outcome):
    assert at_war().post("Oriane", post).outcome == outcome


def test_the_example_of_the_players_page():
    page = (Path(__file__).parents[2] / "docs/regles/soldats.md").read_text("utf-8")
    options, *lines = re.search(r"```partie\n(.*?)\n```", page, re.DOTALL)[1].split("\n")
    table = Rehearsal("soldats", dict(re.findall(r"(\w+) = (\w+)", options)), dice=[])
    for line in lines:
        answer = (
            table.deadline() if line == "(échéance)" else table.post(*line.split(" (sujet) : "))
        )
        assert answer.outcome == "accepted", line
        assert "sauf sur" not in answer.public
    assert table.game.winners() == {"champion": ["Oriane"]}


@pytest.mark.parametrize("seed", range(3))
def test_the_board_stays_connected_and_no_cell_holds_two_soldiers(seed):
    options = {"largeur": 4, "hauteur": 3, "tours_calmes": 1, "diagonales": seed == 2}
    table, pick = Rehearsal("soldats", options, seed=str(seed)), Random(seed)
    for name in NAMES:
        table.post(name, "Je m'inscris")
    while not table.finished:
        game = table.game
        awaited = [game.seat(key) for key in game.waits()[0].awaited]
        if not awaited:
            table.deadline()
            continue
        move = game.simulated_moves(awaited[0].member, pick)[0].text
        if move[0].isdigit() and game.state.position.tour == 1 and "en" in move:
            move = "Je passe"
        if "retire" in move and pick.random() < 0.5:
            move = re.sub(r"\d+$", str(pick.randint(1, 12)), move)
        table.post(awaited[0].name, move)
        held = [cell for player in table.players().values() for cell in player["cases"]]
        black = table.game.state.position.black
        assert len({*held, *black}) == len(held) + len(black)
        left = {divmod(cell - 1, 4) for cell in range(1, 13) if cell not in black}
        reached = [left.pop()]
        for y, x in reached:
            gap = max if seed == 2 else sum
            near = {(v, u) for v, u in left if gap((abs(v - y), abs(u - x))) == 1}
            left -= near
            reached += near
        assert not left
    assert black


def test_nothing_shown_gives_an_answer_away():
    table = begun(rythme="direct")
    asked = [table.pm("Oriane", text).private["Oriane"] for text in ("aide", "Reims", "Paris")]
    shown = [*asked, table.post("Oriane", "1 attaque en 2").public, table.tableau()]
    assert not re.search("Reims|Roland|Durandal", "".join([*shown, table.opening.public]))
    assert asked[1] == begun(rythme="direct").pm("Oriane", "Paris").private["Oriane"]


def test_a_turn_takes_a_move_before_its_post_but_a_question_takes_no_answer():
    table = at_war()
    step = referee.step(table.opened.record, said(table, "Oriane", "1 en 4"))
    assert referee.step(step.record, said(table, "Colin", "5 en 2")).outcome == "accepted"
    table = begun()
    table.post("Oriane", "Reims")
    step = referee.step(table.opened.record, said(table, "Oriane", "1 à 3"), [])
    assert referee.step(step.record, said(table, "Colin", "Durandal"), []).outcome == "ignored"


def test_an_edited_answer_does_not_count():
    table = begun()
    edit = Revised(said(table, "Colin", "Reims"), table.now, was_accepted=False)
    assert table.apply(edit).outcome == "ignored"
    assert table.post("Colin", "Reims").outcome == "accepted"


def test_whoever_misses_the_roll_call_gets_no_soldiers():
    table = begun(3, rythme="direct", debut="14/03/2027 21h")
    assert table.game.options.delai.total_seconds() == 90
    assert table.post("Colin", "Présent").outcome == "refused"
    table.deadline()
    table.post("Colin", "Présent")
    table.post("Sibylle", "Présente !")
    table.deadline()
    table.post("Colin", "Reims")
    table.post("Colin", "1 à 3")
    assert [p["cases"] for p in table.players().values()] == [[], [1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize("command", ["rejouer", "ignorer Oriane"])
def test_the_arbiter_takes_a_move_back(command):
    table = at_war()
    before = table.players()
    table.post("Oriane", "1 en 4")
    table.pm(ARBITER, command)
    assert table.players() == before
    assert table.post("Oriane", "2 en 5").outcome == "accepted"


@pytest.mark.parametrize("leaves_at", [0, 1, 5])
def test_the_arbiter_fills_a_vacant_seat_and_a_step_back_leaves_it_filled(leaves_at):
    table = begun(3)
    posts = ["Reims", "1, 2", None, "Durandal", "Je commence", "Je passe"]
    for number, text in enumerate(posts):
        if number == leaves_at:
            table.post("Sibylle", "J'abandonne")
        if text:
            table.post("Oriane", text)
        else:
            table.post("Colin", "3, 4")
        if number == leaves_at:
            assert table.pm(ARBITER, "remplacer Sibylle par Gui").outcome == "accepted"
    assert table.pm(ARBITER, "rejouer").outcome == "accepted"
    assert table.players()["Gui"] == {"cases": [5, 6], "en_lice": True}


def test_the_seat_of_an_eliminated_player_is_not_vacant():
    table = begun(3, largeur=4, hauteur=2)
    table.post("Oriane", "Reims")
    for name, text in zip(NAMES, ("1, 2", "5, 6", "3, 4"), strict=True):
        table.post(name, text)
    for text in ("Durandal", "Je commence", "1 en 5"):
        table.post("Oriane", text)
    for _ in range(3):
        table.deadline()
    assert table.post("Oriane", "2 en 6").outcome == "accepted"
    assert table.pm(ARBITER, "remplacer Colin par Gui").outcome == "refused"


def test_a_forum_gets_no_question_twice_until_all_are_used():
    facts, asked = [], []

    class Later(Rehearsal):
        surroundings = Surroundings(recall=lambda kind: [f for f in facts if f.kind == kind])

    for _ in range(5):
        game = begun(kind=Later).game
        asked.append(game.state.position.question.reponses[0])
        facts += game.facts()
    assert asked == ["Reims", "Durandal", "Loire", "Reims", "Durandal"]


def test_every_spelling_of_the_bank_is_taken():
    assert len(bank()) >= 150
    for one in bank():
        for answer in one.reponses:
            assert is_right(Text.of(answer), one.question, one.reponses, Names({}))


@pytest.mark.parametrize(
    "text",
    [
        "Mon quiz;;\n;;\nQuestion;Réponse;\n\nQui, déjà ?;Hugo;Victor Hugo\n",
        'Mon quiz\n"Qui, déjà ?",Hugo,Victor Hugo\n',
        "N°\tRéponses\tQuestion\tThème\n1\tHugo|Victor Hugo\tQui, déjà ?\tlettres\n",
        '[[questions]]\nquestion = "Qui, déjà ?"\nreponses = ["Hugo", "Victor Hugo"]\n',
    ],
)
def test_a_file_of_questions(text):
    (one,) = read_questions(text)
    assert (one.question, one.reponses) == ("Qui, déjà ?", ("Hugo", "Victor Hugo"))


@pytest.mark.parametrize(
    "text", ["Qui ?;Hugo\n\nOù ?;\n", '\n\n[[questions]]\nquestion = "Où ?"\n', "Qui ?;A\n\n;B\n"]
)
def test_a_fault_names_its_line(text):
    with pytest.raises(Invalid, match="line 3"):
        read_questions(text)
