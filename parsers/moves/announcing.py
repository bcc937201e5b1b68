"""The name that a player would be announced by."""

import re
from dataclasses import dataclass

from parsers.french.slots import Words
from parsers.moves.reading import Move, Post, Reading, Sure

_STYLE = "announced as"
WORDS = (Words(_STYLE, "se ANNONCER"),)
_STYLE_WRITTEN = re.compile(
    r"(?:[- ]moi)?\s*(?:(?:donc|ainsi|comme|en tant que|sous le nom d(?:e |['’]))\s*|:\s*)+"
    r"[«\"“]?\s*(?P<name>[^\n.,;:!?()\[\]«»\"”]{1,80})",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Style(Move):
    """The name to be announced by."""

    is_lasting = True
    name: str = ""

    @property
    def plain(self) -> str:
        return f"Annoncez-moi : {self.name}"


def read_style(post: Post) -> Reading | None:
    if post.context.is_private:
        return None
    for fill in reversed(post.form.said(_STYLE, requests=True)):
        source = post.form.message.source
        written = _STYLE_WRITTEN.match(source, fill.term.words[-1].end)
        if fill.clause.is_request and written and (name := written["name"].strip()):
            return Sure(Style(name))
    return None
