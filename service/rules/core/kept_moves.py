"""A move as it is stored, in a history or a conversation."""

from typing import Any, Self

from pydantic import BaseModel, JsonValue, TypeAdapter

from parsers.moves.reading import Move, Vocabulary


class KeptMove(BaseModel, frozen=True):
    kind: str
    parts: dict[str, JsonValue] = {}

    @classmethod
    def of(cls, move: Move) -> Self:
        parts = _adapter(type(move)).dump_python(move, mode="json", exclude_defaults=True)
        return cls(kind=type(move).__name__, parts=parts)

    def among(self, vocabulary: Vocabulary) -> Move:
        kind = next(kind for kind in vocabulary.moves if kind.__name__ == self.kind)
        move: Move = _adapter(kind).validate_python(self.parts)
        return move


_ADAPTERS: dict[type[Move], TypeAdapter[Any]] = {}


def _adapter(kind: type[Move]) -> TypeAdapter[Any]:
    if kind not in _ADAPTERS:
        _ADAPTERS[kind] = TypeAdapter(kind)
    return _ADAPTERS[kind]
