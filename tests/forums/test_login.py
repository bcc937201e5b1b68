import pytest

from service.forums.engines import connect
from service.forums.errors import Deferred, LoginRefused, Unavailable
from service.forums.interface import Account
from tests.forums.line import PASSWORD


def test_connecting_makes_no_request(new_client, line):
    new_client().close()
    assert line.requests == []


def test_the_autologin_key_is_saved_each_time_it_rotates(forum, new_client, board, line, saved):
    seen = [dict(saved)]
    for _ in range(3):
        board.clock.sleep(2 * 3600)
        new_client().list_inbox()
        assert saved not in seen
        seen.append(dict(saved))
    assert line.passwords_sent() == 0
    assert PASSWORD not in str(seen)


def test_a_login_that_does_not_hold_is_tried_once_a_call(forum, board, line):
    for nth in (1, 4):
        line.before(nth, lambda: board.expire_sessions(keys_too=True))
    with pytest.raises(Unavailable, match="forgets"):
        forum.list_inbox()
    assert line.passwords_sent() == 1
    assert forum.list_inbox().ids == []


def test_a_login_that_expires_under_a_form_defers_the_write(forum, board, line, topic):
    line.before(2, lambda: board.expire_sessions(keys_too=True))
    with pytest.raises(Deferred):
        forum.reply(topic, "Résultat")
    forum.reply(topic, "Résultat")
    assert [post.text for post in board.posts(topic)] == ["Oyez", "Résultat"]


def test_new_hidden_fields_are_sent_back(new_client, board, herald):
    board.extra_login_fields = {"sceau": "de cire"}
    assert new_client().me().id == herald


def test_a_stale_token_is_fetched_again(new_client, board, line, herald):
    line.before(2, board.expire_sessions)  # a guest's token dies with his session
    assert new_client().me().id == herald
    assert board.members[herald].failed_logins == 0


def test_a_form_that_is_always_stale_is_no_refused_password(new_client, board, line):
    for nth in (2, 5):
        line.before(nth, board.expire_sessions)
    with pytest.raises(Unavailable, match="login form"):
        new_client().me()


@pytest.mark.parametrize("credentials", [{"password": "faux"}, {"username": "Heraut"}])
def test_wrong_credentials_are_sent_once(new_client, line, credentials):
    forum = new_client(**credentials)
    for _ in range(3):
        with pytest.raises(LoginRefused):
            forum.list_inbox()
    assert len(line.forms()) == 1


def test_a_captcha_is_reported_and_not_answered(new_client, board, line, herald):
    board.members[herald].failed_logins = 3
    with pytest.raises(LoginRefused, match="CAPTCHA"):
        new_client().me()
    assert len(line.forms()) == 1


def test_the_session_of_another_account_is_not_used(forum, new_client, board):
    other = board.add_member("Poursuivant", PASSWORD)
    assert new_client("Poursuivant").me().id == other


def test_a_forum_may_have_an_accented_host_name(clock, line, herald):
    account = Account("https://comté.test/index.php", "Héraut", PASSWORD)
    assert connect("phpbb3", account, clock, line).me().id == herald


def test_now_is_the_date_of_the_last_answer(forum, new_client, clock, line):
    assert forum.now() == clock.now()
    clock.sleep(90.5)
    assert forum.now() < clock.now()
    assert line.requests == []
    assert new_client().now() == clock.now().replace(microsecond=0)
