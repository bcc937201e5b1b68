import pytest


@pytest.mark.parametrize(("iso_dates", "cost"), [(True, 1), (False, 2)])
def test_a_pm_of_last_night_has_its_exact_time(forum, board, line, herald, player, iso_dates, cost):
    board.members[herald].iso_dates = iso_dates
    board.clock.sleep(2 * 3600 + 54 * 60 + 41)
    sent = board.send_pm(player, herald, "Ordre", "tête")
    board.clock.sleep(120)
    assert forum.read_pm(sent.id).time == sent.time
    assert len(line.requests) == cost


@pytest.mark.parametrize(
    "name", ['x" time=1000000000 user_id=2]', "2001-01-01T00:00:00+00:00", "\\"]
)
def test_a_name_cannot_backdate_a_pm(forum, board, herald, name):
    sent = board.send_pm(board.add_member(name), herald, "2001-01-01T00:00:00+00:00", "tête")
    pm = forum.read_pm(sent.id)
    assert (pm.author, pm.time) == (name, sent.time)


def test_a_sender_who_takes_no_pms_is_still_read(forum, board, herald):
    sent = board.send_pm(board.add_member("Ermite", accepts_pms=False), herald, "Ordre", "tête")
    assert forum.read_pm(sent.id).time == sent.time


def listed(forum):
    inbox = forum.list_inbox()
    return inbox.ids, inbox.held


def test_a_withdrawn_pm_is_listed_so_that_it_can_be_deleted(forum, board, herald, player):
    pm = board.send_pm(player, herald, "Ordre", "tête").id
    board.withdraw_pm(pm)
    assert listed(forum) == ([pm], False)
    assert forum.read_pm(pm) is None
    forum.delete_pms([pm])
    assert listed(forum) == ([], False)


def test_an_arrival_between_two_pages_hides_nothing(forum, board, line, herald, player):
    for _ in range(30):
        board.send_pm(player, herald, "Ordre", "tête")
    line.before(2, lambda: board.send_pm(player, herald, "Ordre", "bras"))
    assert forum.list_inbox().ids == list(range(1, 32))


def test_more_held_pms_than_an_inbox_holds_are_all_released(forum, board, herald, player):
    first = board.send_pm(player, herald, "Ordre", "tête").id
    forum.list_inbox()
    held = [board.send_pm(player, herald, "Ordre", "bras").id for _ in range(60)]
    assert listed(forum) == ([first], True)
    forum.delete_pms([first])
    forum.release_held_pms()
    assert listed(forum) == (held, False)


def test_only_the_given_pms_are_deleted(forum, board, line, herald, player):
    pms = [board.send_pm(player, herald, "Ordre", "tête").id for _ in range(40)]
    forum.delete_pms([])
    assert line.requests == []
    forum.delete_pms(pms[:-1])
    assert forum.list_inbox().ids == pms[-1:]


def test_a_pm_delivered_while_we_look_for_it_is_found(forum, board, line, player):
    forum.send_pm(player, "Votre rôle réf-1", "Le loup")
    line.before(1, lambda: board.open_inbox(player))
    assert forum.has_sent_pm("réf-1")
    assert not forum.has_sent_pm("réf-2")
