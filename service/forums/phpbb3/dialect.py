"""How to write for phpBB 3.3."""

from service.forums.dialect import Dialect


class Phpbb3Dialect(Dialect):
    flood_interval = 15.0
    max_length = 60_000
    max_subject_length = 120
    keeps_sent_pms = True
    attaches = True
    limits_new_members = True
    dates_to_the_second = True

    def native(self, bbcode: str) -> str:
        """phpBB has no escape, so inert brackets stay as they are.

        Smilies and bare addresses need nothing here: the client turns them off in every form.
        """
        return bbcode

    def topic_url(self, topic: int) -> str:
        return f"{self._root}viewtopic.php?t={topic}"

    def post_url(self, post: int) -> str:
        return f"{self._root}viewtopic.php?p={post}#p{post}"

    def pm_url(self, member: int) -> str:
        return f"{self._root}ucp.php?i=pm&mode=compose&u={member}"

    def topic_in(self, url: str) -> int | None:
        return self._parameter(url, "viewtopic.php", "t")
