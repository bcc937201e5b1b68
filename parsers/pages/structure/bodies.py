"""Telling a post's text from the signature, the profile and the notices beside it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from bs4 import Tag

from parsers.pages.markup import attribute, drop_what_follows, lines
from parsers.pages.model import SIGNATURE_RULE
from parsers.pages.structure.regions import Region
from parsers.pages.structure.signs import (
    ADDITION,
    QUOTE,
    TEXT,
    Signs,
    Unsettled,
    labels,
    number,
    words,
)

_NEVER_TEXT = ("a", "button", "form", "h1", "h2", "h3", "h4", "img", "input", "script", "style")
_MOST_WAYS = 12


def ways_to_the_bodies(regions: Sequence[Region], signs: Signs) -> Iterator[list[list[Tag]]]:
    """By the engine's own names, then by the theme's. Each step gives every post's candidates."""
    tests: list[Callable[[Tag], bool]] = [partial(_is_labelled, name) for name in signs.bodies]
    for test in (*tests, _is_called_a_text):
        found = [_outermost(region, region.rows, test) for region in regions]
        for _ in range(_MOST_WAYS):
            if not all(found):
                break
            yield found
            # It may be a column that holds the byline too.
            inner = [_outermost(*within, test) for within in zip(regions, found, strict=True)]
            found = inner if inner[0][:1] != found[0][:1] else [[]]


def beside_the_signature(regions: Sequence[Region], signs: Signs) -> Iterator[list[list[Tag]]]:
    """Where no name tells: a box whose loose words a signature ends, and its like in each post."""
    trails = {
        region.trail(tag.parent)
        for region in regions
        for tag in region.tags()
        if is_an_addition(tag) and number(signs.anchor, attribute(tag, "id"), whole=True)
        if tag.parent and any(lines(tag.previous_siblings))
    }
    boxes = [region.follow(trail) for trail in trails for region in regions]
    if len(trails) == 1 and all(boxes):
        yield [[box] for box in boxes if box]


def the_only_body(candidates: Sequence[Tag]) -> Tag:
    first, *others = candidates
    if not all(_is_signed(other) for other in others if other.get_text().strip()):
        raise Unsettled
    return first


def clean(body: Tag, signs: Signs) -> None:
    """Of what the forum put within it, and of the theme's own way to quote."""
    for tag in body.find_all(True):
        if number(signs.anchor, attribute(tag, "id"), whole=True) and not words(tag) & ADDITION:
            continue
        if is_an_addition(tag):
            tag.extract()
        elif words(tag) & QUOTE or any(name.startswith("quote") for name in labels(tag)):
            tag.name = "blockquote"
    if rule := next(
        (text for text in lines(body.descendants) if text.strip() == SIGNATURE_RULE), None
    ):
        drop_what_follows(rule)
        rule.extract()


def is_an_addition(tag: Tag) -> bool:
    return not words(tag).isdisjoint(ADDITION) and "inline" not in words(tag)


def _is_signed(tag: Tag) -> bool:
    return tag.get_text().strip().startswith(SIGNATURE_RULE)


def _is_labelled(name: str, tag: Tag) -> bool:
    return name in labels(tag)


def _is_called_a_text(tag: Tag) -> bool:
    return not words(tag).isdisjoint(TEXT) and tag.name not in _NEVER_TEXT


def _outermost(region: Region, roots: Sequence[Tag], test: Callable[[Tag], bool]) -> list[Tag]:
    """Below `roots`, and in no part of the post that is something else."""
    found: list[Tag] = []
    pending = [child for root in roots for child in root.find_all(True, recursive=False)][::-1]
    while pending:
        tag = pending.pop()
        if region.is_about_the_author(tag) or (is_an_addition(tag) and not region.is_within(tag)):
            continue
        if test(tag):
            found.append(tag)
        else:
            pending += reversed(tag.find_all(True, recursive=False))
    # An inline text runs on to the end of its cell, since each quote closes it.
    cell = found[0].parent if found and found[0].name == "span" else None
    return [cell] if cell is not None and cell.name == "td" else found
