"""Building less of a page's tree, which is most of the cost of reading it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bs4.builder import LXMLTreeBuilder  # type: ignore[attr-defined]  # exported at run time

from parsers.limits import DEEPEST_MARKUP

_EMPHASIS = ("b", "strong", "i", "em", "u")
_INLINE = (*_EMPHASIS, "span", "font")
_LAYOUT = ("div", "center", "p", "dt", "dd", "ul", "ol", "li")


@dataclass(frozen=True)
class Chaff:
    """Tags of these `classes` and indentation go, except within a tag of the class `spared`."""

    classes: frozenset[str]
    spared: str


class PruningBuilder(LXMLTreeBuilder):  # type: ignore[misc]
    """`start`, `end` and `data` are what lxml calls on a parser's target.

    Members decide how deep their tags nest, and each selector climbs back through all of them:
    plain tags are skipped half way down, and all is dropped at the limit.
    """

    def __init__(self, chaff: Chaff | None) -> None:
        super().__init__(huge_tree=True, multi_valued_attributes=None)  # `start` splits classes
        self._chaff = chaff
        self.reset()

    def reset(self) -> None:
        # How deep within the tree, within a tag that is left out, and within one that is spared.
        self._depth = self._dropped = self._spared = 0
        self._skipped: list[bool] = []

    def start(self, tag: str | bytes, attrib: dict[Any, Any], nsmap: Any = None) -> None:
        classes, chaff = attrib.get("class", "").split(), self._chaff
        is_chaff = chaff and not (self._spared or chaff.classes.isdisjoint(classes))
        if self._dropped or is_chaff or self._depth >= DEEPEST_MARKUP:
            self._dropped += 1
            return
        if self._spared or (chaff and chaff.spared in classes):
            self._spared += 1
        self._skipped.append(self._depth >= DEEPEST_MARKUP // 2 and _is_plain(str(tag), attrib))
        assert self.soup is not None
        if not self._skipped[-1]:
            self._depth += 1
            # Straight to the tree: the parent class looks for XML namespaces, which HTML has not.
            attributes = {**attrib, "class": classes} if "class" in attrib else dict(attrib)
            self.soup.handle_starttag(str(tag), None, None, attributes)
        elif tag not in _INLINE:
            self.soup.handle_data(" ")

    def end(self, tag: str | bytes) -> None:
        if self._dropped:
            self._dropped -= 1
            return
        self._spared = max(self._spared - 1, 0)
        if not (self._skipped and self._skipped.pop()):  # lxml closes every tag, and in order
            assert self.soup is not None
            self._depth -= 1
            self.soup.handle_endtag(str(tag))

    def data(self, data: str | bytes) -> None:
        is_indentation = self._chaff and not self._spared and data[:1] == "\n" and data.isspace()
        if not (self._dropped or is_indentation or self._depth >= DEEPEST_MARKUP):
            super().data(data)


def _is_plain(name: str, attributes: Mapping[str, str]) -> bool:
    may_mean_more = "class" in attributes or "line-through" in attributes.get("style", "").lower()
    return name in _EMPHASIS or (name in (*_INLINE, *_LAYOUT) and not may_mean_more)
