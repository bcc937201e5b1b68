"""The images of a post, with those that phpBB shows as attachments."""

import re

from bs4 import Tag

from parsers.pages.markup import attribute, first, label, linked_number, number_in, select
from parsers.pages.model import Image
from parsers.pages.phpbb3.selectors import Selectors
from parsers.pages.pictures import own_images

# All that phpBB may show as a picture, since a setting or a preference can make it a link.
_PICTURE_NAME = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|bmp|tiff?|tga)\Z", re.IGNORECASE)


def read_images(body: Tag, attach_box: Tag | None, selectors: Selectors) -> tuple[Image, ...]:
    inline = [
        (place, number)
        for place in select(body, selectors.inline_attachment)
        for number in _pictures_in(place, selectors)
    ]
    boxed = [] if attach_box is None else _pictures_in(attach_box, selectors)
    images = own_images(body, select(body, selectors.not_typed), inline)
    return tuple(dict.fromkeys([*images, *(Image(attachment=number) for number in boxed)]))


def _pictures_in(place: Tag, selectors: Selectors) -> list[int]:
    numbers = (_picture(file, selectors) for file in select(place, selectors.attached_file))
    return [number for number in numbers if number is not None]


def _picture(file: Tag, selectors: Selectors) -> int | None:
    if shown := first(file, selectors.attached_picture):
        return number_in(attribute(shown, "src"), "id")
    link = first(file, selectors.attached_link)
    return linked_number(link, "id") if _PICTURE_NAME.search(label(link)) else None
