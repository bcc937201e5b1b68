"""For the soak: restores, absences and jumps of the clocks, each around a round of play."""

import re
from contextlib import contextmanager
from datetime import timedelta
from itertools import cycle

from sqlalchemy import select

from service.clock import SimulatedClock
from service.store.tables import Fate, GameRow, Hold, LetterRow, NoticeRow, PageRow
from service.worker.admin import actions
from service.worker.documents import notice_of

REFERENCE = re.compile(r"(?:réf\. |\()([0-9a-f]{8})\b")
ROLL = re.compile(r"· dé (\d+) ·")


def ahead_of(true, by):
    clock = SimulatedClock(true.now())
    clock.sleep, clock.now = true.sleep, lambda: true.now() + by
    return clock


class Accidents:
    KINDS = ("database restored", "forum restored", "absence", "our clock", "the forum's clock")

    def __init__(self, season):
        self.season, self.world = season, season.world
        self._turns = cycle(
            zip(
                self.KINDS,
                (self._database, self._forum, self._absence, self._our_clock, self._its_clock),
                strict=True,
            )
        )
        # References that a restore has taken off the forum, and out of the database.
        self.gone, self.forgotten = set(), set()
        # By post, what the herald had published when its database was restored.
        self.published = {}

    @contextmanager
    def next(self):
        kind, accident = next(self._turns)
        self.season.mishaps.seen[kind] += 1
        yield from accident()
        self.season.catch_up()

    def answer_the_herald(self):
        """As an arbiter who looks at the forum would."""
        with self.world.db.reading() as tx:
            games = tx.scalars(select(GameRow)).all()
            asked = tx.scalars(select(LetterRow).filter_by(fate=Fate.UNKNOWN)).all()
        for game in games:
            if game.hold in (Hold.RETRACED, Hold.STALLED):
                words = "rattraper" if game.hold == Hold.RETRACED else "repartir"
                self.season.mishaps.ways[words] += 1
                if not actions.say(self.world.herald, game.ref, words).accepted:
                    actions.say(self.world.herald, game.ref, "arrêter\nconfirmer")
            for letter in (one for one in asked if one.game_id == game.id):
                words = "paru" if letter.reference in self._on_the_forum() else "renvoyer"
                actions.say(self.world.herald, game.ref, words)

    def check_the_record(self):
        """Whatever was published is a result that the database holds, or was annulled in public."""
        with self.world.db.reading() as tx:
            known = set(tx.scalars(select(LetterRow.reference).union(select(PageRow.reference))))
            notices = map(notice_of, tx.scalars(select(NoticeRow).join(LetterRow)))
            annulled = {n.data["post"] for n in notices if n.template == "topic#annulled"}
            left = tx.scalars(select(GameRow.title).filter_by(hold=Hold.LEFT)).all()
        for topic in self.world.board.topics.values():
            posts = [p for p in topic.posts[1:] if p.author == self.season.herald]
            is_void, rolled = False, 0
            for post in posts:
                is_void = (is_void or post.id in annulled) and "Rectificatif" not in post.text
                unknown = set(REFERENCE.findall(post.text)) - known
                assert not unknown or is_void or topic.title in left or annulled & {post.id}
                assert self.published.get(post.id, post.text) in post.text
                assert rolled <= (rolled := int([rolled, *ROLL.findall(post.text)][-1]))
            assert sum("· fin ·" in post.text for post in posts[:-1]) <= 1

    def _on_the_forum(self):
        board = self.world.board
        texts = [post.text for topic in board.topics.values() for post in topic.posts]
        texts += [pm.subject for pm in board.mail.pms.values() if pm.sender == self.season.herald]
        return set(REFERENCE.findall(" ".join(texts)))

    def _database(self):
        backup, before = self.world.back_up(), self._on_the_forum()
        written = {key: list(times) for key, times in self.season.written.items()}
        yield
        self.forgotten |= self._on_the_forum() - before
        for topic in self.world.board.topics.values():
            own = (post for post in topic.posts[1:] if post.author == self.season.herald)
            self.published |= {post.id: post.text for post in own}
        self.world.restore(backup)
        self.world.wait(minutes=20)
        # What was deleted from the forum since cannot be read again, and must be asked for.
        self.season.written = written

    def _forum(self):
        backup = self.world.back_up_forum()
        yield
        before = self._on_the_forum()
        self.world.restore_forum(backup)
        self.gone |= before - self._on_the_forum()
        self.world.wait(minutes=20)
        self.season.written = {}

    def _absence(self):
        yield
        self.world.wait(hours=30)

    def _our_clock(self):
        true = self.world.clock
        self.world.clock = ahead_of(true, timedelta(hours=1))
        yield
        self.world.clock = true

    def _its_clock(self):
        true = self.world.board.clock
        self.world.board.clock = ahead_of(true, timedelta(minutes=20))
        yield
        self.world.board.clock = true
