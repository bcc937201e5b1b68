import pytest

from parsers.moves.first_person import in_first_person
from parsers.french.names import Names
from parsers.french.narration import Context
from parsers.french.text import Text, phrase, run_of

PLAYERS = Names({1: "Aude de Brie", 2: "Gui_78", 3: "Le Fou"})


def retold(author, story):
    verbs, things = phrase("avance|prend"), run_of("le|fou")
    return in_first_person(Text.of(story), Context(author, PLAYERS), verbs, things).folded


@pytest.mark.parametrize(
    ("author", "story", "expected"),
    [
        ("Aude de Brie", "Dame Aude de Brie avança son pion", "je avance mon pion"),
        ("Aude de Brie", "Bon, Aude prit son pion", "bon , je prend son pion"),
        ("Gui_78", "Gui_78 avance sa tour", "je avance ma tour"),
    ],
)
def test_the_authors_story_is_his_order(author, story, expected):
    assert retold(author, story) == expected


@pytest.mark.parametrize(
    ("author", "story"),
    [
        ("Aude de Brie", "Gui avance son pion"),
        ("Aude de Brie", "Aude regarde sa tour. Elle avance."),
        ("Gui_78", "78 avance"),
        ("Le Fou", "Le fou avance"),
    ],
)
def test_any_other_subject_is_left_alone(author, story):
    assert retold(author, story) == Text.of(story).folded
