"""What reading any engine's HTML takes: a tree, selectors, numbers in links."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import soupsieve
from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from bs4.builder import LXMLTreeBuilder  # type: ignore[attr-defined]  # exported at run time
from bs4.element import NavigableString, PageElement

from parsers.errors import _
from parsers.limits import DEEPEST_MARKUP
from parsers.pages.model import PageNotUnderstood

# Building less of a page's tree, which is most of the cost of reading it.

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


# What reading any engine's HTML takes: a tree, selectors, numbers in links.

# Forums escape what members type, so only the page itself can hold these.
_OPENING = re.compile(rb"<(?:html|body)\b", re.IGNORECASE)
_CLOSING = re.compile(rb"</(?:html|body)\s*>", re.IGNORECASE)
_NOT_SHOWN = ("title", "option", "textarea")
_ATTRIBUTE_TEST = re.compile(r"\[[^\[\]]*(?:\[\][^\[\]]*)?\]")
_QUOTED = re.compile(r"""\"[^"\\]*"|'[^'\\]*'""")
_LINK_ENDING = re.compile(
    r"""(?<![\w.#-])[aA](?:\[href[*^$]?=["']?([^\]"'\s]+)["']?\])?(?:\[[^\]]*\])*\s*$"""
)
_LAST_NAME = re.compile(r"([.#]?)([\w-]+)\s*$")


def parse(html: bytes, chaff: Chaff | None = None) -> Tag:
    """The tree of a whole page. A parser would mend half a page in silence, so look first."""
    if not _OPENING.search(html):
        raise _not_html()
    if not _CLOSING.search(html):
        raise PageNotUnderstood(_("The page stops before its end; load it again."))
    try:
        return BeautifulSoup(html, builder=PruningBuilder(chaff))
    except (ParserRejectedMarkup, ValueError):  # the latter for a garbled charset name
        raise _not_html() from None


def _not_html() -> PageNotUnderstood:
    return PageNotUnderstood(
        _("This is not a web page; check the forum's address, or save the page as HTML.")
    )


def select(root: Tag, css: str) -> Iterator[Tag]:
    """As `Tag.select`, but several times faster: only likely tags meet the CSS engine."""
    clues = _clues(css)
    if clues is None:
        yield from root.select(css)
        return
    names, ids, class_names = clues
    matches = _matcher(css)
    leads_there = _address_clue(css).search
    for node in root.descendants:
        if type(node) is Tag:
            if not class_names.isdisjoint(node.attrs.get("class", ())) or (
                ids and node.attrs.get("id") in ids
            ):
                if matches(node):
                    yield node
            elif node.name in names:
                is_likely = node.name != "a" or leads_there(str(node.attrs.get("href", "")))
                if is_likely and matches(node):
                    yield node


def first(root: Tag, *selectors: str) -> Tag | None:
    """The first match of the first selector that has one."""
    return next((tag for css in selectors for tag in select(root, css)), None)


def closest(tag: Tag, css: str) -> Tag | None:
    """The tag itself or the nearest around it."""
    return next(filter(_matcher(css), (tag, *tag.parents)), None)


def within(roots: Iterable[Tag], css: str) -> Iterator[Tag]:
    """Matches among `roots` and inside them."""
    for root in roots:
        if root.css.match(css):
            yield root
        yield from select(root, css)


_TEST = re.compile(
    r"""([.#])([a-z_][\w-]*)|\[(?!type)([a-z-]+)(\*?)=("[^"\\ ,]+"|[a-z_][\w-]*)\]"""
)
_STEP = re.compile(rf"([a-z][a-z0-9]*)?((?:{_TEST.pattern})*)")


@cache
def _matcher(css: str) -> Callable[[Tag], bool]:
    """Names, classes, ids and attributes, one within another, are tested here.

    The CSS engine takes 75 ms to start, a tenth of an idle tick, and climbs to the root for
    every tag.
    """
    paths = [[_STEP.fullmatch(step) for step in part.split()] for part in css.split(",")]
    if not all(path and all(path) for path in paths):
        return soupsieve.compile(css).match
    tests = [[(s[1], _TEST.findall(s[2])) for s in reversed(path) if s] for path in paths]

    def matches(tag: Tag) -> bool:
        for own, *outer in tests:
            above = tag.parents
            if _passes(tag, *own) and all(any(_passes(t, *step) for t in above) for step in outer):
                return True
        return False

    return matches


