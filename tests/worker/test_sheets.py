"""What the herald remembers of a member's characteristics."""

import pytest

from parsers.pages.model import Member
from service.worker.community import sheets
from tests.cli.conftest import admin, heraut  # noqa: F401
from tests.console.visit import Visit
from tests.worker.shortcut import Shortcut

FIGURES = {"force": 5, "charisme": 9, "intelligence": 4}


@pytest.fixture
def known(duel):
    """Aliénor and Gauvain have jousted, and another joute is open."""
    Shortcut(duel, writes=True).play()
    duel.open("joute")
    duel.settle()
    return duel


def sheet(world, name):
    with world.db.reading() as tx:
        character = sheets.of_forum(tx, "comte").get(world.ids[name])
    return character and character.sheet.values


@pytest.mark.parametrize("text", ["Je m’inscris", "Je m’inscris, mêmes caractéristiques"])
def test_a_known_member_need_give_no_figures_and_the_tableau_says_so(known, text):
    for name in ("Aliénor", "Mahaut"):
        known.post(name, text)
    known.settle()
    assert list(known.game()["players"]) == ["Aliénor"]
    assert sheet(known, "Aliénor") == FIGURES
    assert "de mémoire les caractéristiques d’Aliénor" in known.posts()[0]


def test_a_rise_of_more_than_one_is_told_with_both_sets(known):
    known.post("Aliénor", "Je m’inscris (Force 7, Charisme 9, Intelligence 4)")
    known.post("Gauvain", "Je m’inscris (Force 6, Charisme 2, Intelligence 5)")
    known.settle()
    (told,) = (pm for pm in known.pms("Prévôt") if "Force 7" in pm)
    assert "Aliénor" in told
    assert "Force 5" in told
    assert "Charisme 2" not in told
    assert len(known.game()["players"]) == 2
    assert sheet(known, "Aliénor")["force"] == 7


@pytest.mark.parametrize("said", ["mêmes caractéristiques sauf Force 6", "pas les mêmes stats"])
def test_a_sheet_is_not_used_against_what_he_says(known, said):
    known.post("Aliénor", f"Je m’inscris, {said}")
    known.settle()
    assert not known.game()["players"]


def test_sign_ups_alone_cannot_climb_step_by_step(known):
    for force in (6, 7):
        known.post("Aliénor", f"Je m’inscris (Force {force}, Charisme 9, Intelligence 4)")
        known.settle()
        known.open("joute")
    assert [known.told("Prévôt", f"Force {force}") for force in (6, 7)] == [0, 1]


def test_a_sheet_fixed_in_the_console_refuses_other_figures_until_it_is_freed(known):
    def form():
        page = Visit(known, "Prévôt").get("/fiches")
        return page, page.soup.select_one(f'[name=membre][value="{known.ids["Aliénor"]}"]').parent

    page, fields = form()
    assert page.submit({"force": "99"}, fields).status == 422
    assert page.submit({"force": "3"}, fields).status == 200
    assert page.submit({"force": "4"}, fields).status == 409
    known.post("Aliénor", "Je m’inscris (Force 5, Charisme 9, Intelligence 4)")
    known.settle()
    assert not known.game()["players"]
    assert known.told("Aliénor", "Force 3") == 1
    page, fields = form()
    page.submit(form=fields, liberer="1")
    known.post("Aliénor", "Je m’inscris (Force 5, Charisme 9, Intelligence 4)")
    known.settle()
    assert list(known.game()["players"]) == ["Aliénor"]


def test_ma_fiche_gives_a_member_his_sheet_his_games_and_his_prizes(known):
    (winner,) = known.game("joute-1")["winners"]["champion"]
    for name in (winner, "Pipeau"):
        known.pm(name, "Bonjour, puis-je avoir ma fiche ?")
    known.settle()
    answer = known.pms(winner)[-1]
    assert "Force 5" in answer
    assert "Joute" in answer
    assert "Champion" in answer
    assert known.told("Pipeau", "pas de fiche") == 1


def test_forget_erases_a_sheet_even_a_fixed_one(known, admin):  # noqa: F811
    with known.db.writing() as tx:
        sheets.fix(tx, "comte", Member(known.ids["Aliénor"], "Aliénor"), {"force": 3})
    assert "character sheets: 1" in admin("forget", "Aliénor", "--yes")[1]
    assert (sheet(known, "Aliénor"), sheet(known, "Gauvain")) == (None, FIGURES)
    known.post("Aliénor", "Je m’inscris")
    known.settle()
    assert not known.game()["players"]
