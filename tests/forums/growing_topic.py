"""What the engines that page by offset promise of a topic, at each of its lengths."""

from service.forums.interface import Anchor
from tests.forums.site import NOBODY


def read_as_it_grows(site):
    """Checks each reading over two pages. Gives the cost of a whole one, by count of posts."""
    opening = site.open_topic()
    ids, costs = [opening.post], {}
    for player in site.in_turn(2 * site.page_size):
        anchor = Anchor(ids[-1], len(ids) - 1)
        site.clock.sleep(1)  # posts of the same second may cost a second reading
        ids.append(site.write(player.reply, opening.topic, f"Message {len(ids)}").post)

        news, cost = site.cost(site.herald.read_topic, opening.topic, anchor)
        assert ([post.id for post in news.posts], cost) == (ids[-2:], 1)
        assert news.first_rank == anchor.rank
        whole, costs[len(ids)] = site.cost(site.herald.read_topic, opening.topic)
        assert [post.id for post in whole.posts] == ids

    from_second = site.herald.read_topic(opening.topic, Anchor(ids[1], 1))
    assert [post.id for post in from_second.posts] == ids[1:]
    for lost in (Anchor(ids[3], 4), Anchor(NOBODY, 500)):
        assert site.herald.read_topic(opening.topic, lost) == whole
    return costs
