import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from service.cli.main import app
from service.config import read_config

DEPLOY = Path(__file__).parents[2] / "deploy"


@pytest.fixture
def analyse(tmp_path):
    if shutil.which("systemd-analyze") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("systemd is not installed")
    for unit in (*DEPLOY.glob("*.service"), *DEPLOY.glob("*.timer")):
        # It checks that the program is there.
        text = unit.read_text("utf-8").replace("/opt/heraut/bin/heraut", sys.executable)
        (tmp_path / unit.name).write_text(text, "utf-8")

    def run(*arguments):
        done = subprocess.run(["systemd-analyze", *arguments], cwd=tmp_path, capture_output=True)
        return done.returncode, done.stderr.decode()

    return run


def test_systemd_finds_no_fault_in_the_units(analyse):
    units = ("./heraut.service", "./heraut-tick.service", "./heraut-tick.timer")
    code, complaints = analyse("verify", *units)
    assert (code, [line for line in complaints.splitlines() if "heraut" in line]) == (0, [])


@pytest.mark.parametrize("unit", ["./heraut.service", "./heraut-tick.service"])
def test_the_services_are_hardened(analyse, unit):
    """Exposure under 2.0, on systemd's scale from 0 to 10."""
    assert analyse("security", "--offline=yes", "--threshold=20", unit)[0] == 0


def test_each_file_runs_a_command_that_exists():
    texts = "\n".join(file.read_text("utf-8") for file in DEPLOY.iterdir() if file.is_file())
    used = set(re.findall(r'(?:bin/heraut |"heraut", "|CMD \["(?!heraut))(\w+)', texts))
    assert {"tick", "serve", "status"} <= used <= set(get_command(app).commands)


def test_the_example_is_a_valid_configuration():
    assert read_config(DEPLOY / "heraut.example.toml").forums["comte"].username == "Héraut"
