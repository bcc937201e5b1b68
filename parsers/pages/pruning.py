"""Building less of a page's tree, which is most of the cost of reading it."""

from dataclasses import dataclass
from typing import Any

from bs4.builder._lxml import LXMLTreeBuilder


@dataclass(frozen=True)
class Chaff:
    """Tags of these `classes` and indentation go, except within a tag of the class `spared`."""

    classes: frozenset[str]
    spared: str


class PruningBuilder(LXMLTreeBuilder):
    def __init__(self, chaff: Chaff) -> None:
        super().__init__(huge_tree=True, multi_valued_attributes=None)  # `start` splits classes
        self._chaff = chaff
        self.reset()

    def reset(self) -> None:
        # How deep within a tag that is left out, and within one that is spared.
        self._dropped = self._spared = 0

    def start(self, tag: str | bytes, attrib: dict[Any, Any], nsmap: Any = None) -> None:
        classes = attrib.get("class", "").split()
        if self._dropped or not (self._spared or self._chaff.classes.isdisjoint(classes)):
            self._dropped += 1
            return
        if self._spared or self._chaff.spared in classes:
            self._spared += 1
        # Straight to the tree: the parent class looks for XML namespaces, which HTML has not.
        assert self.soup is not None
        self.soup.handle_starttag(
            str(tag), None, None, {**attrib, "class": classes} if classes else dict(attrib)
        )

    def end(self, tag: str | bytes) -> None:
        if self._dropped:
            self._dropped -= 1
            return
        self._spared = max(self._spared - 1, 0)
        assert self.soup is not None
        self.soup.handle_endtag(str(tag))

    def data(self, data: str | bytes) -> None:
        if self._spared or not (self._dropped or (data[:1] == "\n" and data.isspace())):
            super().data(data)
