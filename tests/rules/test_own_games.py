import re
from pathlib import Path
from random import Random

import pytest

from parsers.errors import Invalid
from parsers.moves.jet import read_jet
from service.practice.rehearsal import ARBITER, Rehearsal
from service.practice.simulation import play_one
from service.worker.admin import game_files

NAMES = ("Aude", "Brice", "Cécile")
QUESTIONS = [{"question": "Quel fleuve passe à Tours ?", "reponses": ["Loire"]}]
DOCS = Path(__file__).parents[2] / "docs"


def from_file(folder, text):
    (folder / "jeu.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return game_files.read_game_file("jeu.toml", folder)


def begun(game, sign_up="Je m’inscris", dice=(), **options):
    table = Rehearsal(game, options, dice=list(dice))
    for name in NAMES:
        table.post(name, sign_up)
    table.deadline()
    return table


def column(table, key):
    return [standing[key] for standing in table.players().values()]


@pytest.mark.parametrize(
    ("jet", "total"),
    [("2d6 - 2", 5), ("d6 × (Force + 1)", 24), ("-force / 2", -4), ("1d6 / 0 + 1D6", 4)],
)
def test_a_jet(jet, total):
    dice = iter((3, 4))
    assert read_jet(jet, ["force"]).total({"force": 7}, lambda faces: next(dice)) == total


@pytest.mark.parametrize(
    "jet",
    ["", "2 ** 9", "__import__('os')", "ruse", "99d6", "1d1", "2 (3)", "1 +", "()", "(" * 200],
)
def test_a_jet_that_is_refused(jet):
    with pytest.raises(Invalid):
        read_jet(jet, ["force"])


def test_the_manuals_file_is_read_however_it_was_saved(tmp_path):
    text = re.search(r"(?s)```toml\n(.*?)```", (DOCS / "jeux-maison.md").read_text("utf-8"))[1]
    typed = text.replace("modele", '"Modèle"').replace('"epreuve"', '"Épreuve"')
    typed = typed.replace("seuil", "Seuil").replace("\n", "\r\n").encode("utf-8-sig")
    assert from_file(tmp_path, typed) == from_file(tmp_path, text)


def test_mistakes_come_all_together_each_with_its_key(tmp_path):
    with pytest.raises(Invalid) as raised:
        from_file(tmp_path, 'modele = "epreuve"\nmanche = 2\njet = "2d6 + ruse"\nelimination = -1')
    keys = [
        line.split(" : ")[0] for line in raised.value.french.removeprefix("jeu.toml : ").split("\n")
    ]
    assert sorted(keys) == ["elimination", "jet", "manche", "titre"]


@pytest.mark.parametrize("name", game_files.READY)
def test_a_ready_game_is_played_to_its_end(name):
    own = game_files.resolved(name, {}, Path())
    assert play_one(own.game, own.options, players=4, seed=1).has_winner


def test_a_characteristic_of_the_organisers_own_is_taken_as_given():
    options = {"caracteristiques": ["Agilité", "force"], "jet": "agilite + force"}
    table = begun("epreuve", "Je m’inscris (agilite 80, Force 5)", **options)
    table.deadline()
    assert column(table, "points") == [85] * 3


def test_a_tale_keeps_its_formatting_and_a_name_stays_text():
    rows = [{"seuil": 0, "points": 1, "recit": ["[b]{joueur}[/b] {{ 7 * 7 }} [quote]"]}]
    table = Rehearsal("epreuve", {"jet": "1", "resultat": rows}, dice=[])
    for name in ("Aude", "[i]Brice[/i]"):
        table.post(name, "Je m’inscris")
    table.deadline()
    public = table.deadline().public
    assert "[b]Aude[/b] {{ 7 * 7 }}" in public
    assert "[i]Brice" not in public
    assert "[quote]" not in public


@pytest.mark.parametrize("game", ["joute", "attitudes"])
def test_a_forfeit_ends_a_series(game):
    table = Rehearsal(game, {"victoires": 2}, seed="série")
    for name in NAMES[:2]:
        table.post(
            name, "Je m’inscris" + " (Force 5, Charisme 5, Intelligence 5)" * (game == "joute")
        )
    table.deadline()
    assert "Victoires" in table.tableau()
    table.post("Aude", "J’abandonne")
    assert table.game.winners()["champion"] == ["Brice"]


@pytest.mark.parametrize("game", ["joute", "armure", "escrime", "attitudes"])
def test_a_series_makes_every_duel_longer(game):
    once, twice = (
        sum(play_one(game, {"victoires": n}, players=2, seed=seed).turns for seed in range(3))
        for n in (1, 2)
    )
    assert twice > 1.5 * once


def test_the_arbiter_scores_nothing_at_a_quiz():
    table = Rehearsal("quiz", {"questions": QUESTIONS})
    assert table.post(ARBITER, "La Loire").outcome == "ignored"
    assert not table.finished


def test_a_secret_quiz_answers_right_and_wrong_alike():
    tables = [Rehearsal("quiz", {"questions": QUESTIONS, "secret": True}) for _ in range(2)]
    answers = [
        table.pm("Aude", text) for table, text in zip(tables, ("Loire", "Seine"), strict=True)
    ]
    assert answers[0] == answers[1]
    assert tables[0].tableau() == tables[1].tableau()
    for table in tables:
        table.deadline()
    assert [table.game.winners()["champion"] for table in tables] == [["Aude"], []]


@pytest.mark.parametrize("seed", range(4))
def test_an_anonymous_concours_looks_the_same_whoever_wrote_and_voted(seed):
    seen = []
    for pick in (Random(seed), Random(~seed)):
        table = Rehearsal("concours", {"anonyme": True, "jury": {"style": 5}}, seed=str(seed))
        names = pick.sample([*NAMES, "Didier", "Éloi"], 3)
        answers = [table.pm(n, f"Mon poème : vers {i}, j’abandonne") for i, n in enumerate(names)]
        answers += [table.deadline(), table.pm("Badaud", str(pick.randint(1, 3)))]
        answers += [table.pm(ARBITER, f"pour {names[0]} : 9"), table.deadline()]
        answers += [table.pm(ARBITER, "note 1 : style 2"), table.pm(ARBITER, f"exclure {names[1]}")]
        queue = table.pm(ARBITER, "file").private[ARBITER]
        assert "vers" in queue
        assert not any(name in queue for name in names)
        seen.append([*(answer.public for answer in answers), table.tableau()])
    assert seen[0] == seen[1]
