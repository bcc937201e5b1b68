"""What a forum's configuration says of its pages, where they differ from its engine's own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, tzinfo


@dataclass(frozen=True)
class Theme:
    """`selectors` replace the engine's of the same names. `date_formats` are PHP's patterns, tried
    before the usual ones. `zone` serves for pages that do not state their own.
    """

    selectors: Mapping[str, str] = field(default_factory=dict)
    date_formats: tuple[str, ...] = ()
    zone: tzinfo = UTC


STOCK = Theme()
