import pytest

from service.forums.errors import OutOfReach, Unavailable
from service.forums.interface import Anchor, Receipt
from service.practice.forum.records import Rank


def fill(board, topic, author, total):
    while len(board.posts(topic)) < total:
        board.reply(topic, author, "Je passe.")


def ids(posts):
    return [post.id for post in posts]


@pytest.mark.parametrize("page_size", [1, 3, 10, 25])
@pytest.mark.parametrize("total", [1, 10, 20, 21, 70])
def test_n_pages_cost_n_requests(forum, board, line, topic, player, page_size, total):
    board.posts_per_page = page_size
    fill(board, topic, player, total)
    assert ids(forum.read_topic(topic).posts) == ids(board.posts(topic))
    assert len(line.requests) == -(-total // page_size)


@pytest.mark.parametrize("since", [None, Anchor(3, 2)], ids=["whole", "from an anchor"])
@pytest.mark.parametrize("request_number", [2, 3])
@pytest.mark.parametrize("rank", [4, 15, 27])
@pytest.mark.parametrize("events", ["delete", "approve", "post", "delete post", "approve post"])
def test_posts_that_shift_during_a_read_are_neither_skipped_nor_doubled(
    forum, board, line, topic, player, since, request_number, rank, events
):
    fill(board, topic, player, rank)
    late = board.reply(topic, board.add_member("Novice", newly_registered=True), "Me voici")
    fill(board, topic, player, 30)
    before = board.posts(topic)
    acts = {
        "delete": lambda: board.delete(before[rank].id),
        "approve": lambda: board.approve(late.id),
        "post": lambda: board.reply(topic, player, "Et moi"),
    }
    line.before(request_number, lambda: [acts[event]() for event in events.split()])

    reading = forum.read_topic(topic, since)
    read = ids(reading.posts)
    there_throughout = set(ids(before[reading.first_rank :])) & set(ids(board.posts(topic)))
    assert there_throughout <= set(read)
    assert read == sorted(set(read))


@pytest.mark.parametrize("request_number", [2, 3, 4])
def test_no_page_that_was_served_to_a_guest_is_kept(
    forum, board, line, topic, player, request_number
):
    fill(board, topic, player, 60)
    line.before(request_number, lambda: board.expire_sessions(keys_too=True))
    assert ids(forum.read_topic(topic).posts) == ids(board.posts(topic))
    starts = [request.url.params.get("start") for request in line.requests]
    login = starts.index(None)
    assert starts[request_number - 1 : login]
    assert set(starts[request_number - 1 : login]) <= set(starts[login:])


def test_a_topic_that_never_holds_still_is_an_error(forum, board, line, topic, player):
    fill(board, topic, player, 40)
    for nth in range(1, 20):
        line.before(nth, lambda: board.delete(board.posts(topic)[1].id))
    with pytest.raises(Unavailable, match="do not join up"):
        forum.read_topic(topic)


@pytest.mark.parametrize("event", ["deletion", "late approval"])
def test_a_shift_between_two_polls_means_reading_from_the_start(forum, board, topic, player, event):
    late = board.reply(topic, board.add_member("Novice", newly_registered=True), "Me voici")
    fill(board, topic, player, 12)
    anchor = Anchor(board.posts(topic)[11].id, 11)
    if event == "deletion":
        board.delete(board.posts(topic)[2].id)
    else:
        board.approve(late.id)
    board.reply(topic, player, "Et moi")
    reading = forum.read_topic(topic, anchor)
    assert (reading.first_rank, ids(reading.posts)) == (0, ids(board.posts(topic)))


def test_our_own_queued_post_never_hides_a_players(forum, board, topic, herald, player):
    fill(board, topic, player, 25)
    board.members[herald].newly_registered = True
    queued = board.reply(topic, herald, "Résultat")
    fill(board, topic, player, 27)
    with pytest.raises(OutOfReach, match="approve"):
        forum.read_topic(topic)
    board.approve(queued.id)
    assert len(forum.read_topic(topic).posts) == 28


def test_a_seat_follows_the_id_through_renames_and_guests(forum, board, topic, player):
    board.reply(topic, player, "Je m’inscris")
    board.rename(player, "Éléonore")
    usurper = board.add_member("Aliénor")
    board.reply(topic, usurper, "J’abandonne")
    board.reply_as_guest(topic, "Alienor", "J’abandonne")
    authors = [(post.author_id, post.author) for post in forum.read_topic(topic).posts[1:]]
    assert authors == [(player, "Éléonore"), (usurper, "Aliénor"), (None, "Alienor")]


def test_smilies_come_back_as_typed_and_signatures_do_not_come(forum, board, topic):
    signer = board.add_member("Godefroy", signature="Je m’inscris [quote]toujours[/quote]")
    board.reply(topic, signer, "tête :D puis :x et 8-)")
    assert forum.read_topic(topic).posts[-1].text == "tête :D puis :x et 8-)"


def test_a_locked_or_moved_topic_says_so(forum, board, section, topic):
    archives = board.add_section("Archives")
    board.lock(topic)
    board.move(topic, archives)
    reading = forum.read_topic(topic)
    assert (reading.locked, reading.section) == (True, archives)
    assert topic in forum.list_section(section, [topic]).topics

    board.sections[archives].readable = False
    with pytest.raises(OutOfReach):
        forum.read_topic(topic)


def test_a_section_is_listed_only_as_far_as_needed(forum, board, line, section, player):
    pinned = [
        board.open_topic(section, player, "Règles", "…", rank).topic
        for rank in (Rank.STICKY, Rank.ANNOUNCEMENT)
    ]
    topics = [board.open_topic(section, player, "Taverne", "…").topic for _ in range(60)]
    for wanted, cost in ((pinned + topics[-20:], 1), ([topics[30]], 2), ([topics[0]], 3)):
        line.requests.clear()
        assert forum.list_section(section, wanted).topics.keys() >= set(wanted)
        assert len(line.requests) == cost
    assert forum.list_section(section, [999]).topics.keys() == {*pinned, *topics}


def test_an_empty_section_is_listed(forum, section):
    assert forum.list_section(section, [1]).topics == {}


def test_our_topic_is_found_behind_others_and_copies(forum, board, section, herald, player):
    ours = board.open_topic(section, herald, "Joute", "Oyez réf-7")
    for _ in range(30):
        board.open_topic(section, player, "Joute", "Oyez réf-7")
    assert forum.find_topic(section, "réf-7") == Receipt(ours.topic, ours.id)
