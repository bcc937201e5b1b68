import re
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

import service
from parsers.french.names import after
from service.practice.rehearsal import SETTING
from service.writing import environment
from service.writing.environment import BUILT_IN
from service.writing.renderer import Renderer, Setting, TemplateFault
from service.writing.terminal import plain

HOSTILE = "[/quote][url=//x]\x1b[31m"


def rendered(tmp_path, source, **data):
    (tmp_path / "joute").mkdir()
    blocks = "{% block tried %}" + source + "{% endblock %}"
    blocks += "{% block bold %}[b]{{ name }}[/b]{% endblock %}"
    (tmp_path / "joute" / "topic.j2").write_text(blocks, encoding="utf-8")
    setting = Setting(SETTING.engine, SETTING.url, SETTING.zone, overrides=tmp_path)
    return Renderer(setting, "joute").render("topic#tried", data)


@pytest.mark.parametrize(
    "source",
    [
        "{{ name }}",
        "{{ [name, name] | listed }}",
        "{{ name | after('de') }}",
        "{{ name | safe }}",
        "{{ part('topic#bold') }}",
        "{{ part('topic#bold') ~ name }}",
        "{{ post_link(1, name) }}",
        "{% set held %}{{ name }}{% endset %}{{ held }}",
    ],
)
def test_players_text_stays_text_with_no_filter_to_remember(tmp_path, source):
    text = rendered(tmp_path, source, name=HOSTILE)
    assert "[/quote]" not in text
    assert "[url=//x]" not in text
    assert "[/quote][url=//x][31m" in plain(text)


def test_a_missing_variable_is_a_fault_not_a_blank(tmp_path):
    with pytest.raises(TemplateFault, match="topic#tried"):
        rendered(tmp_path, "{{ nobody }}")


def test_every_refusal_has_its_wording():
    sources = "".join(
        path.read_text(encoding="utf-8")
        for path in Path(service.__file__).parent.glob("rules/**/*.py")
    )
    worded = "".join(path.read_text(encoding="utf-8") for path in BUILT_IN.glob("*/refusals.j2"))
    reasons = set(re.findall(r'(?:Refusal|Misdirected|WrongChannel)\(\s*"(\w+)"', sources))
    assert len(reasons) > 30
    assert reasons - set(re.findall(r"block (\w+)", worded)) == set()


@pytest.mark.parametrize(
    ("name", "word", "joined"),
    [
        ("Éloi", "de", "d’Éloi"),
        ("Ysabeau", "que", "qu’Ysabeau"),
        ("Yolande", "de", "de Yolande"),
        ("le Bègue", "à", "au Bègue"),
    ],
)
def test_elision(name, word, joined):
    assert after(name, word) == joined


def test_times_are_in_the_forums_zone():
    moment = environment.moment("2027-02-28T23:05:00+00:00", ZoneInfo("Europe/Paris"))
    assert moment.split() == "lundi 1er mars à 0 h 05".split()
