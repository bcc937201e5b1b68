"""A practice forum as JSON: its members, topics and mail. Logins are not kept."""

from collections import Counter
from datetime import datetime

from pydantic import BaseModel, ConfigDict

from service.clock import SimulatedClock
from service.practice.forum.board import Board
from service.practice.forum.records import Member, Pm, Section, Topic


class SavedBoard(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    now: datetime
    members: list[Member]
    sections: list[Section]
    topics: list[Topic]
    pms: list[Pm]
    last_ids: dict[str, int]

    @classmethod
    def of(cls, board):
        return cls(
            now=board.clock.now(),
            members=list(board.members.values()),
            sections=list(board.sections.values()),
            topics=list(board.topics.values()),
            pms=list(board.mail.pms.values()),
            last_ids=board._last_ids,
        )

    def board(self):
        board = Board(SimulatedClock(self.now))
        board.members, board.sections, board.topics, board.mail.pms = (
            {one.id: one for one in kind}
            for kind in (self.members, self.sections, self.topics, self.pms)
        )
        board._posts = {post.id: post for topic in self.topics for post in topic.posts}
        board._last_ids = Counter(self.last_ids)
        return board
