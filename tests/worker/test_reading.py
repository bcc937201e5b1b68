"""Every post and PM is read once, at little cost."""

import pytest
from sqlalchemy import select

from service.store.tables import MessageRow
from tests.wording import words_of
from tests.worker.world import HOLD, SIGN_UP, STRIKE

pytestmark = pytest.mark.long


def journal(world):
    with world.db.reading() as tx:
        return tx.scalars(select(MessageRow).order_by(MessageRow.id)).all()


def requests_of_a_tick(world):
    world.wire.requests.clear()
    assert world.tick() == []
    return [request.url.path for request in world.wire.requests]


def test_an_idle_tick_makes_one_request_for_twenty_games_and_a_new_post_one_more(world):
    for _ in range(20):
        world.open()
    for _ in range(3):
        world.tick(budget=600)
    world.wait(minutes=20)
    world.tick()  # the periodic rereads
    assert requests_of_a_tick(world) == ["/viewforum.php"]

    world.post("Pipeau", "Belle journée pour jouter.")
    assert requests_of_a_tick(world) == ["/viewforum.php", "/viewtopic.php"]
    assert requests_of_a_tick(world) == ["/viewforum.php"]


def test_the_heralds_own_post_costs_no_read(world):
    world.open()
    world.settle()
    world.say("prolonger 1h")
    world.settle()
    assert world.said("accorde 1 h") == 1
    assert requests_of_a_tick(world) == ["/viewforum.php"]


def test_one_new_post_costs_one_request_however_long_the_topic(world):
    world.open()
    for number in range(38):
        world.post("Pipeau", f"Bavardage numéro {number}")
    world.settle()
    for _ in range(3):
        world.post("Pipeau", "Encore un mot.")
        assert requests_of_a_tick(world) == ["/viewforum.php", "/viewtopic.php"]


def test_the_inbox_is_listed_every_five_minutes_with_no_game(world):
    world.tick()
    assert [len(requests_of_a_tick(world)) for _ in range(5)] == [0, 0, 0, 0, 1]


@pytest.mark.parametrize("length", [10, 20, 21])
def test_every_post_is_read_once_at_page_boundaries(world, length):
    world.open()
    posts = [world.post("Pipeau", f"Mot {number}") for number in range(length - 2)]
    world.settle()
    posts.append(world.post("Pipeau", "Le dernier"))
    world.settle()
    world.wait(minutes=20)
    world.settle()
    assert [message.number for message in journal(world)] == posts


def test_a_deletion_on_the_first_page_hides_no_later_post(world):
    world.open()
    chat = [world.post("Pipeau", f"Mot {number}") for number in range(18)]
    world.settle()
    world.board.delete(chat[2])
    world.post("Aliénor", SIGN_UP)
    world.settle()
    assert list(world.game()["players"]) == ["Aliénor"]


def test_a_post_approved_late_is_read_despite_its_older_id(world):
    world.open()
    world.board.members[world.ids["Mahaut"]].newly_registered = True
    waiting = world.post("Mahaut", SIGN_UP)
    for number in range(12):
        world.post("Pipeau", f"Mot {number}")
    world.settle()
    assert world.game()["players"] == {}
    world.board.approve(waiting)
    world.settle()
    assert list(world.game()["players"]) == ["Mahaut"]


def test_quotes_and_signatures_are_no_moves(world):
    world.open()
    world.board.members[world.ids["Gauvain"]].signature = SIGN_UP
    world.post("Gauvain", "Je viendrai voir cela.")
    world.post("Pipeau", f'[quote="Aliénor"][quote]{SIGN_UP}[/quote]{SIGN_UP}[/quote]Bravo !')
    world.settle()
    assert world.game()["players"] == {}
    assert len(world.posts()) == 2


def test_smilies_in_an_order_do_not_matter_and_our_posts_grow_none(duel):
    duel.pm("Aliénor", "Attaque +4 :D je vise la tête :x je protège le flanc 8-)")
    duel.settle()
    assert duel.told("Aliénor", "Attaque 9 (5 + 4)") == 1
    assert not any(
        post.smilies for post in duel.board.posts(duel.topic) if post.author == duel.ids["Héraut"]
    )


def test_the_seat_stays_with_the_member_whoever_takes_his_name(duel):
    duel.board.rename(duel.ids["Aliénor"], "Aliénor la Hardie")
    duel.board.rename(duel.ids["Pipeau"], "Aliénor")
    duel.pm("Pipeau", HOLD)
    duel.pm("Aliénor", STRIKE)
    duel.pm("Gauvain", HOLD)
    duel.settle()
    assert duel.game()["winners"]["champion"] == ["Aliénor la Hardie"]
    assert duel.told("Pipeau", words_of("common/desk#no_game")) == 1


