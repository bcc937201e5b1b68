"""Putting up a stand, replacing it, and taking it down."""

from parsers.moves.foire import StandPost
from service.rules.core.events import Channel, Message
from service.rules.core.notices import Refusal, WrongChannel
from service.rules.core.state import Stage
from service.rules.games.foire.state import MOST_IMAGES, Artisan, Fair, Stand


def put_up(fair: Fair, artisan: Artisan, post: StandPost, message: Message) -> None:
    """A new post keeps the stand that it replaces in reserve; an edit does not."""
    earlier = artisan.stand
    if message.channel in (Channel.BACKSTAGE, Channel.PM):
        raise WrongChannel("stand_in_the_topic").unmendable()
    stand = stand_of(fair, post, message)
    is_edit = earlier is not None and message.is_again(earlier.post)
    if earlier and is_edit and stand.shows_the_same(earlier):
        stand.serial, stand.note = earlier.serial, earlier.note
    artisan.former = artisan.former if is_edit else earlier
    artisan.stand, artisan.post = stand, message.post
    if message.channel is Channel.ENTERED:
        # Nobody could otherwise read it.
        fair.announce(
            "stand_entered", name=artisan.style, text=stand.text, images=len(stand.images)
        )
    if stand.left_out and not (earlier and is_edit and earlier.left_out == stand.left_out):
        data = {"name": artisan.name, "post": message.post, "left_out": stand.left_out}
        fair.announce_figures("images_left_out", **data)


def take_down(fair: Fair, artisan: Artisan) -> None:
    """The stand that it had replaced comes back. With none, he leaves the fair."""
    artisan.stand, artisan.former = artisan.former, None
    artisan.post = artisan.stand.post if artisan.stand else None
    fair.announce_figures(
        "stand_withdrawn",
        name=artisan.name,
        restored=artisan.stand is not None,
        post=artisan.post,
        may_post=fair.state.stage is Stage.SIGN_UP,
    )
    if artisan.stand is None and fair.state.stage is Stage.SIGN_UP:
        fair.seats.remove(artisan)
    elif artisan.stand is None:
        artisan.in_play = False


def stand_of(fair: Fair, post: StandPost, message: Message) -> Stand:
    if not post.is_whole:
        raise Refusal("images_alone" if post.images else "no_stand").unmendable()
    return Stand(
        serial=fair.next_serial(),
        post=message.post,
        text=post.text,
        images=post.images[:MOST_IMAGES],
        left_out=len(post.images[MOST_IMAGES:]),
        claims_masterpiece=post.claims_masterpiece,
    )
