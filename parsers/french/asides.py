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
_HRP = r"(?:hrp|hors[ -](?:rp|jeu)|hj)"
_REMARK = re.compile(
    rf"""
      \[{_HRP}\] .*? (?:\[/{_HRP}\]|\Z)
    | \[\ ?{_HRP}\b [^\]]* \]?
    | \(\ ?{_HRP}\b (?:[^()]|\([^()]*\))* \)?
    | \(\( (?:[^()]|\([^()]*\))* (?:\)\)?)?
    | \b{_HRP}\ ?: [^\n]* | ^\ ?{_HRP}\b [^\n]*
    | \[ [^\[\]\n]* \]
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_MARKER = re.compile(rf"\[/?{_HRP}\]|\b{_HRP}\b ?:?", re.IGNORECASE)


def without_smilies(text: str) -> str:
    return _SMILEY.sub(" ", text)


def smilies_blanked(text: str) -> str:
    """Keeps the length, and so every offset."""
    return _SMILEY.sub(_blank, text)


def markers_blanked(text: str) -> str:
    """The same for the words that open and close a remark."""
    return _MARKER.sub(_blank, text)


def remarks_in(text: str) -> list[tuple[int, int]]:
    return [remark.span() for remark in _REMARK.finditer(text)]


def in_character(text: str) -> str:
    """The part of a text that an arbiter judges."""
    return _REMARK.sub(" ", text).strip()


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
