"""What must be done to a page before it is parsed, since its tree would no longer tell."""

import re

_QUOTE_TAG = re.compile(rb"<(/?)blockquote\b[^<>]*>", re.IGNORECASE)
_CONTAINER_TAG = re.compile(rb"</?(?:a|div|li|ol|span|ul)\b[^<>]*>", re.IGNORECASE)
_ALL_BUT_LINES = re.compile(rb"<span> \([^<>]*</span>|<(?!br\b|/?cite>)[^<>]*>", re.IGNORECASE)
# Only MyBB writes these as references: a member's own sign is served as it is.
_SYMBOLS = {b"&copy;": b"(c)", b"&reg;": b"(r)", b"&#153;": b"(tm)"}


def prepared(html: bytes) -> bytes:
    for reference, typed in _SYMBOLS.items():
        html = html.replace(reference, typed)
    return _with_quotes_flattened(html)


def _with_quotes_flattened(html: bytes) -> bytes:
    """MyBB serves tags that cross, by which a parser would end a quote too early or too late.

    The containers in a quote stay, empty, since their other halves may stand outside it.
    """
    kept, position, depth = [], 0, 0
    for tag in _QUOTE_TAG.finditer(html):
        if not tag[1]:
            if depth == 0:
                kept.append(html[position : tag.start()])
                position = tag.start()
            depth += 1
        elif depth:
            depth -= 1
            if depth == 0:
                kept += _CONTAINER_TAG.findall(html, position, tag.start())
                kept.append(b"<blockquote>%s</blockquote>" % _flat(html[position : tag.start()]))
                position = tag.end()
    return b"".join([*kept, html[position:]])


def _flat(quote: bytes) -> bytes:
    """Its lines, unless some are struck out or quoted in turn, which only tags would tell."""
    is_plain = quote.count(b"<blockquote") == 1 and b"line-through" not in quote
    return _ALL_BUT_LINES.sub(b"", quote) if is_plain else b""
