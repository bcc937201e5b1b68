"""The closing question, the closest text, and life without dictionaries."""

import gzip
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.hints import dictionaries
from service.hints.dictionaries import Lexique, Source
from service.hints.examiner import examine, hints_off
from service.hints.hunspell import Hunspell
from service.rules.core.marks import Specimen

VERSE = "Il faut que mes chevaux soient beaux,\nmerde, ou je vends mes lunes et mes châteaux ?"


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Il sourit. Dansez-vous ?", "Dansez-vous ?"),
        ("Il dit : « Dansez-vous, madame ?! » :wink:", "Dansez-vous, madame ?"),
        ("Bonsoir.\n— Dansez-vous ? demanda-t-il en riant.", "Dansez-vous ?"),
        ("Dansez-vous ? Il sortit.", None),
        ("dansez-vous ? moi je danse mal", None),
        ("Voyez https://forum.test/?t=1 :?:", None),
        ("?", None),
    ],
)
def test_the_closing_question(text, question):
    found = examine(Specimen(text)).question
    assert (found and found.of(text)) == question


def test_the_closest_earlier_text_is_highlighted_on_both_sides():
    text = "Ah, vos yeux brillent comme la lune au ciel de mai"
    earlier = {
        "a": "Mon cheval aime la lune",
        "b": "Madame, VOS YEUX brillent comme la lune en été",
    }
    echo = examine(Specimen(text, earlier=earlier)).echo
    assert (echo.source, echo.share) == ("b", 62)
    assert [p.of(text) for p in echo.here] == ["vos yeux brillent comme la lune"]
    assert [p.of(earlier["b"]) for p in echo.there] == ["VOS YEUX brillent comme la lune"]


def test_small_words_alone_are_no_echo():
    assert examine(Specimen("Le bal de la reine", earlier={"a": "Un pot de la cave"})).echo is None


@settings(max_examples=60, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"’-\n ?,.", "que ", "soit", "fût ", "il ", "lune", "été ", "e\u0301"])
        | st.text(max_size=3),
        max_size=14,
    ).map("".join)
)
def test_any_text_gives_passages_inside_it(text):
    found = examine(Specimen(text, ("été", text), {"a": text}), {"local": [text]})
    passages = [*found.subjunctive, *found.unknown, *found.rare, *found.local]
    passages += [p for theme in found.themes.values() for p in theme]
    assert all(0 <= p.start < p.end <= len(text) for p in passages)


def test_without_dictionaries_the_rest_works(monkeypatch):
    monkeypatch.setattr(dictionaries, "HUNSPELL", Source(Hunspell, "no_such_package", "a", "b"))
    monkeypatch.setattr(dictionaries, "LEXIQUE", Source(Lexique, "json", "a", "b"))
    off = ("rimes", "subjonctif", "mots rares", "mots inconnus", "thèmes fléchis")
    assert hints_off() == off
    found = examine(Specimen(VERSE, ("lune", "cheval", "vendre")))
    assert (found.off, found.rhymes, found.subjunctive) == (off, (), ())
    assert list(found.themes) == ["lune", "cheval"]
    assert found.vulgar
    assert found.question


@pytest.fixture
def damaged(tmp_path, monkeypatch):
    def install(name, read, *contents):
        (tmp_path / "damaged").mkdir()
        for file, content in zip("ab", contents, strict=True):
            (tmp_path / "damaged" / file).write_bytes(content)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setattr(dictionaries, name, Source(read, "damaged", "a", "b"))
        return examine(Specimen(VERSE))

    return install


@pytest.mark.parametrize(
    "content",
    [b"", b"junk", gzip.compress(b"a\tb\n"), gzip.compress(b"a\t1\ta\ta\n" * 99)[:-12]],
    ids=["empty", "junk", "other columns", "cut short"],
)
def test_a_damaged_lexique_turns_off_its_hints_alone(damaged, content):
    found = damaged("LEXIQUE", Lexique, content, content)
    assert found.off == hints_off() == ("rimes", "mots rares")
    assert found.subjunctive


@pytest.mark.parametrize(
    ("affixes", "words"),
    [
        (b"", b""),
        (b"\xff\xfe", b"\xff"),
        (b"SFX S. Y 2\nSFX S. 0 s .", b"1\nlune/S."),
        (b"SFX S. Y 1\nSFX S. 0 s [", b"1\nlune/S."),
        (b"SFX S. Y 1\nSFX S. 0 s .", b"80000\nlune/S."),
    ],
)
def test_a_damaged_hunspell_turns_off_its_hints_alone(damaged, affixes, words):
    found = damaged("HUNSPELL", Hunspell, affixes, words)
    assert found.off == ("subjonctif", "mots rares", "mots inconnus", "thèmes fléchis")
    assert found.rhymes


def test_threads_share_one_reading():
    readings = []

    def read(path):
        readings.append(path.read_bytes())
        return object()

    source = Source(read, "json", "decoder.py")
    with ThreadPoolExecutor(8) as pool:
        loaded = set(pool.map(lambda _: source.load(), range(32)))
    assert len(loaded) == len(readings) == 1


def test_importing_and_asking_what_is_off_open_no_dictionary():
    script = (
        "import sys; opened = [];"
        "sys.addaudithook(lambda event, a: event == 'open' and opened.append(str(a[0])));"
        "from service.hints.examiner import hints_off;"
        "print(hints_off(), [path for path in opened if path.endswith(('.aff', '.dic', '.gz'))])"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b"() []"
