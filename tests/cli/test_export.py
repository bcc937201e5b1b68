"""`heraut export`, then `heraut play`: the same game, in the plainest words that will do."""

import json
import os
import tomllib

import pytest
from sqlalchemy import delete, select

from service.rules.catalog import GAMES
from service.rules.core import dice
from service.rules.core.state import Stage
from service.store.tables import MessageRow, TraceRow
from service.worker.admin import game_files
from service.worker.referee import surroundings
from tests.console.visit import RPS, Visit, dance, open_fair, open_floor
from tests.worker.shortcut import PLAYERS, Shortcut, brief_options, fewest_players, open_ready
from tests.worker.test_fete import ALONG, JOUTE, close, post, proclaim, run_on
from tests.worker.world import HOLD, SIGN_UP, STRIKE, World

pytestmark = pytest.mark.long

PLAIN = {"game", "about", "seed", "options", "step", "result"}
PLAIN |= {"by", "post", "pm", "deadline", "outcome"}
MARKS = "expérience 1, rêve 1, confiance 1, attestation 1, éloquence 1"


@pytest.fixture
def exported(world, admin, heraut, tmp_path):
    """The optional keys of a game's scenario, which must play to what `status` shows."""

    def export(ref=None):
        code, text, error = admin("export", ref or world.ref)
        assert code == 0, error
        (tmp_path / "game.toml").write_text(text, encoding="utf-8")
        played, real = json.loads(heraut("play", "game.toml", "--json")[1]), world.game(ref)
        export.scenario = scenario = tomllib.loads(text)
        assert played["steps"][-1]["players"] == real["players"]
        assert scenario["result"] == {key: real[key] for key in ("finished", "winners")}
        assert scenario["result"] == {key: played[key] for key in ("finished", "winners")}
        assert ("holds the seed" in error) != real["finished"]
        return {*scenario, *(key for step in scenario["step"] for key in step)} - PLAIN

    return export


@pytest.mark.parametrize("name", game_files.READY)
def test_an_organisers_game_is_exported_with_its_file(world, exported, name):
    open_ready(world, name)
    Shortcut(world).play()
    assert world.game()["finished"]
    assert exported() == set()


@pytest.mark.parametrize("game", GAMES)
def test_an_ordinary_game_needs_no_optional_key_in_mid_play_or_at_its_end(world, exported, game):
    world.open(game, **brief_options(game))
    table = Shortcut(world, players=fewest_players(game))
    table.play(until=lambda game: game.state.stage is Stage.PLAY)
    assert exported() == set()
    table.play()
    assert world.game()["finished"]
    assert not table.opened.game.state.void
    assert exported() == set()


def test_grace_a_pause_an_outage_and_another_arbiters_name_leave_no_mark(world, exported):
    world.duel(grace="10min")
    world.say("pause")
    world.wait(days=3)
    world.say("reprendre")
    world.pm("Aliénor", STRIKE)
    world.board.closed = True
    world.wait(days=2)
    world.tick()
    world.board.closed = False
    world.wait(hours=1)
    world.pm("Gauvain", HOLD)
    world.settle()
    world.post("Pipeau", 'Quel """choc""" \\ ! \u202e\x9b\n\n\tcafe\u200d')
    world.wait(minutes=11)
    world.settle()
    assert world.game()["winners"]["champion"] == ["Aliénor"]
    assert exported() == set()
    assert {step.get("by") for step in exported.scenario["step"]} >= {"Arbitre", "Pipeau"}


def test_an_order_mended_within_grace_and_one_that_came_late(world, exported):
    world.duel(PLAYERS, grace="10min")
    for name in PLAYERS:
        world.pm(name, STRIKE)
    world.settle()
    for name in PLAYERS:
        world.pm(name, HOLD)
    world.settle()
    world.wait(minutes=20)
    world.pm("Aliénor", STRIKE)
    world.settle()
    assert exported() == {"hold", "ends", "late"}
    assert exported.scenario["step"][-1]["outcome"] == "refused"


def test_one_of_several_waits_ends_first(world, exported):
    world.duel(PLAYERS)
    world.wait(hours=10)
    for name in Shortcut(world).opened.game.bracket()[0]["matches"][0]["names"]:
        world.pm(name, HOLD)
    world.settle()
    world.wait_for_deadline()
    world.settle()
    assert exported() == {"ends"}


def test_edits_deletions_and_a_renamed_member(world, exported):
    world.open(grace="0s")
    slip, first = world.post("Aliénor", "Je m'inscris (Force 5)"), world.post("Gauvain", SIGN_UP)
    gone = world.post("Mahaut", SIGN_UP)
    world.settle()
    world.board.edit(slip, SIGN_UP)
    world.board.edit(first, SIGN_UP.replace("Force 5", "Force 4"))
    world.board.delete(gone)
    world.board.rename(world.ids["Gauvain"], "Le Chevalier au Lion")
    world.wait(minutes=16)
    world.settle()
    assert world.say("admettre Lion\nadmettre Mahaut").whole
    assert {name: one["force"] for name, one in world.game()["players"].items()} == {
        "Le Chevalier au Lion": 4,
        "Aliénor": 5,
    }
    assert exported() == {"edits", "deleted", "renamed"}


def test_a_reply_that_the_forum_merged_and_its_edit(db, exported):
    world = World(db, engine="mybb")
    world.open()
    world.wait(hours=2)
    world.settle()
    first = world.post("Aliénor", SIGN_UP)
    world.settle()
    assert world.post("Aliénor", "Je m'inscris (Force 2)") == first
    world.settle()
    world.board.edit(first, world.board.post(first).text.replace("2)", "3, Cha 9, Int 4)"))
    world.wait(minutes=16)
    world.settle()
    assert world.game()["players"]["Aliénor"]["force"] == 3
    assert exported(world.ref) == {"joins", "edits"}


