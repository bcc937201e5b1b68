"""Enumerations whose members are quick to look up.

Python 3.11 takes five times as long for an Enum's as for a plain attribute, which came to a tenth
of a reading. From 3.12 on, this can be `Enum` itself.
"""

from enum import Enum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    Label = Enum
else:

    class Label:
        def __init__(self, name: str) -> None:
            self.name = name

        def __init_subclass__(cls) -> None:
            for name in [name for name, value in vars(cls).items() if isinstance(value, auto)]:
                setattr(cls, name, cls(name))

        def __class_getitem__(cls, name: str) -> "Label":
            return getattr(cls, name)

        def __repr__(self) -> str:
            return f"<{type(self).__name__}.{self.name}>"
