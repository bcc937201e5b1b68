"""What an arbiter brings by hand: a message as BBCode or as a browser shows it, or several."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes

from parsers.bbcode import Illustrated, own_words
from parsers.errors import Invalid, _
from parsers.french.folding import fold, tidy
from parsers.pages.model import Image

# What an arbiter brings by hand: a message as BBCode or as a browser shows it, or a saved page.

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


# Several messages in one paste: each under a heading, or in a quote as the forum makes them.

MOST_MESSAGES = 200
_HEADING = re.compile(r"^[ \t]*={2,}[ \t]*([^\s=].{0,200}?)[ \t=]*$", re.M)
_QUOTE = re.compile(r"\[quote(?:[= ]((?:\"[^\"\n]*\"|[^\]\n]){0,400}))?\]|\[/quote\]", re.I)
_ATTRIBUTE = re.compile(r"\s+(post_id|pid|msg_id|time|dateline|user_id)=['\"]?(\d{1,11})['\"]?\Z")
_PLACES = {
    "prive": re.compile(r"(?:par )?(?:mp|pm|(?:message )?prive)"),
    "sujet": re.compile(r"(?:dans le )?sujet"),
    "coulisses": re.compile(r"(?:en )?coulisses"),
}
_AN_HOUR = re.compile(r"\d ?[h:]")


@dataclass(frozen=True)
class Part:
    """`hour` is as it was typed; `time`, `id` and `member` are what the forum's quote gives."""

    author: str
    text: str
    place: str | None = None
    hour: str = ""
    time: datetime | None = None
    id: int = 0
    member: int | None = None


def read_bundle(text: str) -> list[Part]:
    parts = list(_headed(text) if _HEADING.search(text) else _quoted(text))
    if len(parts) > MOST_MESSAGES:
        raise Invalid(_("Paste {most_messages} messages at most.", most_messages=MOST_MESSAGES))
    return parts


def _headed(text: str) -> Iterator[Part]:
    before, *pieces = _HEADING.split(text)
    _check_blank(before)
    for heading, body in zip(pieces[::2], pieces[1::2], strict=True):
        # From the end, since a name may hold a comma.
        fields, place, hour = [field.strip() for field in tidy(heading).split(",")], None, ""
        while len(fields) > 1:
            named = (key for key, words in _PLACES.items() if words.fullmatch(fold(fields[-1])))
            if place is None and (place := next(named, None)):
                fields.pop()
            elif not hour and _AN_HOUR.search(fold(fields[-1])):
                hour = fields.pop()
            else:
                break
        yield Part(", ".join(fields), body.strip(), place, hour)


def _quoted(text: str) -> Iterator[Part]:
    depth, position, heading = 0, 0, ""
    for tag in _QUOTE.finditer(text):
        is_closing = tag[0].lower() == "[/quote]"
        if depth == 0 and not is_closing:
            _check_blank(text[position : tag.start()])
            position, heading = tag.end(), tag[1] or ""
        elif depth == 1 and is_closing:
            yield _part(heading, text[position : tag.start()].strip())
            position = tag.end()
        depth = max(depth + (-1 if is_closing else 1), 0)
    _check_blank(text[position:])


def _part(heading: str, text: str) -> Part:
    given = {}
    while found := _ATTRIBUTE.search(heading):
        given[found[1]], heading = int(found[2]), heading[: found.start()]
    name = re.sub(r"\\(.)", r"\1", re.sub(r"\A([\"'])(.*)\1\Z", r"\2", heading.strip()))
    if not name:
        _check_blank(text)
    seconds, post = (
        given.get("time") or given.get("dateline"),
        given.get("post_id") or given.get("pid"),
    )
    return Part(
        name,
        text,
        "prive" if "msg_id" in given else None,
        time=datetime.fromtimestamp(seconds, UTC) if seconds else None,
        id=given.get("msg_id") or post or 0,
        member=given.get("user_id"),
    )


def _check_blank(text: str) -> None:
    if words := " ".join(text.split())[:40]:
        raise Invalid(
            _("{words!r} has no author; put a line such as `== Name` above it.", words=words)
        )
