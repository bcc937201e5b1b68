import json

import pytest
from typer.testing import CliRunner

from service.cli.hints import print_hints
from service.cli.main import app

TEXT = "Votre sourire me plaît,\nbien que je sois replet ?"


@pytest.fixture
def hints(tmp_path):
    def run(content, *flags, name="texts.txt", language="C"):
        if content is not None:
            (tmp_path / name).write_bytes(content)
        arguments = ["hints", str(tmp_path / name), *flags]
        return CliRunner().invoke(app, arguments, env={"LC_ALL": language})

    return run


def documents(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_each_line_gets_a_line(hints, encoding):
    line = {"text": TEXT, "themes": ["plaire", "lune"], "earlier": ["Non.", "Votre sourire"]}
    result = hints(f"{json.dumps(line, ensure_ascii=False)}\r\n\r\n".encode(encoding), "--json")
    assert result.exit_code == 0
    assert documents(result) == [
        {
            "length": 49,
            "themes": {"plaire": ["plaît"], "lune": []},
            "rhymes": [["plaît", "replet"]],
            "extended": [["plaît", "replet"]],
            "subjunctive": ["sois"],
            **{key: [] for key in ("rare", "unknown", "local", "period", "vulgar", "off")},
            "question": TEXT,
            "echo": {"earlier": 2, "share": 14, "shared": ["Votre sourire"]},
        }
    ]


def test_a_bad_line_does_not_stop_the_others(hints):
    result = hints(b'oops\n{"text": 3}\n[]\n{"txt": "a"}\n{"text": "Bonsoir"}', "--json")
    *errors, good = documents(result)
    assert result.exit_code == 1
    assert all(f"texts.txt:{n}: " in one["error"] for n, one in enumerate(errors, start=1))
    assert (len(errors), good["length"]) == (4, 7)


def test_a_missing_file_is_explained(hints):
    result = hints(None, "--json")
    assert result.exit_code == 1
    assert "check the path" in documents(result)[0]["error"]


@pytest.mark.parametrize(
    ("language", "row"),
    [("C", "Extended rhymes: plaît / replet"), ("fr_FR", "Rimes étendues : plaît / replet")],
)
def test_plain_text_is_one_text_and_is_printed_readably(hints, language, row):
    result = hints(f"\x1b[2J{TEXT}".encode(), language=language)
    assert row in result.stdout.splitlines()
    assert "\x1b" not in result.stdout


def test_a_forums_lists_are_used(tmp_path, capsys):
    (tmp_path / "text").write_text("Je viens de Dijon.", encoding="utf-8")
    assert print_hints(tmp_path / "text", {"local": ["Dijon"]}, as_json=True)
    assert json.loads(capsys.readouterr().out)["local"] == ["Dijon"]
