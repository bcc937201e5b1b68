"""How the herald tells its own PMs from those that a person sent from its account."""

import re

_REFERENCE = re.compile(r"\(([0-9a-f]{8})\)")


def reference_of(subject: str) -> str | None:
    """That of one of the herald's PMs, which a reply keeps too."""
    found = _REFERENCE.search(subject)
    return found[1] if found else None