def _passes(tag: Tag, name: str | None, tests: list[tuple[str, ...]]) -> bool:
    if name and tag.name != name:
        return False
    for sign, word, key, within, value in tests:
        held = tag.attrs.get({".": "class", "#": "id"}.get(sign, key), "")
        text, wanted = held if isinstance(held, str) else " ".join(held), word or value.strip('"')
        if not (
            wanted in text.split() if sign == "." else wanted in text if within else wanted == text
        ):
            return False
    return True


@cache
def _address_clue(css: str) -> re.Pattern[str]:
    """What is in the address of every link that matches by its tag's name: a page has hundreds."""
    endings = (_LINK_ENDING.search(part) for part in css.split(","))
    parts = [found[1] or "" for found in endings if found]
    is_plain = "," not in "".join(_ATTRIBUTE_TEST.findall(css))
    return re.compile("|".join(map(re.escape, parts)) if is_plain else "")


@cache
def _clues(css: str) -> tuple[set[str], set[str], set[str]] | None:
    """Tag names, ids and classes of which every match has one; None if there is no telling."""
    found: dict[str, set[str]] = {"": set(), "#": set(), ".": set()}
    for alternative in _ATTRIBUTE_TEST.sub("[]", _QUOTED.sub("", css)).split(","):
        last = _LAST_NAME.search(re.sub(r"(?<=[\w-])(?:\[\])+\s*$", "", alternative))
        if last is None or not set(alternative).isdisjoint(":\\"):
            return None
        kind, name = last.groups()
        found[kind].add(name if kind else name.lower())
    return found[""], found["#"], found["."]


def attribute(tag: Tag | None, name: str) -> str:
    value = None if tag is None else tag.get(name)
    return value if isinstance(value, str) else ""


def language_of(page: Tag) -> str:
    """Such as "fr". Empty if the page does not say."""
    root = page.find("html")
    stated = attribute(root, "lang") or attribute(root, "xml:lang")
    return stated.lower().replace("_", "-").partition("-")[0]


def classes(tag: Tag) -> list[str]:
    return list(tag.attrs.get("class", ()))


def label(tag: Tag | None) -> str:
    """The text of a name or a title, where emoji may have been made images."""
    if tag is None:
        return ""
    pieces = (
        attribute(node, "alt") if isinstance(node, Tag) else node.get_text()
        for node in tag.descendants
        if not isinstance(node, Tag) or "emoji" in classes(node)
    )
    return "".join(pieces).strip()


def sentence(tag: Tag | None, limit: int = 200) -> str:
    """What the forum says in a box, on one line that is safe to print."""
    words = "" if tag is None else " ".join(tag.get_text(" ").split())
    return "".join(filter(str.isprintable, words))[:limit]


def lines(nodes: Iterable[PageElement]) -> Iterator[NavigableString]:
    """The text nodes that a reader sees."""
    for node in nodes:
        is_shown = node.parent is not None and node.parent.name not in _NOT_SHOWN
        if type(node) is NavigableString and is_shown and node.strip():
            yield node


def is_blank(tag: Tag) -> bool:
    """No forum takes a post that is."""
    shown = ("img", "iframe", "video", "audio", "embed", "object")
    return not tag.get_text().strip() and tag.find(shown) is None


def drop_what_follows(node: PageElement) -> None:
    """Up to the end of the tree that it is in."""
    for one in (node, *node.parents):
        for later in list(one.next_siblings):
            later.extract()


def as_id(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,12}", text) else None


def number_in(url: str, parameter: str) -> int | None:
    """A tool that saves a whole site writes `@` for `?`, and adds an extension."""
    found = re.search(rf"[?&@]{parameter}=(-?[0-9]{{1,12}})(?:[&#]|\.htm|$)", url)
    return int(found[1]) if found else None


def linked_number(link: Tag | None, parameter: str) -> int | None:
    return number_in(attribute(link, "href"), parameter)


# Selectors for what stops robots, which comes from third parties whatever the engine.

BOT_WALL = "#challenge-form, #challenge-running, #challenge-error-text, #anubis_challenge"
CAPTCHA_WIDGET = ".g-recaptcha, .h-captcha, .cf-turnstile"
