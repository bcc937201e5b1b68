import sys
from copy import copy

import pytest

from service.cli.main import main


@pytest.fixture
def heraut(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("HERAUT_CONFIG", raising=False)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["heraut", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def admin(heraut, world, monkeypatch):
    """The command line, on the database of `world`, which stays open as a worker's would."""
    db = copy(world.db)
    db.close = lambda: None
    monkeypatch.setattr("service.worker.herald.database_of", lambda config: db)
    return lambda *arguments: heraut(*arguments, "--config", world.folder / "heraut.toml")
