"""Checking what people write against a model, with one sentence for what is wrong."""

import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args
from unicodedata import normalize

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from parsers.errors import Explained, Invalid

ModelT = TypeVar("ModelT", bound=BaseModel)

_CAUSES = {
    "missing": ("is missing; add it", "cette clé manque ; ajoutez-la"),
    "int_": ("must be a whole number", "il faut un nombre entier"),
    "float_": ("must be a number", "il faut un nombre"),
    "bool_": ("must be true or false", "il faut true ou false"),
    "string_type": ("must be a text, in quotes", "il faut un texte, entre guillemets"),
    "string_too_short": ("must not be empty", "il faut une valeur"),
    "string_too_long": ("is over {max_length} characters", "{max_length} caractères au plus"),
    "list_type": ("must be a list", "il faut une liste"),
    "tuple_type": ("must be a list", "il faut une liste"),
    "dict_type": ("must be a table", "il faut une table"),
    "model_type": ("must be a table", "il faut une table"),
    "too_short": (
        "needs at least {min_length} item(s)",
        "il faut au moins {min_length} élément(s)",
    ),
    "too_long": ("takes at most {max_length} item(s)", "il faut au plus {max_length} élément(s)"),
    "greater_than_equal": ("must be {ge} or more", "il faut {ge} au moins"),
    "less_than_equal": ("must be {le} or less", "il faut {le} au plus"),
    "literal_error": ("must be {expected}", "il faut {expected}"),
}


def validated(model: type[ModelT], data: Mapping[str, Any], within: str = "") -> ModelT:
    """`within` is the path of `data` itself, such as `options`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # A misspelt key is also a missing one: the misspelling is the cause.
        first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        parts = [within, *(str(p + 1) if isinstance(p, int) else p for p in first["loc"])]
        key = ".".join(filter(None, parts))
        english, french = _cause(model, first)
        if not key:
            raise Invalid(f"{english}.", f"{french}.") from None
        raise Invalid(f"{key}: {english}.", f"{key} : {french}.") from None


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Invalid(
            f"cannot be read ({error.strerror}); check the path.",
            "ce fichier est introuvable ou illisible ; vérifiez son chemin.",
        ) from None


def read_text(path: Path) -> str:
    """Text as editors save it: UTF-8 with or without a mark, UTF-16, or Windows-1252."""
    content = read_bytes(path)
    try:
        text = content.decode(
            "utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        )
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    return normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise Invalid(
            f"is not valid TOML: {error}.", f"ce n’est pas du TOML valide : {error}."
        ) from None


def _cause(model: type[BaseModel], error: ErrorDetails) -> tuple[str, str]:
    context = error.get("ctx", {})
    if isinstance(own := context.get("error"), Explained):
        return own.english.rstrip("."), own.french.rstrip(".")
    if error["type"] == "extra_forbidden":
        known = _keys_at(model, error["loc"][:-1])
        close = get_close_matches(str(error["loc"][-1]).lower(), known, n=1)
        keys = ", ".join(close or known)
        return f"unknown key; use {keys}", f"clé inconnue ; employez {keys}"
    for kind, (english, french) in _CAUSES.items():
        if error["type"].startswith(kind):
            return english.format(**context), french.format(**context).replace("' or '", "' ou '")
    return error["msg"], "cette valeur ne convient pas"


def _keys_at(model: type[BaseModel], path: tuple[int | str, ...]) -> list[str]:
    for part in path:
        if isinstance(part, str) and part in model.model_fields:
            annotation = model.model_fields[part].annotation
            inner = (annotation, *get_args(annotation))
            model = next(m for m in inner if isinstance(m, type) and issubclass(m, BaseModel))
    return list(model.model_fields)
