"""A text and a picture to send, and whether the text came out as it was written."""

from io import BytesIO

from PIL import Image

from service.forums.dialect import inert
from service.writing.terminal import printable

TITLE = "Essai du héraut"
# What forums are known to alter: other charsets, smilies, markup and HTML.
_SAMPLES = ("àéèêëîôùç", "cœur", "l’épée", "«ainsi»", "🐎", ":)", "[i]crochets[/i]", "<b>&amp;")


def text(mark: str) -> str:
    return (
        f"[b]{TITLE}[/b] ({mark})\n"
        "Le héraut vérifie sa plume. Ceci n’appelle aucune réponse et peut être supprimé.\n"
        + inert(" ".join(_SAMPLES))
    )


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
