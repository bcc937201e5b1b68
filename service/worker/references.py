"""The small mark by which the herald knows its own posts and PMs again after a doubt."""

import re
import secrets

_ANYWHERE = re.compile(r"réf\.\s([0-9a-f]{8})")
_IN_A_POST = re.compile(rf"{_ANYWHERE.pattern}\s*\Z")
_IN_A_SUBJECT = re.compile(r"\(([0-9a-f]{8})\)")


def new_reference() -> str:
    return secrets.token_hex(4)


def signed(text: str, reference: str) -> str:
    return f"{text}\n[size=70]réf. {reference}[/size]"


def reference_in(own_words: str) -> str | None:
    """Only the last words count: a player's text earlier in the post could imitate the mark."""
    found = _IN_A_POST.search(own_words.replace("[/size]", ""))
    return found[1] if found else None


def references_in(own_words: str) -> list[str]:
    """An arbiter who posts letters by hand may join several, or add a word of his own."""
    return _ANYWHERE.findall(own_words)


def replied_to(subject: str) -> str | None:
    """The reference of the herald's PM whose subject a reply has kept."""
    found = _IN_A_SUBJECT.search(subject)
    return found[1] if found else None
