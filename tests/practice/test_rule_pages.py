"""The example games of the players' pages, and the example programme of the manual."""

import re
import tomllib
from pathlib import Path

import pytest

from service.practice.rehearsal import Rehearsal
from service.rules.catalog import GAMES
from service.worker.admin import actions

DOCS = Path(__file__).parents[2] / "docs"
MESSAGE = re.compile(r"(?P<author>.+?) \((?P<where>[\w-]+)\) : (?P<text>.+)", re.DOTALL)


def block(page, kind):
    (only,) = re.findall(rf"```{kind}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    return only


def lines_of(game):
    """An indented line goes on with the message above it."""
    return [
        line.replace("\n  ", "\n")
        for line in re.split(r"\n(?! )", block(f"regles/{game}.md", "partie").strip())
    ]


@pytest.mark.parametrize(
    "game", [game for game in GAMES if game not in ("bal", "bal-simple", "foire")]
)
def test_the_example_match_is_played_to_its_end(game):
    lines = lines_of(game)
    pairs = lines.pop(0).partition(":")[2].split(";") if lines[0].startswith("options") else []
    options = dict(map(str.strip, pair.split("=", 1)) for pair in pairs)
    dice = re.findall(r"\d", lines.pop(0)) if lines[0].startswith("dés") else []
    match = Rehearsal(game, options, dice=[int(die) for die in dice])
    for line in lines:
        if line == "(échéance)":
            match.deadline()
            continue
        author, where, text = MESSAGE.fullmatch(line).groups()
        answer = {"sujet": match.post, "MP": match.pm}[where](author, text)
        assert answer.outcome == "accepted", line
        assert "sauf sur" not in answer.public + "".join(answer.private.values()), line
    assert (match.finished, match.dice_left) == (True, 0)


@pytest.fixture
def hosts(world):
    world.ids |= {name: world.board.add_member(name) for name in ("Oriane", "Colin")}
    world.board.add_section("La place")
    return world


def test_the_fetes_example_signs_both_up_to_both_games(hosts):
    games = [{"jeu": "joute"}, {"jeu": "bal", "debut": "avec"}]
    fete = actions.check_fete(
        hosts.herald, "comte", {"section": 1, "arbitre": "Prévôt", "jeux": games}
    )
    actions.publish(hosts.herald, "comte", fete.plan)
    hosts.settle()
    topics = dict(zip(("programme", "joute", "bal"), sorted(hosts.board.topics), strict=True))
    for author, where, text in (MESSAGE.fullmatch(line).groups() for line in lines_of("fete")):
        hosts.post(author, text, topics[where])
    hosts.settle()
    assert [p["force"] for p in hosts.game("joute-2")["players"].values()] == [6, 7]
    assert [p["presence"] for p in hosts.game("bal-3")["players"].values()] == [9, 4]


def test_the_manuals_programme_is_a_good_one(hosts):
    fete = actions.check_fete(hosts.herald, "comte", tomllib.loads(block("fetes.md", "toml")))
    assert [dates.title for dates in fete.dates][-1] == "Bal de clôture"
