"""Rendering one game's notices, its tableau, and what closes each of its posts."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Template, TemplateNotFound
from pydantic_core import to_jsonable_python

from parsers.errors import Explained
from service.forums.dialect import inert
from service.forums.engines import dialect_of
from service.rules.core.characteristics import SHARED
from service.rules.core.notices import Notice
from service.rules.core.sitting import Sitting
from service.writing.environment import BUILT_IN, BBCode, environment
from service.writing.speech import formatted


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
class Billing:
    """How a game is known on its forum."""

    ref: str
    title: str
    speech: str = ""
    tableau: int | None = None
    backstage: int | None = None
    # The `title` and the `tableau` of the fête that it is part of.
    fete: Mapping[str, Any] | None = None


class Scribe:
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
                f"The template {name} failed ({cause}); mend it, or remove the forum's override.",
                f"Le gabarit {name} a échoué ({cause}) ; l’administrateur doit le corriger.",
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


class GameScribe(Scribe):
    def __init__(self, setting: Setting, billing: Billing, sitting: Sitting) -> None:
        self._sitting = sitting
        game = {
            **vars(billing),
            "speech": formatted(billing.speech),
            "id": sitting.game.id,
            "kind": sitting.game.title,
            "characteristics": [name for name in sitting.game.characteristics if name in SHARED],
            "options": sitting.record.options,
            "arbiters": [arbiter.name for arbiter in sitting.record.arbiters],
        }
        super().__init__(setting, sitting.game.id, game)

    def footer(self, now: datetime) -> BBCode:
        return self.render("topic#footer", {"waits": self._sitting.awaited(now)})

    def tableau(self, now: datetime) -> BBCode:
        game = self._sitting.game
        data = {
            "stage": game.state.stage,
            "void": game.state.void,
            "waits": self._sitting.awaited(now),
            "winners": game.winners(),
            "table": game.tableau(),
        }
        return self.render("tableau#tableau", to_jsonable_python(data))
