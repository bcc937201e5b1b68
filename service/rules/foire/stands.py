"""Putting up a stand, replacing it, and taking it down."""

from dataclasses import dataclass
from typing import Self

from parsers.moves.foire.stands import StandPost, read_stand
from parsers.pages.model import Image
from service.rules.events import Channel, Said
from service.rules.foire.state import MOST_IMAGES, Artisan, Fair, Stand
from service.rules.notices import Refusal, WrongChannel
from service.rules.state import Stage

# How the referee words the arbiter's `inscrire X : …`.
_ENTERED_SIGN_UP = "Je m’inscris "


@dataclass(frozen=True)
class Offer:
    """A message, read as the stand that it may be."""

    said: Said
    post: StandPost
    images: tuple[Image, ...]
    # The arbiter says that it is a stand, so it needs neither image nor first line.
    vouched: bool

    @classmethod
    def of(cls, said: Said) -> Self:
        vouched = said.channel is Channel.ENTERED and said.message.startswith(_ENTERED_SIGN_UP)
        post = read_stand(said.message.removeprefix(_ENTERED_SIGN_UP if vouched else ""))
        # An attachment's number is believed from the forum alone: typed, it could be any file's.
        written = tuple(Image() if isinstance(i, int) else Image(i) for i in post.images)
        return cls(said, post, said.images or written, vouched)

    @property
    def is_whole(self) -> bool:
        return bool(self.post.text and (self.images or self.post.titled or self.vouched))

    def is_meant_by(self, artisan: Artisan | None) -> bool:
        """Whether it is put forward as a first stand, whole or not, or replaces his own."""
        post = self.post
        if self.vouched:
            return True
        # Away from the fair, it takes both a first line and an image to be more than chat.
        is_aside = self.said.channel in (Channel.BACKSTAGE, Channel.PM)
        if (post.disowns or post.removes or is_aside) and not (post.titled and self.images):
            return False
        if artisan is None:
            return bool(self.images or post.titled)
        is_bare = artisan.stand is not None and not artisan.stand.images
        return bool(post.text and self.images and (post.titled or is_bare))


def put_up(fair: Fair, artisan: Artisan, offer: Offer) -> None:
    """A new post keeps the stand that it replaces in reserve; an edit does not."""
    said, earlier = offer.said, artisan.stand
    if said.channel in (Channel.BACKSTAGE, Channel.PM):
        raise WrongChannel("stand_in_the_topic")
    stand = _stand_of(fair, offer)
    is_edit = earlier is not None and said.is_again(earlier.post)
    if earlier and is_edit and stand.shows_the_same(earlier):
        stand.serial, stand.note = earlier.serial, earlier.note
    artisan.former = artisan.former if is_edit else earlier
    artisan.stand, artisan.post = stand, said.post
    if said.channel is Channel.ENTERED:
        # Nobody could otherwise read it.
        fair.announce(
            "stand_entered", name=artisan.style, text=stand.text, images=len(stand.images)
        )
    if stand.left_out and not (earlier and is_edit and earlier.left_out == stand.left_out):
        data = {"name": artisan.name, "post": said.post, "left_out": stand.left_out}
        fair.announce_figures("images_left_out", **data)


def take_down(fair: Fair, artisan: Artisan) -> None:
    """The stand that it had replaced comes back. With none, he leaves the fair."""
    artisan.stand, artisan.former = artisan.former, None
    artisan.post = artisan.stand.post if artisan.stand else None
    fair.state.superseded.pop(artisan.key, None)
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


def follow_former(fair: Fair, artisan: Artisan, offer: Offer, *, deleted: bool) -> None:
    """The stand in reserve was edited: what comes back must be what the topic shows."""
    artisan.former = _stand_of(fair, offer) if offer.is_whole and not deleted else None
    superseded = fair.state.superseded.pop(artisan.key, None)
    if superseded and artisan.former:
        fair.state.superseded[artisan.key] = superseded.model_copy(update={"stand": artisan.former})


def _stand_of(fair: Fair, offer: Offer) -> Stand:
    if not offer.is_whole:
        raise Refusal("images_alone" if offer.images else "no_stand")
    return Stand(
        serial=fair.state.next_serial(),
        post=offer.said.post,
        text=offer.post.text,
        images=offer.images[:MOST_IMAGES],
        left_out=len(offer.images[MOST_IMAGES:]),
        claims_masterpiece=offer.post.claims_masterpiece,
    )
