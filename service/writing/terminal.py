"""The herald's BBCode as plain text that is safe to print."""

import re
import unicodedata

_TAG = re.compile(r"\[/?(?:b|i|u|size|color|url|img|list|code)(?:=[^\]]*)?\]")
_QUOTE = re.compile(r"\[quote\](.*?)\[/quote\]", re.S)


def plain(bbcode: str) -> str:
    """Players' own brackets are inert, so they match no tag and are kept."""
    text = re.sub(r"\n?\[list\]\n?|\n?\[/list\]\n?", "\n", bbcode).replace("[*]", "  • ")
    text = _QUOTE.sub(lambda quote: re.sub(r"(?m)^", "  │ ", quote[1].strip()), _TAG.sub("", text))
    return printable(re.sub(r"\n{3,}", "\n\n", text).strip())


def printable(text: str) -> str:
    """Without the control and format characters by which a text could drive the terminal."""
    return "".join(c for c in text if c == "\n" or unicodedata.category(c) not in ("Cc", "Cf"))
