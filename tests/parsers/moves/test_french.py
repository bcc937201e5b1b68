from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.bbcode import own_words
from parsers.french.folding import fold
from parsers.french.names import Names
from parsers.french.numbers import number_in, read_duration
from parsers.french.spelling import Keywords
from parsers.french.text import Text, in_character


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Jeanne d’Arc", "Jeanne d'Arc"),
        ("note\u202f: cœur", "NOTE : coeur"),
        ("e\u0301pe\u0301e", "épée"),
        ("faute −1 — baise‑main", "faute -1 - baise-main"),
        ("[\u2060b]For[/b]ce :D 8 :oops:", "Force 8"),
        ("je\nvise  la\u00a0tête", "je vise la tête"),
    ],
)
def test_forms_that_never_matter(written, plain):
    assert Text.of(written).folded == Text.of(plain).folded


@pytest.mark.parametrize(
    ("bbcode", "words"),
    [
        ('[quote="a]b"]x[quote]y[/quote]z[/quote] oui', "oui"),
        ("oui [quote]jamais fermée", "oui"),
        ("[s]7[/s]8 [strike]9[/strike]", "8"),
        ("les chevalier[s] [gifle] [HRP]x[/HRP]", "les chevalier[s] [gifle] [HRP]x[/HRP]"),
        ("[code][quote]x[/code]y", "y"),
        ("[img]http://x/y.png[/img][url=http://x]ici[/url] [glow=red]là[/glow]", "ici là"),
    ],
)
def test_own_words(bbcode, words):
    assert own_words(bbcode) == words


@pytest.mark.parametrize(
    "remark",
    [
        "[HRP]pardon[/HRP]",
        "(HRP : pardon (vraiment))",
        "((pardon))",
        "[hrp : pardon]",
        "\nHRP : pardon\n",
    ],
)
def test_out_of_character_text_is_read_for_moves_but_not_judged(remark):
    message = f"Avant {remark} après"
    assert in_character(message).split() == ["Avant", "après"]
    assert "pardon" in Text.of(message).words


@pytest.mark.parametrize(
    ("word", "mended"),
    [
        ("charsime", "charisme"),
        ("charime", "charisme"),
        ("charissme", "charisme"),
        ("chorisme", "charisme"),
        ("chorsime", "chorsime"),
        ("danseure", "danseure"),
        ("tite", "tite"),
    ],
)
def test_one_slip_is_forgiven_in_a_long_keyword_when_only_one_is_that_close(word, mended):
    assert Keywords([["charisme"], ["danseur"], ["danseuse"], ["tete"]]).mend(word) == mended


NAMES = Names(
    dict(
        enumerate(
            [
                "Jeanne d'Arc",
                "Jeanne",
                "Charles V",
                "Charles VI",
                "Éloïse de Brie",
                "tom_42",
                "Dame Blanche",
            ]
        )
    )
)


@pytest.mark.parametrize(
    ("written", "keys"),
    [
        ("jeanne d’arc", (0,)),
        ("dame Jeanne", (1,)),
        ("Arc", (0,)),
        ("Jea", (0, 1)),
        ("Charles V", (2,)),
        ("messire charles", (2, 3)),
        ("@eloise", (4,)),
        ("elo", (4,)),
        ("el", ()),
        ("de", ()),
        ("Éloïse de Paris", ()),
        ("Tom42", (5,)),
        ("Blanche", (6,)),
        ("", ()),
    ],
)
def test_names(written, keys):
    assert NAMES.named(written).keys == keys


@pytest.mark.parametrize(
    ("words", "value"),
    [("dix sept", 17), ("vingt et un", 21), ("quatre vingt douze", 92), ("deux cent cinq", 205)],
)
def test_numbers_in_words(words, value):
    assert number_in(words.split()) == value


@pytest.mark.parametrize(
    ("written", "seconds"),
    [
        ("30s", 30),
        ("10 min", 600),
        ("48H", 172800),
        ("3j", 259200),
        ("1h30", 5400),
        ("deux jours", 172800),
    ],
)
def test_durations(written, seconds):
    assert read_duration(written) == timedelta(seconds=seconds)


@pytest.mark.parametrize("written", ["", "24", "-3h", "3 lunes", "demain"])
def test_what_is_no_duration(written):
    assert read_duration(written) is None


@settings(derandomize=True, database=None, deadline=None)
@given(st.text())
def test_every_token_leads_back_to_its_source(message):
    text = Text.of(message)
    assert text.folded.split(" ") == text.words or not text.words
    for token in text.tokens:
        if token.word.isalpha():
            assert fold(text.source[token.start : token.end]).replace(" ", "") == token.word
