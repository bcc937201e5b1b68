"""All the games at once, for weeks around both changes of the clock, while things go wrong.

`HERAUT_SOAK=N` plays N seeds on each engine, every game to its end.
"""

import os
import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import select

from parsers.pages.engines import ENGINES
from service.practice.players import SimulatedPlayers
from service.rules.catalog import game_type
from service.rules.core.events import Due
from service.rules.core.open_record import OpenRecord
from service.store.tables import Fate, GameRow, LetterRow, MessageRow, NoticeRow, PageRow, Source
from service.worker.admin import actions, game_files
from service.worker.admin.opening import Request
from service.worker.documents import record_of
from service.worker.referee import ledger
from service.worker.send import outbox
from tests.worker.accidents import Accidents
from tests.worker.mishaps import Crash, Mishaps, at_each_commit
from tests.worker.post_office import PostOffice
from tests.worker.shortcut import EVERY_KIND
from tests.worker.world import World

pytestmark = pytest.mark.long

SEEDS = int(os.environ.get("HERAUT_SOAK", 0))
RUNS = [(engine, seed) for engine in ENGINES for seed in range(SEEDS)] or [("phpbb3", 0)]
CLOCK_CHANGES = (datetime(2027, 3, 28, 1, tzinfo=UTC), datetime(2027, 10, 31, 1, tzinfo=UTC))
PLAYERS = ("Aliénor", "Gauvain", "Mahaut", "Thibaut", "Pipeau")
OPTIONS = {"inscriptions": "3j", "delai": "4j", "heure": "21h"}
SHORT_SEASON = 4  # visits
MARK = re.compile(r"(?:réf\. |\()([0-9a-f]{8})\b")


