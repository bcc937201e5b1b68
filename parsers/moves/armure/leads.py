"""Patterns for the few words that lead up to an item or a zone. Each word ends with a space."""

import re

from parsers.moves.french.text import Span

_LONGEST_LEAD = 8


def leading(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})$")


def lead_of(span: Span) -> str:
    before = span.before
    return before.since(max(before.start, span.start - _LONGEST_LEAD)).spaced
