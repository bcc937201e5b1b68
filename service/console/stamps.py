"""A form carries a stamp of what its page showed, so that it overwrites nothing unawares."""

import hashlib


def stamp_of(*shown: object) -> str:
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
