"""The fields of a state that hold a member's own words, which `heraut forget` erases."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, get_args

from pydantic import BaseModel

from parsers.pages.model import Image
from service.erased import ERASED


@dataclass(frozen=True)
class Authored:
    """Marks a field: each string or image in it is somebody's. `blank` replaces such a string."""

    blank: str | None = ERASED
    # False if a running game loses nothing by its erasure.
    needed: bool = True
    # It is JSON, which only repeats words that other fields hold.
    packed: bool = False


Words = Annotated[str, Authored()]
# The name that the herald cries, as a past round has kept it.
Style = Annotated[str, Authored(needed=False)]
Packed = Annotated[str, Authored(packed=True)]

Rewrite = Callable[[str | Image, Authored], str | Image | None]


def rewritten(value: Any, rewrite: Rewrite, mark: Authored | None = None) -> Any:
    """A copy of a state, with what `rewrite` gives for each string or image of a marked field."""
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        marks = {
            name: next(_marks([field.annotation, *field.metadata]), None)
            for name, field in fields.items()
        }
        return value.model_copy(update={n: rewritten(v, rewrite, marks[n]) for n, v in value})
    if isinstance(value, dict):
        return {key: rewritten(item, rewrite, mark) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(rewritten(item, rewrite, mark) for item in value)
    return rewrite(value, mark) if mark and isinstance(value, str | Image) else value


def _marks(annotations: Iterable[Any]) -> Iterator[Authored]:
    for annotation in annotations:
        if isinstance(annotation, Authored):
            yield annotation
        yield from _marks(get_args(annotation))
