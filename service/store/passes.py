"""Console logins: a link that works once, and the session that it opens."""

import hashlib
import re
import secrets
from datetime import datetime, timedelta

from sqlalchemy import delete
from sqlalchemy.orm import Session

from parsers.pages.model import Member
from service.store.tables import PassRow

LINK_LIFE = timedelta(hours=24)
SESSION_LIFE = timedelta(days=30)
_TOKEN_IN_A_LINK = re.compile(r"(?<=/connexion/)[0-9a-f]{8,}")


def new_token() -> str:
    return secrets.token_hex(20)


def masked(text: str) -> str:
    """An arbiter may well send his own login link back, in a reply."""
    return _TOKEN_IN_A_LINK.sub("…", text)


def issue(
    tx: Session, token: str, forum: str, member: Member, now: datetime, *, is_link: bool
) -> None:
    tx.execute(delete(PassRow).where(PassRow.forum == forum, PassRow.expires_at <= now))
    tx.add(
        PassRow(
            digest=_digest(token),
            is_link=is_link,
            forum=forum,
            member=member.id,
            name=member.name,
            expires_at=now + (LINK_LIFE if is_link else SESSION_LIFE),
        )
    )


def find(tx: Session, token: str, now: datetime, *, is_link: bool) -> PassRow | None:
    row = tx.get(PassRow, _digest(token))
    return row if row and row.is_link == is_link and now < row.expires_at else None


def redeem(tx: Session, link: str, now: datetime, token: str) -> bool:
    """Use a link up for the session `token`, unless it is unknown, used or expired."""
    row = find(tx, link, now, is_link=True)
    if row is None or not end(tx, link):
        return False
    end(tx, token)
    issue(tx, token, row.forum, Member(row.member, row.name), now, is_link=False)
    return True


def end(tx: Session, token: str) -> bool:
    ended = delete(PassRow).filter_by(digest=_digest(token)).returning(PassRow.digest)
    return tx.scalar(ended) is not None


def revoke(tx: Session, forum: str, member: int) -> None:
    tx.execute(delete(PassRow).filter_by(forum=forum, member=member))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
