"""Where a post shows its attachments: in its text, or in a box below it."""

import re
from collections.abc import Callable, Sequence

from markupsafe import Markup

from service.practice.forum.records import Attachment

# What `bbcode.to_html` leaves for an [attachment] tag. Members cannot write an HTML comment.
_PLACE = re.compile(r"<!--attachment ([0-9]+)-->([^<]*)")


def lay_out(
    html: str, attachments: Sequence[Attachment], show: Callable[[Attachment], str]
) -> tuple[Markup, list[Attachment]]:
    """The text with its inline attachments, and those that remain for the box."""
    inline = set()

    def fill(place: re.Match[str]) -> str:
        rank, name = int(place[1]), place[2]
        if rank >= len(attachments):
            return name
        inline.add(rank)
        return show(attachments[rank])

    text = Markup(_PLACE.sub(fill, html))
    return text, [file for rank, file in enumerate(attachments) if rank not in inline]
