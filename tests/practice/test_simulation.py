import json

import pytest
from typer.testing import CliRunner

from service.cli.main import app
from service.practice.simulation import Share, play_one
from service.rules.catalog import GAMES, game_type


def simulated(*arguments):
    result = CliRunner().invoke(app, ["simulate", *map(str, arguments)], env={"LC_ALL": "C"})
    assert result.exit_code == 0, result.exception
    return result.stdout


def test_it_shows_what_an_option_does():
    duels = ("attitudes", "--players", 2, "--games", 5, "--json")
    usual, short = (
        json.loads(simulated(*duels, *more)) for more in ((), ("--option", "echanges_max=1"))
    )
    assert short["turns"] == {"least": 1, "median": 1, "most": 1}
    assert (short["hours"]["most"], usual["hours"]["median"]) == (24, 24 * usual["turns"]["median"])
    assert usual["turns"]["least"] > 1
    first_kind = [t for t in usual["traits"] if t["kind"] == usual["traits"][0]["kind"]]
    assert [sum(t[key] for t in first_kind) for key in ("players", "wins")] == [10, 5]


def test_the_same_seed_gives_the_same_report():
    duels = ("joute", "--players", 2, "--games", 3, "--seed")
    report = simulated(*duels, 1)
    assert report == simulated(*duels, 1) != simulated(*duels, 2)
    assert all(words in report for words in ("3 game(s) of 2 players", "Champion", "Force"))


@pytest.mark.parametrize("game", GAMES)
def test_no_game_outlasts_what_a_fete_reckons_for_it(game):
    kind = game_type(game)
    options = {**kind.sample_options, "delai": "36h", "heure": "21h"}
    played = play_one(game, options, players=5, seed=1)
    assert played.entrants
    assert played.lasted <= kind.length(kind.options_type.model_validate(options), 5).most


def test_the_interval_is_wilsons():
    assert Share("Arme", "hache", 10, 0).interval == pytest.approx((0, 0.2775), abs=1e-3)
    assert Share("Arme", "hache", 100, 50).interval == pytest.approx((0.4038, 0.5962), abs=1e-3)
