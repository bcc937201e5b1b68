"""A text and a picture to send, and whether the text came out as it was written."""

from datetime import datetime
from io import BytesIO

from PIL import Image

from parsers.pages.theme import KnownPost
from service.forums.dialect import inert
from service.writing.terminal import printable

TITLE = "Essai du héraut"
_LAST_WORDS = "Dont acte."
# What forums are known to alter: other charsets, smilies, markup and HTML.
_SAMPLES = ("àéèêëîôùç", "cœur", "l’épée", "«ainsi»", "🐎", ":)", "[i]crochets[/i]", "<b>&amp;")


def text(mark: str) -> str:
    return (
        f"[b]{TITLE}[/b] ({mark})\n"
        "Le héraut vérifie sa plume. Ceci n’appelle aucune réponse.\n"
        + inert(" ".join(_SAMPLES))
        + f"\n{_LAST_WORDS}"
    )


def known_post(author: str, time: datetime) -> KnownPost:
    """By words that no forum alters."""
    return KnownPost(author, time, TITLE, _LAST_WORDS)


def altered(shown: str, mark: str) -> list[str]:
    """What is missing from the text as read back, which may hold others merged before it."""
    words = " ".join(printable(shown).split())
    own = words.partition(f"({mark})")[2]
    heading = [] if f"{TITLE} ({mark})" in words else [f"[b]{TITLE}[/b]"]
    return heading + [sample for sample in _SAMPLES if sample not in own]


def picture() -> bytes:
    file = BytesIO()
    Image.new("RGB", (64, 64), "#8c1d2b").save(file, "PNG")
    return file.getvalue()
