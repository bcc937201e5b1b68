"""How to write for Forumactif."""

import re

from parsers.pages.model import WORD_JOINER
from service.forums.phpbb2.dialect import Phpbb2Dialect

# The first character of all that the forum would take for more than text.
_ALTERED = re.compile(
    r"""
      \[(?=/?[a-z*]) | <(?=[a-z/!?3]) | &(?=\#|\w+;)   # BBCode, HTML, entities
    | [:;=](?=[^\s\d]) | 8(?=-?\)) | \^(?=_?\^)        # smilies and addresses
    | (?<=ww)w(?=\.) | [@\#{](?=[^\s\d])               # addresses, mentions, tags, variables
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SHORTEST_TITLE = 10
_TOPIC_PATH = re.compile(r"t([0-9]{1,12})(?:p[0-9]+)?-[^/]*")


class ForumactifDialect(Phpbb2Dialect):
    """Its own limits are unknown, or set by each board: it keeps to the cautious ones."""

    floods_apart = False

    def subject(self, heading: str, mark: str = "") -> str:
        is_short = len((heading + mark).strip()) < _SHORTEST_TITLE
        return super().subject(f"{heading} : oyez, oyez !" if is_short else heading, mark)

    def topic_url(self, topic: int) -> str:
        return f"{self._root}t{topic}-"

    def post_url(self, post: int) -> str:
        return f"{self._root}viewtopic?p={post}#{post}"

    def pm_url(self, member: int) -> str:
        return f"{self._root}privmsg?mode=post&u={member}"

    def topic_in(self, url: str) -> int | None:
        page = self._own_page(url)
        found = _TOPIC_PATH.fullmatch(page.path) if page else None
        return int(found[1]) if found else self._parameter(url, "viewtopic", "t")

    def _escaped(self, text: str) -> str:
        """An invisible character works with HTML on or off; of `&#91;`, nothing is known."""
        return _ALTERED.sub(rf"\g<0>{WORD_JOINER}", text)
