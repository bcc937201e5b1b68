"""A quick, seeded run. benchmarks/fuzz.py is the long one, and the only one to measure time."""

from random import Random

import pytest

from parsers.bbcode import own_words
from parsers.limits import DEEPEST_MARKUP, MOST_EFFORT
from parsers.french.effort import Effort
from parsers.french.text import Text
from parsers.pages.engines import ENGINES
from parsers.pages.markup import parse
from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules import hearing
from service.rules.catalog import GAMES
from service.rules.hearing import Outcome
from tests.fuzz import games, pages
from tests.fuzz.readers import READERS

SIGN_UP = "Je m'inscris (Force 5, Charisme 9, Intelligence 4)"


@pytest.fixture
def efforts(monkeypatch):
    """That of each message heard."""
    made = []
    monkeypatch.setattr(hearing, "Effort", lambda: made.append(Effort()) or made[-1])
    return made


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


@pytest.mark.parametrize("game", GAMES)
def test_work_grows_no_faster_than_the_message(game, efforts):
    pick = Random(game)
    for _ in range(2):
        trial = games.trial(pick, game)
        pump = trial.pump(pick)
        for length in (1500, 6000):
            trial.read(pump.text(length))
        assert efforts[-1].spent <= 8 * efforts[-2].spent, (trial.name, pump)


def test_an_order_counts_after_the_longest_story_that_a_forum_takes():
    story = "Le vent soufflait sur la lice, et je serrai ma lance en songeant à ma dame. " * 860
    assert Rehearsal("joute").post("Gauvain", story + SIGN_UP).outcome is Outcome.ACCEPTED


def test_a_message_of_nothing_but_likely_words_is_given_up(efforts):
    table = Rehearsal("joute")
    answer = table.post("Gauvain", "F 5 " * 15_000)
    assert (answer.outcome, table.players()) == (Outcome.REFUSED, {})
    assert "démêler" in answer.public
    assert efforts[-1].spent < 1.1 * MOST_EFFORT
    assert table.post("Gauvain", SIGN_UP).outcome is Outcome.ACCEPTED


def test_a_refusal_does_not_grow_with_what_it_quotes():
    answer = Rehearsal("joute").pm(ARBITER, "exclure " + "z" * 20_000)
    assert answer.outcome is Outcome.REFUSED
    assert len(answer.private[ARBITER]) < 2000


@pytest.mark.parametrize("game", ["joute", "attitudes", "battle-royal"])
def test_courtesies_that_can_be_read_two_ways_are_not_tried_every_way(game):
    """Each `cher héraut` would double the search, and this would not end."""
    for scene in Random(0).sample(games.scenes(game), 4):
        said = [scene.hear(f"{'cher héraut ' * times}zut {scene.text}") for times in (30, 35)]
        assert said[0].outcome is said[1].outcome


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
