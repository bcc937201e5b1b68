"""Which addresses lead to a picture."""

import re
from urllib.parse import urlsplit

_PICTURE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|bmp|svg)\Z", re.IGNORECASE)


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
