"""How to write for phpBB 3.3."""

from urllib.parse import parse_qs, urlsplit

from service.forums.addresses import forum_root

_WORD_JOINER = "\u2060"


class Phpbb3Dialect:
    """The limits are phpBB's defaults."""

    flood_interval = 15.0
    max_length = 60_000
    max_subject_length = 120

    def __init__(self, url: str) -> None:
        self._root = forum_root(url)

    def inert(self, text: str) -> str:
        """phpBB has no escape, but no tag starts with this invisible character.

        Smilies and bare addresses need nothing here: the client turns them off in every form.
        """
        return text.replace("[", "[" + _WORD_JOINER)

    def topic_url(self, topic: int) -> str:
        return f"{self._root}viewtopic.php?t={topic}"

    def post_url(self, post: int) -> str:
        return f"{self._root}viewtopic.php?p={post}#p{post}"

    def pm_url(self, member: int) -> str:
        return f"{self._root}ucp.php?i=pm&mode=compose&u={member}"

    def topic_in(self, url: str) -> int | None:
        try:
            given, own = urlsplit(url.strip()), urlsplit(self._root)
        except ValueError:
            return None
        # People paste addresses with or without "www." and "https".
        hosts = {address.netloc.lower().removeprefix("www.") for address in (given, own)}
        if len(hosts) > 1 or given.path != f"{own.path}viewtopic.php":
            return None
        topic = parse_qs(given.query).get("t", [""])[-1]
        return int(topic) if topic.isdecimal() and len(topic) <= 12 else None
