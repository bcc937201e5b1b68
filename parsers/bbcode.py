"""BBCode to plain words: for scenarios, and for the tags that a forum served unparsed."""

import re
from collections import Counter

_TAG = re.compile(r'\[(/?)([a-z]+[1-6]?|\*)(?:=(?:"[^"\n]{0,200}")?[^\[\]\n]{0,500})?\]', re.I)
_SILENT = frozenset({"quote", "s", "strike", "del", "barre", "img", "attachment", "youtube"})
_BLOCKS = frozenset({"quote", "code", "list", "*", "hr", "center", "left", "right", "justify"})
_INLINE = frozenset({"b", "i", "u", "color", "size", "font", "url", "email", "spoiler"})
_MEANINGFUL = frozenset({"hrp"})


def own_words(bbcode: str) -> str:
    """Drop markup, quotes and struck-out text. Brackets that are no tag, `[gifle]`, are kept."""
    tags = list(_TAG.finditer(bbcode))
    closed = {tag[2].lower() for tag in tags if tag[1]}
    # An unclosed quote runs to the end of the post; a lone `[s]` is more likely "chevalier[s]".
    markup = (_BLOCKS | _INLINE | closed) - _MEANINGFUL
    silenced: Counter[str] = Counter()
    pieces, position, in_code = [], 0, False
    for tag in tags:
        closing, name = bool(tag[1]), tag[2].lower()
        if name not in markup or (in_code and (name, closing) != ("code", True)):
            continue
        if not silenced.total():
            pieces.append(bbcode[position : tag.start()])
        position = tag.end()
        in_code = name == "code" and not closing
        if name in _SILENT:
            silenced[name] = max(silenced[name] + (-1 if closing else 1), 0)
        if name in _BLOCKS:
            pieces.append("\n")
    if not silenced.total():
        pieces.append(bbcode[position:])
    return "".join(pieces).strip()