def test_arbiters_who_change_and_members_who_are_looked_up(world, exported):
    world.duel()
    world.pm("Bailli", "arbitre : Thibaut", world.ref)
    world.pm("Thibaut", "remplacer Gauvain par Personne", world.ref)
    world.pm("Thibaut", "remplacer Gauvain par mahaut", world.ref)
    world.settle()
    assert list(world.game()["players"]) == ["Aliénor", "Mahaut"]
    assert exported() == {"arbiters", "organiser", "members"}


def test_a_game_reopened_after_its_end_goes_on_with_its_second_seed(world, exported):
    world.duel()
    for _ in range(2):
        world.pm("Aliénor", STRIKE)
        world.pm("Gauvain", HOLD)
        world.settle()
        assert world.game()["finished"]
        reserve = world.row().opened.reserve
        assert world.say("rejouer").whole
        world.settle()
    assert exported() == {"later_seeds"}
    assert reserve not in exported.scenario["later_seeds"]


def test_ok_approves_what_the_forums_own_word_list_proposed(world, exported):
    open_floor(world)
    with world.db.writing() as tx:
        surroundings.keep(tx, "comte", {"vulgar": ["vin de notre hôte"]})
    dance(world)
    with world.db.writing() as tx:
        surroundings.keep(tx, "comte", {})
    assert world.say("\n".join(f"note {name} : ok" for name in RPS)).whole
    assert exported() == {"words"}


def test_attachments_and_the_consoles_forms(world, exported):
    open_fair(world)
    page = Visit(world, "Prévôt").get(f"/parties/{world.ref}")
    assert page.command("Inscrire un membre", "Mahaut", "Du miel.\nclore").status == 200
    assert world.say(f"note Gauvain : {MARKS}, échoppe 2").whole
    assert exported() == {"form"}


def test_a_file_of_questions_and_those_that_an_earlier_game_asked(world, exported):
    rows = "".join(f"Combien font {n} et {n} ?;{2 * n}\n" for n in range(1, 30))
    for _ in range(2):
        world.open("soldats", **brief_options("soldats"), questions=rows)
        Shortcut(world, players=PLAYERS[:2]).play()
    assert exported() == {"facts"}


def test_a_fete_lends_characteristics_and_bars_the_bedridden(world, exported, admin, monkeypatch):
    monkeypatch.setattr(dice, "value_of", lambda seed, number, faces: 1)
    proclaim(world, '[[jeux]]\njeu = "armure"\n' + JOUTE + ALONG)
    for name in PLAYERS[:2]:
        post(world, "armure-2", name, "Je m'inscris (F7, Intelligence 7, Charisme 5, niveau 1)")
        post(world, "joute-3", name, "Je m'inscris")
    close(world, "armure-2")
    for name in PLAYERS[:2]:
        post(world, "armure-2", name, "J'entre avec ma hache, en cotte matelassée")
    world.settle()
    world.pm("Aliénor", "Attaque +9, Défense +0, je vise la tête, je protège le torse", "armure-2")
    world.pm("Gauvain", "Attaque +0, Défense +0, je vise le torse, je protège le torse", "armure-2")
    run_on(world)
    assert list(world.game("joute-3")["players"]) == ["Aliénor"]
    assert exported("joute-3") == {"fete_facts", "barred"}
    assert "export each of its games" in admin("export", "fete-1")[2]


def test_a_note_written_before_its_text_needs_the_dates(world, exported):
    open_floor(world)
    world.pm("Prévôt", "note Mahaut : rien", world.ref)
    held = world.board.mail.pms.popitem()
    dance(world, close=False)
    world.board.mail.pms.update([held])
    world.wait(minutes=6)
    world.settle()
    assert exported() >= {"at", "opened"}
    assert exported.scenario["step"][-1]["outcome"] == "refused"


def test_a_game_that_would_play_otherwise_is_not_exported(world, admin):
    world.duel()
    with world.db.writing() as tx:
        tx.scalars(select(MessageRow)).first().text = SIGN_UP.replace("5", "6")
    code, text, error = admin("export", world.ref)
    assert (code, text, "it ends otherwise" in error) == (1, "", True)
    with world.db.writing() as tx:
        tx.execute(delete(TraceRow).filter_by(kind="opening"))
    assert "did not keep its steps" in admin("export", world.ref)[2]


def test_the_file_is_new_and_its_owners_alone(world, admin, tmp_path):
    world.open()
    file = tmp_path / "joute.toml"
    assert admin("export", world.ref, "--output", file)[:2] == (0, "")
    assert tomllib.loads(file.read_text(encoding="utf-8"))["step"] == []
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0
    assert "exists already" in admin("export", world.ref, "--output", file)[2]
    assert "cannot be written" in admin("export", world.ref, "--output", file / "under")[2]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('by = "A", post = "Oyez", edits = 1', "step.1: step 1 is not an earlier post"),
        ('by = "A", pm = "Oyez", edits = 1', "edits goes with post"),
        ('deadline = true, ends = ["x"]', "choose among: inscriptions"),
    ],
)
def test_a_misused_optional_key_is_one_sentence(heraut, tmp_path, step, cause):
    (tmp_path / "a.toml").write_text(f'game = "joute"\nseed = "a"\nstep = [{{ {step} }}]')
    code, _, error = heraut("play", "a.toml")
    assert (code, cause in error) == (1, True)
