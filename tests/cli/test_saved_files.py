"""Files as people really save them give the same result, or a message that names the cause."""

import re

import pytest

from parsers.errors import Explained, Invalid
from parsers.pages.engines import saved_pages
from parsers.pages.model import STOCK
from service import validation
from service.cli.hints import print_hints
from service.config import read_config
from service.practice.scenario import read_scenario
from service.writing.renderer import Renderer, Setting
from tests.fuzz import pages

CONFIG = """[forums.comte]
engine = "phpbb3"
url = "https://forum.test/"
username = "Héraut"
password_file = "password"
"""
ENCODINGS = ["utf-8-sig", "cp1252", "utf-16", "utf-32"]


def save(path, text, encoding="utf-8"):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding, errors="xmlcharrefreplace", newline="\r\n")
    return path


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_configuration_and_its_password(tmp_path, encoding):
    save(tmp_path / "password", "sésame d’or \n  \n", encoding)
    config = read_config(save(tmp_path / "heraut.toml", CONFIG, encoding))
    assert (config.forums["comte"].username, config.password_of("comte")) == (
        "Héraut",
        "sésame d’or",
    )


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_template_override(tmp_path, encoding):
    save(tmp_path / "common/private.j2", "{% block left %}\nC’est\nnoté.{% endblock %}", encoding)
    renderer = Renderer(Setting("phpbb3", "https://forum.test/", "UTC", tmp_path), "common")
    assert renderer.render("private#left", {}) == "C’est\nnoté."


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_saved_page(tmp_path, encoding):
    served = pages.visits("phpbb3")["read_topic"][2][0][2].encode("latin-1")
    saved = validation.read_page(save(tmp_path / "page.html", served.decode(), encoding))
    read = saved_pages("phpbb3").read_topic
    assert read(saved, STOCK, pages.NOW) == read(served, STOCK, pages.NOW)


def test_wide_text_with_no_mark_is_refused_with_its_remedy(tmp_path):
    (tmp_path / "mots").write_bytes("été\n".encode("utf-16-be"))
    with pytest.raises(Invalid, match="save it as UTF-8"):
        validation.read_text(tmp_path / "mots")


@pytest.mark.parametrize(
    ("written", "instead", "cause"),
    [
        ('"Héraut"', "“Héraut”", "line 4.*curly quotes"),
        ('"Héraut"', "« Héraut »", "curly quotes"),
        ('"Héraut"', '"Héraut”', "curly quotes"),
        ('"Héraut"', "Héraut", "in quotes"),
        ('"Héraut"', "True", "lower case"),
        ("url =", "url\u00a0=", "no-break"),
        ("username", "Username", "unknown key; use username"),
        ("username", "usérname", "no accent"),
        ("forums", "Forums", "unknown key; use forums"),
        ('"password"', '"C:\\Users\\moi"', "write / for"),
        ("[forums", "```toml\n[forums", "remove the lines"),
        ("[forums", "{\\rtf1 [forums", "plain text"),
        ('"Héraut"', "[" * 5000, "not valid TOML"),
        ('"Héraut"', "9" * 5000, "not valid TOML"),
        ("[forums", "#" * 5_000_000, "over 5 MB"),
    ],
    ids=lambda value: value[:12],
)
def test_what_cannot_be_read_is_named(tmp_path, written, instead, cause):
    with pytest.raises(Explained) as raised:
        read_config(save(tmp_path / "heraut.toml", CONFIG.replace(written, instead)))
    assert re.search(cause, raised.value.english)


def test_a_pasted_name_and_a_game_in_capitals_are_understood(tmp_path):
    config = read_config(save(tmp_path / "heraut.toml", CONFIG.replace("Hé", "Le\u00a0Hé")))
    assert config.forums["comte"].username == "Le Héraut"
    assert read_scenario(save(tmp_path / "a.toml", 'game = "JOUTE"\ndice = []')).game == "joute"


def test_a_name_in_other_letter_case_is_no_second_member(tmp_path):
    steps = 'step = [{by = "Oriane", post = "a"}, {by = "ORIANE", post = "b"}]'
    with pytest.raises(Invalid) as raised:
        read_scenario(save(tmp_path / "a.toml", f'game = "joute"\ndice = []\n{steps}'))
    assert "step.2.by: 'ORIANE' is written 'Oriane'" in raised.value.english


def test_the_keys_of_a_hints_file_take_any_case(tmp_path, capsys):
    path = save(tmp_path / "a.jsonl", '{"Text": "Sous la lune", "THEMES": ["lune"]}')
    assert print_hints(path, as_json=True)
    assert '"themes": {"lune": ["lune"]}' in capsys.readouterr().out
