"""An option that is a table of figures, into which an organiser merges his own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from pydantic_core import CoreSchema, core_schema

from parsers.errors import Invalid, _
from parsers.french.folding import fold

Table = dict[str, int]

_WHOLE = re.compile(r"[+-]?[0-9]{1,6}")
_MOST_NEW = 12


@dataclass(frozen=True, eq=False)
class Figures:
    """It is given as a table or as `tête = 3, écu = 0`, and is stored as what differs.

    A name that is not among `usual` is refused, unless it fits `new_names`.
    """

    usual: Mapping[str, int]
    least: int = -20
    most: int = 20
    new_names: str | None = None

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        written = core_schema.plain_serializer_function_ser_schema(self.written)
        return core_schema.no_info_plain_validator_function(self.merged, serialization=written)

    def merged(self, given: object) -> Table:
        table, named = dict(self.usual), set[str]()
        for written, figure in _pairs(given):
            name = self._name(written)
            if name in named:
                raise Invalid(_("{name!r} is given twice; keep one", name=name))
            named.add(name)
            table[name] = self._figure(name, figure)
            if len(table) > len(self.usual) + _MOST_NEW:
                raise Invalid(_("takes at most {most} new names", most=_MOST_NEW))
        return table

    def written(self, table: Mapping[str, int]) -> str:
        return ", ".join(f"{n} = {v}" for n, v in table.items() if v != self.usual.get(n))

    def _name(self, written: str) -> str:
        known = {_bare(name): name for name in self.usual}
        if name := known.get(_bare(written)):
            return name
        if self.new_names and re.fullmatch(self.new_names, fold(written).strip()):
            return written.strip().lower()
        if self.new_names:
            raise Invalid(_("{name!r} cannot be a name here; write it in letters", name=written))
        close = [known[key] for key in get_close_matches(_bare(written), known, n=1)]
        among = ", ".join(close or self.usual)
        raise Invalid(_("{name!r} is not in the table; use {among}", name=written, among=among))

    def _figure(self, name: str, figure: object) -> int:
        text = str(figure).strip().replace("−", "-").replace("–", "-")
        if not (_WHOLE.fullmatch(text) and self.least <= int(text) <= self.most):
            limits = {"least": self.least, "most": self.most}
            raise Invalid(
                _("give {name!r} a whole number from {least} to {most}", name=name, **limits)
            )
        return int(text)


def _pairs(given: object) -> list[tuple[str, object]]:
    if isinstance(given, Mapping):
        return [(str(name), figure) for name, figure in given.items()]
    rows = (re.split("[=:]", row, maxsplit=1) for row in re.split("[,;\n]", str(given)))
    return [(name.strip(), "".join(rest)) for name, *rest in rows if name.strip()]


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))
