"""Checking what people write against a model, with one sentence for what is wrong."""

import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args
from unicodedata import normalize

from bs4 import UnicodeDammit
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from parsers.errors import (
    Explained,
    Invalid,
    Translated,
    Worded,
    Wording,
    _,
    clause,
    joined,
)

ModelT = TypeVar("ModelT", bound=BaseModel)

MAX_TEXT_BYTES = 5_000_000
MAX_SAVED_PAGE_BYTES = 32_000_000

_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")
_TOML_SLIPS = {
    r'[=\[,]\s*[“”„«‘’]|^[^"]*"[^"]*[“”»]\W*$': _(
        'replace the curly quotes with straight ones, "like these"'
    ),
    r'^[^"]*[\u00a0\u202f]': _("replace the no-break spaces with ordinary ones"),
    r"^```": _("remove the lines of ```"),
    r'^[^"]*"[^"]*\\': _("in a path, write / for \\"),
    r"=\s*(?i:true|false|vrai|faux)\s*$": _("write true or false, in lower case"),
    r"^[\w\s.-]*[^\x00-\x7f][\w\s.-]*=": _("a key takes no accent"),
    r"^[^=]*=\s*[^\s\"'\[{]": _("put a text in quotes"),
}
_CAUSES = {
    "missing": _("is missing; add it"),
    "int_": _("must be a whole number"),
    "float_": _("must be a number"),
    "bool_": _("must be true or false"),
    "string_type": _("must be a text, in quotes"),
    "string_too_short": _("must not be empty"),
    "string_too_long": _("is over {max_length} characters"),
    "list_type": _("must be a list"),
    "tuple_type": _("must be a list"),
    "dict_type": _("must be a table"),
    "model_type": _("must be a table"),
    "too_short": _("needs at least {min_length} item(s)"),
    "too_long": _("takes at most {max_length} item(s)"),
    "greater_than_equal": _("must be {ge} or more"),
    "less_than_equal": _("must be {le} or less"),
    "literal_error": _("must be {expected}"),
}


def validated(model: type[ModelT], data: Mapping[str, Any], within: str = "") -> ModelT:
    """`within` is the path of `data` itself, such as `options`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # A misspelt key is also a missing one: the misspelling is the cause.
        first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        raise Invalid(_mistake(model, first, within)) from None


def mistakes_in(model: type[BaseModel], data: Mapping[str, Any]) -> list[Wording]:
    """All of them, each with its key."""
    try:
        model.model_validate(data)
    except ValidationError as error:
        return [_mistake(model, found) for found in error.errors()]
    return []


def _mistake(model: type[BaseModel], error: ErrorDetails, within: str = "") -> Wording:
    parts = [within, *(str(p + 1) if isinstance(p, int) else p for p in error["loc"])]
    key, cause = ".".join(filter(None, parts)), _cause(model, error)
    return _("{key}: {cause}.", key=key, cause=cause) if key else _("{cause}.", cause=cause)


def read_bytes(path: Path, most: int = MAX_TEXT_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except (OSError, ValueError) as error:  # the latter for a path that holds a null
        raise Invalid(
            _(
                "cannot be read ({getattr}); check the path.",
                getattr=getattr(error, "strerror", error),
            )
        ) from None
    if len(content) > most:
        raise Invalid(
            _("is over {most} MB; check that it is the right file.", most=most // 1000000)
        )
    return content


def read_text(path: Path) -> str:
    return text_of(read_bytes(path))


def text_of(content: bytes) -> str:
    """Text as editors save it: UTF-8 with or without a mark, UTF-16, or Windows-1252."""
    if content.startswith(_DOCUMENTS):
        raise Invalid(_("is an office document; save it as plain text."))
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise Invalid(_("is not plain text; save it as UTF-8."))
    return normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def read_page(path: Path) -> bytes:
    """A web page. An editor may have saved it in another encoding than the one it declares."""
    content = read_bytes(path, MAX_SAVED_PAGE_BYTES)
    # Browsers read a page that declares Latin-1 as Windows-1252.
    page = UnicodeDammit(
        content, is_html=True, user_encodings=["utf-8"], exclude_encodings=["iso-8859-1"]
    )
    return (page.unicode_markup or "").encode("utf-8-sig")  # the mark prevails over a declaration


def read_toml(path: Path) -> dict[str, Any]:
    return toml_of(read_text(path))


def toml_of(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        advice = _advice(text, error)
        cause = joined([Worded(str(error), str(error)), *advice], _("; "))
        raise Invalid(_("is not valid TOML: {cause}.", cause=cause)) from None


def _advice(text: str, error: Exception) -> list[Translated]:
    """What a word processor or a habit has likely done to the faulty line."""
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
    return [advice for slip, advice in _TOML_SLIPS.items() if re.search(slip, line)][:1]


def _cause(model: type[BaseModel], error: ErrorDetails) -> Wording:
    context = error.get("ctx", {})
    if isinstance(own := context.get("error"), Explained):
        return clause(own)
    if error["type"] == "extra_forbidden":
        known = _keys_at(model, error["loc"][:-1])
        close = get_close_matches(str(error["loc"][-1]).lower(), known, n=1)
        keys = ", ".join(close or known)
        return _("unknown key; use {keys}", keys=keys)
    if expected := context.get("expected"):
        context["expected"] = Worded(expected, expected.replace("' or '", "' ou '"))
    for kind, cause in _CAUSES.items():
        if error["type"].startswith(kind):
            return cause.given(**context)
    return _("is not a fit value ({cause})", cause=error["msg"])


def _keys_at(model: type[BaseModel], path: tuple[int | str, ...]) -> list[str]:
    for part in path:
        if isinstance(part, str) and part in model.model_fields:
            annotation = model.model_fields[part].annotation
            inner = (annotation, *get_args(annotation))
            model = next(m for m in inner if isinstance(m, type) and issubclass(m, BaseModel))
    return list(model.model_fields)
