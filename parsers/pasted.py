"""What an arbiter brings by hand: a message as BBCode or as a browser shows it, or a saved page."""

import re
from dataclasses import dataclass
from email import message_from_bytes

from parsers.bbcode import Illustrated, own_words
from parsers.pages.model import Image

# As phpBB draws it. A rule of any other length was typed by the author.
_SIGNATURE = re.compile(r"^(?:_{17}|-- )[ \t]*$", re.M)
_EDIT_NOTICE = re.compile(
    r"^(?:Dernière (?:édition|modification)|Modifié en dernier|Last edited) (?:par|by) .*\d.*$",
    re.M,
)
_QUOTE_HEADING = re.compile(
    r"^(?:.{1,80}\s(?:a écrit|wrote)|Citation|Quote)[ \u00a0\u202f]?:", re.M | re.I
)
_ARCHIVE = re.compile(rb"^Content-Type:\s*multipart/related", re.M | re.I)
_ARCHIVE_HEADERS = 4096


@dataclass(frozen=True)
class Pasted:
    """`quote` is the heading of one that was copied from a page, where nothing marks its end."""

    words: str
    images: tuple[Image, ...]
    quote: str | None


def read_pasted(text: str) -> Pasted:
    text = text.replace("\r\n", "\n")
    rules = list(_SIGNATURE.finditer(text))
    post = Illustrated.of(_EDIT_NOTICE.sub("", text[: rules[-1].start()] if rules else text))
    words = own_words(post.without_images(post.bbcode))
    images = (Image(i) if isinstance(i, str) else Image() for i in post.own_images)
    heading = _QUOTE_HEADING.search(words)
    return Pasted(words, tuple(images), heading[0] if heading else None)


def page_in(file: bytes) -> bytes:
    """The HTML of a saved page. Phones save it inside an MHTML archive."""
    if file.lstrip().startswith(b"<") or not _ARCHIVE.search(file[:_ARCHIVE_HEADERS]):
        return file
    for part in message_from_bytes(file).walk():
        html = part.get_content_type() == "text/html" and part.get_payload(decode=True)
        if isinstance(html, bytes):
            return html
    return file
