"""docs/adding-a-game.md, followed to the letter in a copy of the project."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
PAGE = (PROJECT / "docs" / "adding-a-game.md").read_text("utf-8")


@pytest.mark.long
def test_the_manuals_game_is_played_in_a_scenario_and_on_a_forum(tmp_path):
    for package in ("parsers", "service", "templates"):
        shutil.copytree(PROJECT / package, tmp_path / package)
    for name, text in re.findall(r"^`([\w/.]+)`\n\n```\w+\n(.*?)```", PAGE, re.DOTALL | re.M):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    catalog, line = tmp_path / "service/rules/catalog.py", re.search(r'"baton": .*', PAGE)[0]
    catalog.write_text(catalog.read_text("utf-8").replace("GAMES = {", "GAMES = {" + line), "utf-8")

    def heraut(*arguments):
        command = [sys.executable, "-c", "from service.cli.main import main; main()", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    scenario = tomllib.loads((tmp_path / "baton.toml").read_text("utf-8"))
    played = json.loads(heraut("play", "baton.toml", "--json"))
    assert played.items() >= scenario["result"].items()
    outcomes = [step.get("outcome", "accepted") for step in scenario["step"]]
    assert [step["outcome"] for step in played["steps"]] == outcomes
    assert "Honneur à" in heraut("demo", "--headless", "baton")
    assert any(step["asked"] for step in played["steps"])


def test_it_takes_under_a_hundred_lines_of_python():
    assert sum(code.count("\n") for code in re.findall(r"```python\n(.*?)```", PAGE, re.S)) < 100
