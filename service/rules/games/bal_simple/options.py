"""What an organiser sets for a bal simplifié."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

from parsers.errors import Invalid
from parsers.french.folding import tidy
from service.rules.core.options import Options

_LONGEST_THEME = 60
_ARTICLE = re.compile(r"\A(?:(?:les?|la|une?|des) |l['’])(?=\w)", re.IGNORECASE)


def _theme(value: object) -> str:
    theme = " ".join(tidy(value).strip(' «»"“”.').split()) if isinstance(value, str) else ""
    if not any(map(str.isalpha, theme)) or len(theme) > _LONGEST_THEME:
        raise Invalid(
            f"must be a word or a few, {_LONGEST_THEME} characters at most, such as lune",
            f"il faut un mot ou quelques-uns, {_LONGEST_THEME} caractères au plus, tel « lune »",
        )
    return theme


class BalSimpleOptions(Options):
    theme: Annotated[str, BeforeValidator(_theme)] = Field(
        title="Thème", description="obligatoire : le mot que chaque tirade devra contenir"
    )

    @property
    def keyword(self) -> str:
        """What is looked for in a text: `la lune` is there in `un clair de lune`."""
        return _ARTICLE.sub("", self.theme)
