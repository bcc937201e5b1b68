"""A quick, seeded run. benchmarks/fuzz.py is the long one, and the only one to measure time."""

from random import Random

import pytest

from parsers.bbcode import own_words
from parsers.french.text import Text
from parsers.limits import DEEPEST_MARKUP
from parsers.pages.engines import ENGINES
from parsers.pages.markup import parse
from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules.core.handling import Outcome
from tests.fuzz import pages
from tests.fuzz.readers import READERS

SIGN_UP = "Je m'inscris (Force 5, Charisme 9, Intelligence 4)"


@pytest.mark.parametrize("reader", READERS)
def test_no_text_makes_a_reader_crash(reader):
    pick = Random(reader)
    for _ in range(15):
        trial = READERS[reader](pick)
        text = trial.short_text(pick)
        try:
            trial.read(text)
        except Exception as error:
            pytest.fail(f"{error!r} for {trial.name}: {text!r}")


def test_an_order_counts_after_the_longest_story_that_a_forum_takes():
    story = "Le vent soufflait sur la lice, et je serrai ma lance en songeant à ma dame. " * 860
    assert Rehearsal("joute").post("Gauvain", story + SIGN_UP).outcome is Outcome.ACCEPTED


@pytest.mark.parametrize("unit", ["F 5 ", "Ah. "])
def test_a_message_past_the_readers_limits_is_refused(unit):
    table = Rehearsal("joute")
    answer = table.post("Gauvain", unit * 4000 + SIGN_UP)
    assert (answer.outcome, table.players()) == (Outcome.REFUSED, {})
    assert "démêler" in answer.private["Gauvain"]
    assert table.post("Gauvain", SIGN_UP).outcome is Outcome.ACCEPTED


def test_a_refusal_does_not_grow_with_what_it_quotes():
    answer = Rehearsal("joute").pm(ARBITER, "exclure " + "z" * 20_000)
    assert answer.outcome is Outcome.REFUSED
    assert len(answer.private[ARBITER]) < 2000


def test_quotes_are_dropped_at_any_depth():
    assert own_words("[quote]" * 4000 + "non" + "[/quote]" * 4000 + "oui") == "oui"


@pytest.mark.parametrize("engine", ENGINES)
def test_so_they_are_in_a_page(engine):
    answers = pages.visits(engine)["read_topic"][2]
    rank, page = next((n, page) for n, (_, _, page) in enumerate(answers) if pages.MARK in page)
    quotes = "<blockquote><div>" * 1000 + "Jamais" + "</div></blockquote>" * 1000
    reading = pages.replay(
        engine, "read_topic", rank, page.replace(pages.MARK, quotes + "Toujours")
    )
    assert "Toujours" in reading.posts[-1].text
    assert "Jamais" not in reading.posts[-1].text


def test_what_lies_too_deep_in_a_page_is_cut_off():
    tree = parse(b"<body>" + b"<div class=a>" * 1000 + b"loin" + b"</div>" * 1000 + b"ici</body>")
    assert tree.get_text() == "ici"
    assert len(tree.find_all("div")) < DEEPEST_MARKUP


def test_a_letter_that_folds_to_nothing_is_no_word():
    assert Text.of("\uff9e !").words == ["!"]
