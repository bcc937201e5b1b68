"""Writing within a board's limits, which it states only by sending a message back.

A preview draws every complaint but that of a flood, in any language, and writes nothing.
"""

import json
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from math import ceil
from typing import Any, TypeVar

from service.forums import errors
from service.forums.errors import SentBack
from service.forums.interface import LEAST_ROOM, Limits
from service.forums.web import Browser

# The forum's complaint about a text, if it has one.
Preview = Callable[[str], str]
Sent = TypeVar("Sent")

_SIZE = re.compile(r"\[size=[^\]\n]*\]|\[/size\]")
_LINK = re.compile(r"\[url(?:=([^\]\n]*))?\](.*?)\[/url\]", re.DOTALL)
_PICTURE = re.compile(r"\[img\](.*?)\[/img\]")
_TAG = re.compile(r"\[/?[a-z*]+(?:=[^\]\n]*)?\]")
_FIGURE = re.compile(r"\d{1,3}(?:[,.\s]\d{3})+(?!\d)|\d{1,7}")
_ORNAMENT, _FILLER = "· ", "mots "
_LONGEST_PADDING = 2000
_PROBE = (
    "[size=150]Essai[/size] [url={0}?1]un[/url] [url={0}?2]deux[/url] [url={0}?3]trois[/url]\n"
    "[size=70]fin[/size]"
)


@dataclass(frozen=True)
class Fitter:
    """For one `kind` of message, since posts and PMs have limits of their own."""

    browser: Browser
    kind: str

    @property
    def limits(self) -> Limits:
        return Limits(**json.loads(self.browser.notes.get(f"limits of {self.kind}", "{}")))

    def send(
        self, text: str, send: Callable[[Limits], Sent], open_preview: Callable[[], Preview]
    ) -> Sent:
        """Once more if the first try has shown a new limit."""
        try:
            return send(self.limits)
        except SentBack:
            known, found = self.limits, _limits_met(text, self.limits, open_preview())
            if found == known:
                raise
        self._keep(found)
        return send(found)

    def measure(self, preview: Preview, longest: int) -> Limits:
        """With texts made to meet them."""
        found = _limits_met(_PROBE.format("https://example.org/"), Limits(), preview)
        self._keep(found)
        return replace(found, longest=_longest(longest, preview))

    def _keep(self, limits: Limits) -> None:
        self.browser.note(**{f"limits of {self.kind}": json.dumps(asdict(limits))})


def plainer(text: str, limits: Limits) -> str:
    """An address stays, as plain text. Padding goes above the reference, on the last line."""
    if not limits.sizes:
        text = _SIZE.sub("", text)
    if not limits.pictures:
        text = _PICTURE.sub(r"\1", text)
    if not limits.links:
        text = _LINK.sub(lambda link: f"{link[2]} ({link[1]})" if link[1] else link[2], text)
    if (lacking := limits.shortest - len(_TAG.sub("", text).strip())) > 0:
        above, _, last = text.rpartition("\n")
        ornament = _ORNAMENT * (ceil(lacking / len(_ORNAMENT)) + 1)
        text = f"{above}\n{ornament}\n{last}".strip()
    return text


def _limits_met(text: str, limits: Limits, preview: Preview) -> Limits:
    """`limits` again if the text is not at fault. Raises if no plainer one would do."""
    complaint = preview(plainer(text, limits))
    size = len(plainer(text, limits))
    if complaint and (longest := _longest(size, preview)):
        raise errors.too_long(longest)
    # What a change does not alter in the complaint is not its cause.
    for _ in range(2):
        for change in _changes(complaint, limits):
            tried = replace(limits, **change)
            alters = complaint and plainer(text, tried) != plainer(text, limits)
            if alters and _gist(answer := preview(plainer(text, tried))) != _gist(complaint):
                limits, complaint = tried, answer
    if complaint:
        raise errors.unacceptable(complaint)
    return limits


def _changes(complaint: str, limits: Limits) -> list[dict[str, Any]]:
    lengths = [n for n in _figures(complaint) if limits.shortest < n <= _LONGEST_PADDING]
    plain: list[dict[str, Any]] = [{name: False} for name in ("sizes", "links", "pictures")]
    return [*plain, *({"shortest": n} for n in sorted(lengths)[-1:])]


def _longest(size: int, preview: Preview) -> int | None:
    """If plain words of that length are too many: the figure that the complaint gives."""
    figures = _figures(preview(_words(size))) if size > LEAST_ROOM else []
    usable = (n for n in sorted(figures) if LEAST_ROOM <= n < size - len(_FILLER))
    return next((n for n in usable if not preview(_words(n - 1))), None)


def _words(size: int) -> str:
    return (_FILLER * size)[: size - 1] + "."


def _gist(complaint: str) -> str:
    """It may give the text's length, which any change alters."""
    return _FIGURE.sub("", complaint)


def _figures(complaint: str) -> list[int]:
    return [int(re.sub(r"\D", "", figure)) for figure in _FIGURE.findall(complaint)]
