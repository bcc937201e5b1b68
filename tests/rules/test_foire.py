"""What scenario files cannot express: edits, a forum's images, past wins, and opening by PM."""

import pytest

from parsers.pages.model import Image
from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules.core import referee
from service.rules.core.events import Channel, Due, Message, Revised
from service.rules.core.open_record import OpenRecord
from service.rules.core.surroundings import WIN, Fact, Surroundings
from tests.rules.shorthands import read, tried
from tests.wording import words_of

PITCH = "Des cloches de bronze, que l'on entend jusqu'en Espagne."
IMAGES = tuple(Image(f"https://images.example/{n}") for n in range(4))
NOTE = "ensemble 1, expérience 1, rêve 1, confiance 1, attestation 1, éloquence 1"


def served(fair, text=PITCH, images=1, post=900):
    return Message(fair.now, fair.member("Colin"), Channel.TOPIC, text, post, IMAGES[:images])


def edit(fair, *, deleted=False, **changes):
    return fair.apply(Revised(served(fair, **changes), fair.now, True, deleted))


@pytest.fixture
def fair():
    fair = Rehearsal("foire", dice=[])
    fair.apply(served(fair))
    fair.post("Berthe", f"Mon stand\n{PITCH}")
    return fair


def test_a_stand_is_read_again_until_the_deadline_and_keeps_its_place(fair):
    answer = edit(fair, text=f"{PITCH} (chef-d'œuvre)", images=4)
    assert "je laisse de côté la quatrième" in answer.public
    assert not answer.private
    assert not edit(fair, text=f"{PITCH} (chef-d'œuvre) !", images=4).public
    fair.deadline()
    submission = fair.game.submissions()[0]
    sheet = fair.game.mark_sheet(submission)
    assert [(one.label, one.image) for one in sheet.pictures] == [
        *zip(("échoppe", "détail 1", "détail 2"), IMAGES[:3], strict=True)
    ]
    (claim,) = (remark for remark in sheet.remarks if remark.evidence)
    assert claim.evidence[0].of(submission.text) == "(chef-d'œuvre)"
    labels = [grade.label for grade in sheet.marks[2].grades]
    assert labels[4:6] == ["objet 5", "chef-d’œuvre 5"]


@pytest.mark.parametrize("changes", [{"images": 0}, {"text": ""}])
def test_an_edit_that_leaves_no_stand_changes_nothing_unless_it_is_admitted(fair, changes):
    answer = edit(fair, **changes)
    assert words_of("foire/refusals#edit_leaves_no_stand") in answer.public
    assert fair.players()["Colin"]["images"] == 1
    fair.pm(ARBITER, "admettre Colin")
    assert list(fair.players()) == ["Berthe"]


def test_a_deleted_stand_gives_way_to_the_one_that_it_replaced_as_that_now_is(fair):
    fair.apply(served(fair, f"Mon stand\n{PITCH}", images=3, post=901))
    edit(fair, images=2)
    assert fair.players()["Colin"]["images"] == 3
    edit(fair, post=901, deleted=True)
    assert fair.players()["Colin"]["images"] == 2
    edit(fair, deleted=True)
    assert list(fair.players()) == ["Berthe"]


def test_a_stand_that_vanishes_and_comes_back_is_taken_again(fair):
    edit(fair, deleted=True)
    edit(fair, images=2)
    assert fair.players()["Colin"]["images"] == 2


def test_after_the_deadline_an_edit_is_the_arbiters_to_admit(fair):
    fair.deadline()
    fair.pm(ARBITER, f"note Colin : {NOTE}")
    before = fair.game.submissions()[0]
    assert "admettre Colin" in read(edit(fair, images=2).private[ARBITER])
    assert fair.game.submissions()[0] == before
    fair.pm(ARBITER, "admettre Colin")
    after = fair.game.submissions()[0]
    assert (after.id != before.id, after.given) == (True, None)


def test_a_stand_disowned_after_the_deadline_leaves_the_queue(fair):
    fair.deadline()
    fair.pm(ARBITER, f"note Colin : {NOTE}")
    answer = fair.pm("Berthe", "Ce n'était pas mon stand.")
    assert set(answer.private) == {"Berthe", ARBITER}
    assert fair.game.winners() == {"champion": ["Colin"]}


def test_past_wins_are_kept_for_the_queue(fair):
    won = Fact(kind=WIN, member=fair.member("Colin").id, value="Prix de la foire", source="Lendit")
    around = Surroundings(recall=lambda kind: [won] if kind == WIN else [])
    closed = referee.step(fair.opened.record, Due(fair.now.replace(year=2002)), around=around)
    game = OpenRecord(closed.record).game
    assert [game.mark_sheet(one).remarks[-1].text for one in game.submissions()] == [
        "a déjà remporté : Prix de la foire, à « Lendit »",
        "aucune victoire connue sur ce forum",
    ]


def test_an_image_in_the_coulisses_is_no_stand(fair):
    chat = "Voyez mon brouillon : https://images.example/a.png"
    assert tried(fair, "Gui", chat, Channel.BACKSTAGE)[0] == "ignored"
    assert tried(fair, "Gui", f"Mon stand\n{chat}", Channel.BACKSTAGE)[0] == "refused"


def test_a_fair_without_a_stand_is_cancelled():
    fair = Rehearsal("foire", dice=[])
    assert words_of("foire/topic#cancelled") in fair.deadline().public
    assert fair.finished


@pytest.mark.parametrize(
    ("name", "ref", "fields"),
    [("une foire des artisans", "foire-1", ""), ("bal simplifié", "bal-simple-1", "thème : aube")],
)
def test_an_organiser_opens_it_by_its_french_name(world, name, ref, fields):
    for message in (f"ouvrir {name}", f"section : {world.section}\n{fields}", "publier"):
        world.pm("Bailli", message)
        world.wait(minutes=5)  # with no game open, the inbox is read no sooner
        world.settle()
    assert world.game(ref)["topic"]
