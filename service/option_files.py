"""Options that name a file. Only the admin's own commands and files may: never a PM or a form."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from parsers.errors import Invalid, located
from service.rules.catalog import game_type
from service.validation import read_text


def with_files(game: str, options: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """The options, with the text of each such file in the place of its name."""
    whole = dict(options)
    for key in game_type(game).file_options:
        name = options.get(key)
        if isinstance(name, str) and name and "\n" not in name:
            try:
                whole[key] = read_text(folder / name) + "\n"
            except Invalid as error:
                raise located(f"options.{key}", located(name, error)) from None
    return whole
