"""Sessions, autologin keys and the tokens of forms."""

import hmac
import secrets
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from service.practice.forum.records import GUEST

SESSION_LIFE = timedelta(seconds=3660)
TOKEN_LIFE = 7200


@dataclass
class Login:
    """`key` renews the login once it has expired; `confirm_key` is its one pending question."""

    sid: str = field(repr=False)
    member: int
    browser: str
    last_seen: datetime
    key: str = field(default="", repr=False)
    confirm_key: str = ""


class Logins:
    def __init__(self) -> None:
        self._sessions: dict[str, Login] = {}
        self._keys: dict[str, int] = {}
        self._salt = secrets.token_bytes()

    def resume(self, sid: str, key: str, browser: str, now: datetime) -> Login:
        """The visitor's session, else a new one: the key's owner's, or a guest's."""
        login = self._sessions.pop(sid, None)
        if login and login.browser == browser and now - login.last_seen <= SESSION_LIFE:
            login.last_seen = now
            self._sessions[sid] = login
            return login
        member = self._keys.pop(key, GUEST)  # a key serves once
        return self.open(member, browser, now, remember=member != GUEST)

    def open(self, member: int, browser: str, now: datetime, *, remember: bool) -> Login:
        login = Login(secrets.token_hex(16), member, browser, now)
        self._sessions[login.sid] = login
        if remember:
            login.key = secrets.token_hex(8)
            self._keys[login.key] = member
        return login

    def close(self, login: Login) -> None:
        self._sessions.pop(login.sid, None)
        self._keys.pop(login.key, None)

    def expire(self, *, keys_too: bool) -> None:
        self._sessions.clear()
        if keys_too:
            self._keys.clear()

    def token(self, login: Login, form: str, issued: int) -> str:
        """A member's token outlives the session; a guest's does not."""
        owner = login.sid if login.member == GUEST else login.member
        return hmac.digest(self._salt, f"{owner} {form} {issued}".encode(), "sha1").hex()

    def accepts(self, login: Login, form: str, issued: int, token: str, now: datetime) -> bool:
        age = int(now.timestamp()) - issued
        return 0 < age <= TOKEN_LIFE and token == self.token(login, form, issued)
