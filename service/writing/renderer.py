"""Rendering one game's notices, its tableau, and what closes each of its posts."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Template, TemplateNotFound
from pydantic_core import to_jsonable_python

from parsers.errors import Explained, _
from service.forums.dialect import inert
from service.forums.engines import dialect_of
from service.rules.core.characteristics import SHARED
from service.rules.core.notices import Notice
from service.rules.core.open_record import OpenRecord
from service.writing.environment import BUILT_IN, BBCode, environment

# An organiser's opening speech: bold, italics, colour, links and pictures, and nothing else.

_ADDRESS = r"https?://[^\s\[\]\"]{1,1000}"
_TAG = re.compile(
    rf"\[(?P<bare>img|url)\]\s*(?P<address>{_ADDRESS})\s*\[/(?P=bare)\]"
    rf"|\[url=\"?(?P<url>{_ADDRESS})\"?\]"
    r"|\[color=\"?(?P<color>#[0-9a-f]{6}|#[0-9a-f]{3}|[a-z]{3,20})\"?\]"
    r"|\[(?P<style>[biu])\]"
    r"|\[/(?P<closing>[biu]|color|url)\]",
    re.IGNORECASE | re.ASCII,
)
_DEEPEST = 8


def formatted(speech: str, /, **names: str) -> BBCode:
    """A tag that is unknown, unclosed or out of place shows as it was typed.

    Each of `names` takes the place of its key in braces, and stays text.
    """

    def text(piece: str) -> str:
        return inert(re.sub(r"\{(\w+)\}", lambda key: names.get(key[1].lower(), key[0]), piece))

    pieces, position = list[str](), 0
    # Each with its place among the pieces, where it stands as text until it is closed.
    open_tags: list[tuple[str, int, str]] = []
    for tag in _TAG.finditer(speech):
        pieces += [text(speech[position : tag.start()]), inert(tag[0])]
        position, is_in_link = tag.end(), any(name == "url" for name, *_unused in open_tags)
        if closing := (tag["closing"] or "").lower():
            if open_tags and open_tags[-1][0] == closing:
                _unused, place, opening = open_tags.pop()
                pieces[place], pieces[-1] = opening, f"[/{closing}]"
        elif (tag["bare"] or "").lower() == "img":
            pieces[-1] = f"[img]{_plain(tag['address'])}[/img]"
        elif tag["bare"] and not is_in_link:
            pieces[-1] = f"[url={_plain(tag['address'])}]{tag['address']}[/url]"
        elif len(open_tags) < _DEEPEST and not (tag["bare"] or (tag["url"] and is_in_link)):
            name, opening = _opening(tag)
            open_tags.append((name, len(pieces) - 1, opening))
    return BBCode("".join([*pieces, text(speech[position:])]))


def _opening(tag: re.Match[str]) -> tuple[str, str]:
    if tag["url"]:
        return "url", f"[url={_plain(tag['url'])}]"
    if tag["color"]:
        return "color", f"[color={tag['color'].lower()}]"
    return tag["style"].lower(), tag[0].lower()


def _plain(address: str) -> str:
    """With nothing that could end an attribute, on any engine."""
    return quote(address, safe="%/:?#&=+,;@~!$*")


# Rendering one game's notices, its tableau, and what closes each of its posts.


class TemplateFault(Explained):
    pass


@dataclass(frozen=True)
class Setting:
    """The forum that is written for. `overrides` is its own folder of templates."""

    engine: str
    url: str
    zone: str
    overrides: Path | None = None
    herald: int | None = None
    by_hand: bool = False


@dataclass(frozen=True)
class GameListing:
    """How a game is known on its forum."""

    ref: str
    title: str
    speech: str = ""
    tableau: int | None = None
    backstage: int | None = None
    # The `title` and the `tableau` of the fête that it is part of.
    fete: Mapping[str, Any] | None = None
    # The posts that hold its `own` rules and the `common` ones.
    rules: Mapping[str, int | None] = field(default_factory=lambda: {"own": None, "common": None})


class Renderer:
    """Looks for `file#block` in the game's folder, then in `common`; a forum's own come first."""

    def __init__(
        self, setting: Setting, folder: str, game: Mapping[str, Any] | None = None
    ) -> None:
        self._setting = setting
        self._folders = (folder, "common")
        self._game = game
        self.dialect = dialect_of(setting.engine, setting.url)

    def notice(self, notice: Notice) -> BBCode:
        return self.render(notice.template, notice.data, notice.turn)

    def render(self, name: str, data: Mapping[str, Any], turn: int = 0) -> BBCode:
        file, block = name.split("#")

        def part(other: str, values: Mapping[str, Any] | None = None, /, **more: Any) -> BBCode:
            return self.render(other, {**(data if values is None else values), **more}, turn)

        variables = {
            **data,
            "game": self._game,
            "by_hand": self._setting.by_hand,
            "turn": turn,
            "part": part,
            "formatted": formatted,
            "post_link": partial(self._link, self.dialect.post_url),
            "topic_link": partial(self._link, self.dialect.topic_url),
            "herald_link": partial(self._link, self.dialect.pm_url, self._setting.herald),
        }
        try:
            template = next(t for t in self._templates(file) if block in t.blocks)
            text = "".join(template.blocks[block](template.new_context(variables)))
        except TemplateFault:
            raise
        except Exception as error:
            cause = str(error) or "no such block"
            raise TemplateFault(
                _(
                    "The template {name} failed ({cause}); mend it, or remove the forum's "
                    "override.",
                    name=name,
                    cause=cause,
                )
            ) from error
        return BBCode(re.sub(r"\n{3,}", "\n\n", text).strip())

    def _templates(self, file: str) -> Iterator[Template]:
        setting = self._setting
        for folder in self._folders:
            for root in filter(None, (setting.overrides, BUILT_IN)):
                jinja = environment(setting.zone, root)
                try:
                    yield jinja.get_template(f"{folder}/{file}.j2")
                except TemplateNotFound:
                    continue

    def _link(self, address: Callable[[int], str], target: int | None, label: str) -> BBCode:
        label = inert(label)
        # A post that was carried by hand has a negative number, and no address.
        return BBCode(f"[url={address(target)}]{label}[/url]" if target and target > 0 else label)


class GameRenderer(Renderer):
    def __init__(self, setting: Setting, listing: GameListing, opened: OpenRecord) -> None:
        self._opened, options = opened, opened.game.options
        game = {
            **vars(listing),
            "speech": formatted(listing.speech),
            "id": opened.game.id,
            "kind": opened.game.title,
            "characteristics": [name for name in opened.game.characteristics if name in SHARED],
            "options": options.written(),
            "tables": {key: getattr(options, key) for key in options.tables()},
            "house_rules": options.house_rules(),
            "arbiters": [arbiter.name for arbiter in opened.record.arbiters],
        }
        super().__init__(setting, opened.game.id, game)

    def footer(self, now: datetime) -> BBCode:
        return self.render("topic#footer", {"waits": self._opened.awaited(now)})

    def tableau(self, now: datetime) -> BBCode:
        game = self._opened.game
        data = {
            "stage": game.state.stage,
            "void": game.state.void,
            "waits": self._opened.awaited(now),
            "winners": game.winners(),
            "table": game.tableau(),
            "remembered": {seat.name: seat.remembered for seat in game.seats if seat.remembered},
        }
        return self.render("tableau#tableau", to_jsonable_python(data))
