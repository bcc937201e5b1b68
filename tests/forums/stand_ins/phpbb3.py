"""The practice forum, which behaves as phpBB 3.3 does."""

import httpx

from service.practice.forum.app import create_app


class StandIn:
    """Each engine has one: it serves a board in that engine's manner, on pages of our own making.

    `reply` and `send_pm` are what a member does in a browser, with what the engine makes of it.
    """

    def __init__(self, board):
        self.transport = httpx.WSGITransport(create_app(board))
        self.reply, self.send_pm = board.reply, board.send_pm
