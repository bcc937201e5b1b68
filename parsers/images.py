"""Which addresses lead to a picture, and which files are one."""

import re
from urllib.parse import urlsplit

_PICTURE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|bmp|svg)\Z", re.IGNORECASE)
# No SVG, which can carry a script.
_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF.{4}WEBPVP8",
    "image/avif": rb"\0\0\0.ftyp(?:.{4}){0,8}?avi[fs]",
}


def is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname)


def links_to_image(address: str) -> bool:
    """Hosts name the file in the path, or at the end of the query, as `viewer.php?id=a.jpg`."""
    if not is_web_address(address):
        return False
    parts = urlsplit(address)
    return any(_PICTURE_FILE.search(part) for part in (parts.path, parts.query))


def full_size(thumbnail: str, target: str) -> str:
    """The better address for a picture inside a link.

    Hosts give their viewing pages names like `a.jpg` too, but keep them apart from their files.
    """
    if not is_web_address(target):
        return thumbnail
    parts = urlsplit(target)
    is_a_file = _PICTURE_FILE.search(parts.path) and parts.hostname == urlsplit(thumbnail).hostname
    return target if is_a_file else thumbnail


def media_type_of(content: bytes) -> str | None:
    """From the first bytes; None unless it is a picture that a browser can safely be given."""
    kinds = (kind for kind, start in _SIGNATURES.items() if re.match(start, content, re.DOTALL))
    return next(kinds, None)
