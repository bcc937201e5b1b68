"""The French catalogue holds every message of the code, and no other."""

from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from parsers.errors import _, in_french

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def catalogue():
    with (ROOT / "templates/translations/fr.po").open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id}


def blanks(message):
    return {name for _text, name, *_spec in Formatter().parse(message) if name is not None}


def test_the_catalogue_and_the_code_hold_the_same_messages(catalogue):
    used = {
        message
        for package in ("parsers", "service")
        for _file, _line, message, *_rest in extract_from_dir(ROOT / package, keywords={"_": None})
    }
    assert used == set(catalogue)


def test_a_translation_has_no_blank_that_its_english_lacks(catalogue):
    assert [en for en, fr in catalogue.items() if not fr or blanks(fr) - blanks(en)] == []


def test_the_installed_catalogue_is_this_one(catalogue):
    assert {english: in_french(english) for english in catalogue} == catalogue


def test_a_value_follows_the_language_and_is_never_a_template():
    wording = _("{place}: {error}", place="{x}", error=_("No game yet."))
    assert (wording.english, wording.french) == ("{x}: No game yet.", "{x} : Aucune partie.")
