"""Checking what people write against a model, with one sentence for what is wrong."""

import re
import tomllib
from codecs import BOM_UTF8
from collections.abc import Mapping
from difflib import get_close_matches
from json import detect_encoding
from pathlib import Path
from typing import Any, TypeVar, get_args
from unicodedata import normalize

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from parsers.errors import Explained, Invalid, located
from service.rules.catalog import game_type

ModelT = TypeVar("ModelT", bound=BaseModel)

MAX_TEXT_BYTES = 5_000_000
MAX_SAVED_PAGE_BYTES = 32_000_000

_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")
_SAYS_UTF_8 = re.compile(rb"charset=[\"']?utf-?8", re.IGNORECASE)
_TOML_SLIPS = {
    r'[=\[,]\s*[“”„«‘’]|^[^"]*"[^"]*[“”»]\W*$': (
        'replace the curly quotes with straight ones, "like these"',
        'remplacez les guillemets typographiques par des droits, "comme ceux-ci"',
    ),
    r'^[^"]*[\u00a0\u202f]': (
        "replace the no-break spaces with ordinary ones",
        "remplacez les espaces insécables par des espaces ordinaires",
    ),
    r"^```": ("remove the lines of ```", "ôtez les lignes de ```"),
    r'^[^"]*"[^"]*\\': ("in a path, write / for \\", "dans un chemin, écrivez / au lieu de \\"),
    r"=\s*(?i:true|false|vrai|faux)\s*$": (
        "write true or false, in lower case",
        "écrivez true ou false, en minuscules",
    ),
    r"^[\w\s.-]*[^\x00-\x7f][\w\s.-]*=": ("a key takes no accent", "une clé ne prend pas d’accent"),
    r"^[^=]*=\s*[^\s\"'\[{]": ("put a text in quotes", "mettez un texte entre guillemets"),
}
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


def read_bytes(path: Path, most: int = MAX_TEXT_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except (OSError, ValueError) as error:  # the latter for a path that holds a null
        raise Invalid(
            f"cannot be read ({getattr(error, 'strerror', error)}); check the path.",
            "ce fichier est introuvable ou illisible ; vérifiez son chemin.",
        ) from None
    if len(content) > most:
        raise Invalid(
            f"is over {most // 1_000_000} MB; check that it is the right file.",
            f"ce fichier dépasse {most // 1_000_000} Mo ; vérifiez que c’est le bon.",
        )
    return content


def read_text(path: Path) -> str:
    """Text as editors save it: UTF-8 with or without a mark, UTF-16, or Windows-1252."""
    content = read_bytes(path)
    if content.startswith(_DOCUMENTS):
        raise Invalid(
            "is an office document; save it as plain text.",
            "c’est un document de bureautique ; enregistrez-le en texte brut.",
        )
    return normalize("NFC", _decoded(content).replace("\r\n", "\n").replace("\r", "\n"))


def read_page(path: Path) -> bytes:
    """A web page. An editor may have saved it in another encoding than the one it declares."""
    content = read_bytes(path, MAX_SAVED_PAGE_BYTES)
    if _wide_encoding(content) or _SAYS_UTF_8.search(content, 0, 2048):
        return _decoded(content).encode("utf-8-sig")  # the mark prevails over what it declares
    return content


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        english, french = _advice(text, error)
        raise Invalid(
            f"is not valid TOML: {error}{english}.",
            f"ce n’est pas du TOML valide : {error}{french}.",
        ) from None


def _decoded(content: bytes) -> str:
    if wide := _wide_encoding(content):
        return content.decode(wide, errors="replace")
    content = content.removeprefix(BOM_UTF8)
    try:
        return content.decode()
    except UnicodeDecodeError:
        # Line by line, since one may have been added by another program than the rest.
        return "".join(map(_decoded_line, content.splitlines(keepends=True)))


def _decoded_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def _wide_encoding(content: bytes) -> str | None:
    encoding = detect_encoding(content)
    return None if encoding.startswith("utf-8") else encoding


def _advice(text: str, error: Exception) -> tuple[str, str]:
    """What a word processor or a habit has likely done to the faulty line."""
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
    found = (advice for slip, advice in _TOML_SLIPS.items() if re.search(slip, line))
    english, french = next(found, ("", ""))
    return english and f"; {english}", french and f" ; {french}"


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


# Options that name a file. Only the admin's own commands and files may: never a PM or a form.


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
