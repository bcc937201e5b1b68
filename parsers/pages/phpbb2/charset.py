"""Which characters a page's bytes stand for: each language pack of phpBB 2 has its own charset."""

import codecs
from contextlib import suppress

from bs4.dammit import EncodingDetector

WESTERN = "cp1252"


def charset_of(html: bytes, served_as: str | None) -> str:
    """As a browser decides it, which takes Latin-1 for Windows-1252.

    A saved page has no header, and may have been turned into UTF-8 under its old declaration.
    """
    if served_as is None and not html.isascii():
        with suppress(UnicodeDecodeError):
            html.decode()
            return "utf-8"
    for label in (served_as, EncodingDetector.find_declared_encoding(html, is_html=True)):
        with suppress(LookupError, ValueError):
            if label and b"<a>".decode(label) == "<a>":
                name = codecs.lookup(label).name
                return WESTERN if name in ("iso8859-1", "ascii") else name
    return WESTERN
