"""What stands in a post without being part of its story: smilies and out-of-character remarks."""

import re

_SMILEY = re.compile(
    r"""
      (?<![\w:]) :(?:[a-z][a-z0-9_]{1,20}|[!?]|100): (?!\w)
    | (?: [:;]-?[DP)] | (?<!\w)(?:[:;]'?-?[pxoOsS?|(/]|=[D)]|[xX]D|8-\)|<3) ) (?![\w'’])
    | \^_?\^+
    """,
    re.VERBOSE,
)
_HRP = r"(?:hrp|hors[ -]rp|hj)"
_OUT_OF_CHARACTER = re.compile(
    rf"""
      \[{_HRP}\] .*? (?:\[/{_HRP}\]|\Z)
    | \[\ ?{_HRP}\b [^\]]* \]?
    | \(\ ?{_HRP}\b (?:[^()]|\([^()]*\))* \)?
    | \(\( (?:[^()]|\([^()]*\))* \)\)?
    | ^\ ?{_HRP}\ ?: [^\n]*
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_MARKER = re.compile(rf"\[/?{_HRP}\]|\b{_HRP}\b ?:?", re.IGNORECASE)


def without_smilies(text: str) -> str:
    return _SMILEY.sub(" ", text)


def smilies_blanked(text: str) -> str:
    """Keeps the length, and so every offset."""
    return _SMILEY.sub(lambda smiley: " " * len(smiley[0]), text)


def in_character(text: str) -> str:
    """The part of a text that an arbiter judges."""
    return _OUT_OF_CHARACTER.sub(" ", text).strip()


def without_hrp_markers(text: str) -> str:
    """Keep what the remarks say, since it is read for moves, on lines of its own."""
    return _MARKER.sub(lambda marker: "\n" if marker[0].startswith("[") else " ", text)
