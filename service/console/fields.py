"""A game's options as the fields of a form, and back. Their types say which kind each takes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, PlainSerializer
from pydantic.fields import FieldInfo

from service.rules.core.figures import Figures
from service.rules.core.game import AnyGame
from service.rules.core.options import Commas
from service.worker.admin.forms import as_typed

# Of a table of figures: the field for the names that it does not have yet.
NEW = "+"


@dataclass(frozen=True)
class Field:
    """`kind` names a macro of `fields.html`. `parts` are the columns of a list of rows."""

    name: str
    label: str
    help: str
    kind: Literal["line", "choice", "text", "lines", "figures", "rows"]
    required: bool = False
    choices: list[str] = field(default_factory=list)
    figures: Figures | None = None
    parts: list["Field"] = field(default_factory=list)


def fields_of(game: type[AnyGame]) -> list[Field]:
    texts = game.file_options if game.options_type.has_usual_rules else ()
    return [
        _field(name, info, is_text=name in texts)
        for name, info in game.options_type.model_fields.items()
    ]


def _field(name: str, info: FieldInfo, *, is_text: bool = False) -> Field:
    heading = name, info.title or name.capitalize(), info.description or ""
    kind = info.annotation
    if is_text:
        return Field(*heading, "text")
    if figures := next((one for one in info.metadata if isinstance(one, Figures)), None):
        return Field(*heading, "figures", figures=figures)
    if choices := _choices(kind):
        return Field(*heading, "choice", choices=choices)
    is_one_line = any(one is Commas or isinstance(one, PlainSerializer) for one in info.metadata)
    if get_origin(kind) is not tuple or is_one_line:
        return Field(*heading, "line", info.is_required())
    item = get_args(kind)[0]
    if isinstance(item, type) and issubclass(item, BaseModel):
        return Field(*heading, "rows", parts=[_field(*part) for part in item.model_fields.items()])
    return Field(*heading, "lines")


def _choices(kind: Any) -> list[str]:
    if get_origin(kind) is Literal:
        return list(map(str, get_args(kind)))
    if isinstance(kind, type) and issubclass(kind, Enum):
        return [str(choice.value) for choice in kind]
    return ["oui", "non"] if kind is bool else []


def shown(fields: list[Field], written: Mapping[str, Any]) -> dict[str, Any]:
    """What each field holds, for options as `Options.written` gives them."""
    return {one.name: _shown(one, written.get(one.name)) for one in fields}


def _shown(one: Field, value: Any) -> Any:
    if one.kind == "rows":
        return [shown(one.parts, row) for row in value or ()]
    if one.kind == "lines":
        return "\n".join(value or ())
    if one.figures:
        table, usual = one.figures.merged(value or ""), one.figures.usual
        added = {name: figure for name, figure in table.items() if name not in usual}
        return {name: str(table[name]) for name in usual} | {NEW: one.figures.written(added)}
    return as_typed(one.name, value)


def sent(fields: list[Field], form: Mapping[str, str], prefix: str = "") -> dict[str, Any]:
    """The same, as a browser sent them. A row that is left blank is dropped."""
    return {one.name: _sent(one, form, prefix + one.name) for one in fields}


def _sent(one: Field, form: Mapping[str, str], name: str) -> Any:
    if one.kind == "rows":
        found = (re.match(rf"{name}\.(\d{{1,4}})\.", key) for key in form)
        numbers = sorted({int(match[1]) for match in found if match})
        rows = (sent(one.parts, form, f"{name}.{number}.") for number in numbers)
        return [row for row in rows if any(row.values())]
    if one.figures:
        return {row: text_in(form, f"{name}.{row}") for row in (*one.figures.usual, NEW)}
    return text_in(form, name)


def text_in(form: Mapping[str, str], name: str) -> str:
    return form.get(name, "").replace("\r\n", "\n").strip()


def options_in(fields: list[Field], held: Mapping[str, Any]) -> dict[str, Any]:
    """As a game file would give them. A blank field leaves the usual value."""
    given = {one.name: _option(one, held[one.name]) for one in fields}
    return {name: value for name, value in given.items() if value not in ("", [])}


def _option(one: Field, held: Any) -> Any:
    if one.kind == "rows":
        return [options_in(one.parts, row) for row in held]
    if one.kind == "lines":
        return [line.strip() for line in held.split("\n") if line.strip()]
    if one.kind == "text":  # in a file, a single line would be the name of another
        return held and f"{held}\n"
    if one.figures:
        rows = (f"{name} = {figure}" for name, figure in held.items() if figure and name != NEW)
        return "\n".join(filter(None, (*rows, held[NEW])))
    return held