class Season:
    def __init__(self, world, seed):
        self.world, self.board, self.pick = world, world.board, Random(seed)
        self.herald = world.ids["Héraut"]
        self.mishaps = Mishaps(world.board, self.pick, rate=0.015)
        players = [world.ids[name] for name in PLAYERS]
        self.cast = SimulatedPlayers(arbiter=world.ids["Prévôt"], players=players, seed=seed)
        # What members wrote: (source, id) and when. The waits that they had a chance to meet.
        self.written, self.offered = {}, set()
        self.defaults, self.unfair = 0, []
        self.post_office = PostOffice(world, self.mishaps.seen)
        self.accidents = Accidents(self)

    def open(self, games):
        for own in games:
            options = {**game_type(own.game).sample_options, **own.options, **OPTIONS}
            request = Request(own.game, ["Prévôt"], self.world.section, options=options)
            actions.open_game(self.world.herald, "comte", request)

    def tell_all(self, command):
        for game, _, _ in self.running():
            assert actions.say(self.world.herald, game.ref, command).whole

    def running(self):
        with self.world.db.reading() as tx:
            return [
                (
                    game,
                    outbox.topic_of(tx, game, backstage=False).number,
                    OpenRecord(record_of(game)),
                )
                for game in tx.scalars(select(GameRow).filter_by(finished_at=None))
            ]

    def visit(self, *, with_outage):
        """Members play what is announced. Then time passes, up to the next deadline."""
        self.catch_up()
        with self.accidents.next():
            moved = [self._play(*game) for game in self.running()]
            self._send_pms()
        games, now = self.running(), self.world.clock.now()
        unmet = any(self._waits(game, opened) - self.offered for game, _, opened in games)
        ends = [game.ends_at for game, _, _ in games if game.ends_at]
        if with_outage and ends:
            self._outage(until=max(ends) + timedelta(hours=5))
        elif ends and not (unmet and any(moved)):
            left = min(ends) - now
            self.world.clock.sleep((left / 2 if unmet else left).total_seconds())

    def catch_up(self):
        for _ in range(120):
            self._tick()
            self.accidents.answer_the_herald()
            with self.world.db.reading() as tx:
                pending = tx.scalar(select(MessageRow.id).filter_by(outcome=None).limit(1))
                unsent = tx.scalar(select(NoticeRow.id).where(outbox.WAITING).limit(1))
                doubtful = tx.scalar(select(LetterRow.id).filter_by(fate=Fate.IN_DOUBT).limit(1))
                blocked = tx.scalar(select(GameRow.id).where(GameRow.blocked_since.is_not(None)))
                if not (pending or unsent or doubtful or blocked or self._unread(tx)):
                    return
        raise AssertionError(f"the herald never catches up: {self.world.status()['troubles']}")

    def _send_pms(self):
        """All at once, so that the inbox fills; what it refuses or drops is sent again."""
        while True:
            asked = self._askings()
            kept, has_dropped = self.post_office.send_all()
            for pm in kept:
                self._note(Source.PM, pm)
            self.catch_up()
            assert not has_dropped or self._askings() > asked
            if not self.post_office.waiting:
                return

    def _askings(self):
        with self.world.db.reading() as tx:
            return sum("mail_lost" in str(body) for body in tx.scalars(select(NoticeRow.body)))

    def check_deadline(self, tx, game, due):
        opened = OpenRecord(record_of(game))
        for wait, timer in opened.clocks.running:
            end = opened.clocks.ends_at(wait, timer)
            if end and end <= due.time and wait.awaited and not game.hold:
                self.defaults += 1
                if (game.ref, wait.id) not in self.offered or self._unread(tx, before=end):
                    self.unfair.append((game.ref, wait.id))

    def _tick(self):
        self.world.wire.meddle = self._around_request
        with suppress(Crash), at_each_commit(self.mishaps.around_commit):
            alerts = self.world.tick(budget=3600)
            assert not [alert for alert in alerts if "Internal error" in alert]
        self.world.wire.meddle = None
        self.world.wire.requests.clear()

    def _around_request(self, request, send):
        self.post_office.empty_the_members_boxes()
        return self.mishaps.around_request(request, send)

    def _outage(self, until):
        self.mishaps.is_down = True
        self.mishaps.seen["outage across a deadline"] += 1
        while self.world.clock.now() < until:
            self._tick()
            self.world.wait(hours=12)
        self.mishaps.is_down = False

    def _waits(self, game, opened):
        timers = opened.record.timers.items()
        return {(game.ref, wait) for wait, timer in timers if timer.started_at}

    def _play(self, game, topic, opened):
        waits = self._waits(game, opened)
        self.offered |= waits
        known, site, moved = {wait for _, wait in waits}, self.world.site, False
        while move := self.cast.next_move(game.ref, opened, known):
            self.world.clock.sleep(1)
            moved = True
            if move.private:
                self.post_office.waiting.append((move.member, game.ref, move.text))
            else:
                self._note(Source.POST, site.reply(topic, move.member, move.text))
        if self.pick.random() < 0.2:
            self._delete_a_post(topic)
        return moved

    def _delete_a_post(self, topic):
        """Any member's that the herald has read, which shifts the pages."""
        with self.world.db.reading() as tx:
            unread = self._unread(tx)
        posts = [post.id for post in self.board.posts(topic) if post.author != self.herald]
        if read := [post for post in posts if (Source.POST, post) not in unread]:
            self.board.delete(self.pick.choice(read))
            self.mishaps.seen["deleted post"] += 1

    def _note(self, source, message):
        self.written.setdefault((source, message.id), []).append(self.world.clock.now())

    def _unread(self, tx, before=None):
        applied = select(MessageRow.source, MessageRow.number).filter_by(revision=0)
        counts = Counter(map(tuple, tx.execute(applied.where(MessageRow.outcome.is_not(None)))))
        return {
            key
            for key, times in self.written.items()
            if sum(before is None or time <= before for time in times) > counts[key]
        }

    def check_letters(self):
        board, ours = self.board, self.herald
        posts = [post for topic in board.topics for post in board.posts(topic)[1:]]
        marks = [post.text for post in posts if post.author == ours]
        marks += [pm.subject for pm in board.mail.pms.values() if pm.sender == ours]
        with self.world.db.reading() as tx:
            letters = tx.scalars(select(LetterRow).filter_by(is_tableau=False)).all()
            pages = tx.scalars(select(PageRow.reference)).all()
        out = Counter(MARK.findall("\n".join(marks)))
        assert pages
        assert max(out.pop(reference, 0) for reference in pages) == 1
        gone, forgotten = self.accidents.gone, self.accidents.forgotten
        kept = [letter for letter in letters if letter.reference not in gone]
        assert [letter.text for letter in kept if out[letter.reference] != 1] == []
        assert out.keys() - forgotten == {letter.reference for letter in kept} - forgotten
        assert {letter.fate for letter in kept} == {Fate.SENT}


@pytest.mark.parametrize(("engine", "seed"), RUNS)
def test_nothing_is_lost_doubled_or_forfeited_by_our_fault(db, monkeypatch, engine, seed):
    world = World(db, engine=engine).with_rules()
    season, apply = Season(world, seed), ledger.apply

    def watched(tx, context, game, event, message=None):
        if isinstance(event, Due):
            season.check_deadline(tx, game, event)
        return apply(tx, context, game, event, message)

    monkeypatch.setattr(ledger, "apply", watched)
    for change in CLOCK_CHANGES:
        world.clock.sleep((change - timedelta(days=4) - world.clock.now()).total_seconds())
        season.tell_all("reprendre")
        playing = {game.game for game, _, _ in season.running()}
        kinds = (game_files.resolved(name, {}, Path()) for name in EVERY_KIND)
        season.open(own for own in kinds if own.game not in playing)
        for visit in range(1000 if SEEDS else SHORT_SEASON):
            if not season.running():
                break
            season.visit(with_outage=visit % 12 == 2)
        assert world.clock.now() > change
        assert not (SEEDS and season.running())
        season.tell_all("pause")
        season.catch_up()

    print(
        f"{len(season.written)} messages, {season.defaults} defaults, {dict(season.mishaps.seen)}"
        f", {dict(season.mishaps.ways)}"
    )
    assert len(season.mishaps.seen) == 8 + len(Accidents.KINDS)
    assert season.unfair == []
    season.check_letters()
    season.accidents.check_the_record()