def test_a_guest_never_plays(world):
    world.open()
    world.board.reply_as_guest(world.topic, "Alienor", SIGN_UP)
    world.settle()
    assert world.game()["players"] == {}


def test_an_accepted_post_counts_as_first_read_until_the_arbiter_admits_its_edit(world):
    world.open()
    post = world.post("Aliénor", SIGN_UP)
    world.post("Gauvain", SIGN_UP)
    world.settle()
    world.board.edit(post, SIGN_UP.replace("Force 5", "Force 7"))
    for _ in range(2):
        world.wait(minutes=16)
        world.settle()
    assert world.game()["players"]["Aliénor"]["force"] == 5
    assert len(world.posts()) == 2
    assert world.told("Prévôt", "Aliénor a modifié") == 1

    world.pm("Prévôt", "admettre Aliénor")
    world.settle()
    assert list(world.game()["players"]) == ["Aliénor", "Gauvain"]
    assert world.game()["players"]["Aliénor"]["force"] == 7


def test_a_change_of_markup_alone_is_no_edit(world):
    world.open()
    post = world.post("Aliénor", SIGN_UP)
    world.settle()
    world.board.edit(post, f"[quote]Oyez[/quote][b]{SIGN_UP}[/b]")
    world.wait(minutes=16)
    world.settle()
    assert len(journal(world)) == 1


def test_a_deleted_move_stands_until_the_arbiter_admits_its_deletion(world):
    world.open()
    post = world.post("Aliénor", SIGN_UP)
    world.settle()
    world.board.delete(post)
    world.settle()
    assert world.told("Prévôt", "a disparu") == 1
    assert list(world.game()["players"]) == ["Aliénor"]
    assert world.say("admettre Aliénor").whole
    assert world.game()["players"] == {}


def test_a_refused_post_corrected_without_notice_is_accepted(world):
    world.open()
    post = world.post("Aliénor", "Je m'inscris (8/6/5)")
    world.tick(budget=0)
    world.board.edit(post, SIGN_UP)
    assert world.board.post(post).noted_edits == 0
    world.wait(minutes=16)
    world.settle()
    assert list(world.game()["players"]) == ["Aliénor"]


def test_a_correction_made_just_before_the_deadline_counts(world):
    world.open()
    world.post("Gauvain", SIGN_UP)
    post = world.post("Aliénor", "Je m'inscris (8/6/5)")
    world.settle()
    world.wait_for_deadline(minus=120)
    world.tick()
    world.board.edit(post, SIGN_UP)
    world.wait(minutes=2)
    world.settle()
    assert world.said("Finale") == 1


def test_a_post_of_a_closed_phase_is_not_read_again(world):
    world.open()
    for name in ("Aliénor", "Gauvain"):
        world.post(name, SIGN_UP)
    chat = world.post("Gauvain", "Bonne chance.")
    world.pm("Prévôt", "clore")
    world.settle()
    world.board.edit(chat, "J'abandonne.")
    world.wait(minutes=16)
    world.settle()
    assert not world.game()["finished"]


def test_what_an_existing_topic_held_before_the_game_is_no_move(world):
    topic = world.board.open_topic(
        world.section, world.ids["Gauvain"], "Joute de l'an passé", SIGN_UP
    ).topic
    world.wait(days=1)
    world.open(topic=f"https://forum.test/viewtopic.php?t={topic}")
    world.post("Aliénor", SIGN_UP)
    world.settle()
    assert world.topic == topic
    assert list(world.game()["players"]) == ["Aliénor"]
    assert "Aliénor (Force 5" in world.posts()[0]


def test_a_moved_topic_is_followed(world):
    world.open()
    world.board.move(world.topic, world.board.add_section("Ailleurs"), shadow=False)
    world.post("Aliénor", SIGN_UP)
    world.settle()
    assert list(world.game()["players"]) == ["Aliénor"]
    assert requests_of_a_tick(world) == ["/viewforum.php"]


def test_a_full_inbox_loses_nothing(duel):
    for number in range(49):
        duel.pm("Pipeau", f"Bavardage {number}")
    duel.board.open_inbox(duel.ids["Héraut"])
    duel.pm("Aliénor", STRIKE)
    duel.pm("Gauvain", HOLD)
    duel.board.open_inbox(duel.ids["Héraut"])
    assert len(duel.board.mail.held(duel.ids["Héraut"])) == 2

    duel.settle()
    assert duel.game()["winners"]["champion"] == ["Aliénor"]
    assert len(journal(duel)) == 2 + 1 + 49 + 2
    left = [pm for pm in duel.board.pms_to(duel.ids["Héraut"]) if pm.place.name != "DELETED"]
    assert [pm.text for pm in left] == [STRIKE, HOLD]


def test_a_withdrawn_pm_is_no_order(duel):
    duel.board.withdraw_pm(duel.pm("Aliénor", STRIKE))
    duel.settle()
    assert duel.pms("Aliénor") == []
