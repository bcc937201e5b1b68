"""Messages that an arbiter brings. They are stored as a tick would, and wait for his word."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import Select, delete, func, select
from sqlalchemy.orm import Session

from parsers.errors import Invalid
from parsers.french.folding import fold, plain_punctuation, tidy
from parsers.pages import dates
from parsers.pages.model import MINUTE, SECOND, Member, Piece, Post, PrivateMessage
from parsers.pasted import Part, read_pasted
from service.rules.core.options import read_date
from service.store.tables import GameRow, LetterRow, MessageRow, PostRow, Source, TopicRow
from service.worker import troubles
from service.worker.admin.relay import UNNUMBERED, Unfit
from service.worker.admin.relay.members import MemberList
from service.worker.forum_context import ForumContext
from service.worker.read.topic_changes import TopicChanges, digest_of
from service.worker.referee.sequence import place_in_sequence
from service.worker.references import reference_in
from service.worker.send import outbox

# Whether a paste and a saved page show the same message.

_SHORTEST_PART = 20
_SMILEY = re.compile(r":[a-z_!?]{1,20}:|(?<!\w)(?:[:;8]-?[()|?]|[:;]-?[DPpoOx](?!\w))")
_LONGEST_SMILEY_NAME = 4


def gist_of(text: str) -> str:
    return "".join(plain_punctuation(tidy(text)).split())


def is_same_post(one: str, other: str) -> bool:
    """He may have pasted a part of it, or more than its own words."""
    part, whole = sorted((one, other), key=len)
    return part == whole or (len(part) >= _SHORTEST_PART and part in whole)


def differ_by_smilies(pasted: str, shown: str) -> bool:
    """A page gives a smiley's code; a browser copies its name, or nothing."""
    words, place, smilies = _words(_SMILEY.sub(" ", pasted)), 0, 0
    for stretch in map(_words, _SMILEY.split(shown)):
        places = range(place, place + smilies * _LONGEST_SMILEY_NAME + 1)
        found = next((at for at in places if words[at : at + len(stretch)] == stretch), None)
        if found is None:
            return False
        place, smilies = found + len(stretch), 1 + (0 if stretch else smilies)
    return place > 0 and len(words) - place <= (smilies - 1) * _LONGEST_SMILEY_NAME


def _words(text: str) -> list[str]:
    return re.findall(r"[+-]?\d+|[^\W\d]+", fold(text))


# Messages that an arbiter brings. They are stored as a tick would, and wait for his word.

OTHER = "autre"
AGAIN = "encore"
_WITHDRAWN = "withdrawn"
# The author of the herald's own posts, whoever carried them.
HERALD = -1
_LARGEST_SKEW = timedelta(minutes=10)


@dataclass(frozen=True)
class Namesake:
    """Is this one of the members that are known under names like it? `key` takes the answer."""

    key: str
    name: str
    choices: list[Member]


@dataclass
class Unsure(Exception):
    """The arbiter must answer first. `twin` is a message with the same words and author."""

    namesakes: list[Namesake] = field(default_factory=list)
    twin: MessageRow | None = None


def pending(tx: Session, game: GameRow) -> list[MessageRow]:
    rows = tx.scalars(select(MessageRow).filter_by(game_id=game.id, outcome=None))
    return sorted(rows, key=place_in_sequence)


def withdraw(tx: Session, context: ForumContext, message: MessageRow) -> None:
    """Forget a pending message. An edit or a merged reply is kept, lest it be found again."""
    troubles.clear(tx, context, troubles.faulty_input(message.id))
    if message.source == Source.PM:
        tx.delete(message)
    elif message.revision or message.part:
        message.outcome = _WITHDRAWN
    else:
        for table in (MessageRow, PostRow):
            tx.execute(delete(table).filter_by(topic_id=message.topic_id, number=message.number))


class Intake:
    """For one game, in one transaction. `answers` are those that `Unsure` has asked for.

    A pasted message has neither its own id nor its author's. Whatever is raised, roll back.
    """

    def __init__(
        self, tx: Session, context: ForumContext, game: GameRow, answers: Mapping[str, str]
    ) -> None:
        self._tx = tx
        self._context = context
        self._game = game
        self._answers = answers
        self._now = context.clock.now()

    def authors(self, messages: Iterable[Post]) -> dict[tuple[str, int | None], Member]:
        """By the name and the id that the messages give."""
        roll, known, doubts = MemberList(self._tx, self._context), {}, list[Namesake]()
        for name, number in dict.fromkeys((m.author, m.author_id) for m in messages):
            key, alike = f"qui-{number or name}", roll.lookalikes(name, number)
            answer = self._answers.get(key)
            same = next((row for row in alike if str(row.id) == answer), None)
            if alike and same is None and answer != OTHER:
                doubts.append(Namesake(key, name, [Member(row.id, row.name) for row in alike]))
            else:
                known[name, number] = roll.admit(name, number, same)
        if doubts:
            raise Unsure(doubts)
        return known

    def add(
        self,
        message: Post,
        topic: TopicRow | None,
        *,
        dated: bool,
        replaces: MessageRow | None = None,
    ) -> None:
        """One pasted post, or with no `topic` one PM. Undated, it is held to be in time.

        One that `replaces` a pending message takes its place among the others.
        """
        (author,) = self.authors([message]).values()
        time = message.time if dated else min(self._now, self._game.ends_at or self._now)
        latest = max(time, min(time + message.precision - SECOND, self._now))
        last = self._tx.scalar(select(func.max(MessageRow.id))) or 0
        row = MessageRow(
            forum=self._game.forum,
            source=Source.POST if topic else Source.PM,
            number=message.id or UNNUMBERED + last + 1,
            topic_id=topic and topic.id,
            game_id=self._game.id,
            author_id=author.id,
            author=author.name,
            time=time,
            latest=latest if dated else self._now,
            undated=not dated,
            subject=message.subject if isinstance(message, PrivateMessage) else "",
            text=message.text,
            images=[asdict(image) for image in message.images] if topic else [],
        )
        if replaces:
            withdraw(self._tx, self._context, replaces)
            self._tx.flush()
            row.id, row.number = replaces.id, replaces.number
            if replaces.undated and not dated:
                row.time, row.latest = replaces.time, replaces.latest
        if row.latest and row.latest < self._game.opened_at.replace(microsecond=0):
            raise Unfit("Ce message daterait d’avant l’ouverture de la partie ; revoyez son heure.")
        if replaces or self._is_new(row, dated=dated):
            self._tx.add(row)
            if topic:
                place = {"topic_id": topic.id, "number": row.number}
                digest = digest_of(Piece(message.text, message.images))
                self._tx.add(PostRow(**place, posted_at=row.latest, digest=digest))

    def glean(self, posts: Sequence[Post], topic: TopicRow) -> None:
        """Those of a page, under the ids of `authors` or of the `HERALD`."""
        self._recognise_pasted(posts, topic)
        aliased = select(PostRow.alias, PostRow.number).filter_by(topic_id=topic.id)
        numbers = dict(self._tx.execute(aliased.where(PostRow.alias.is_not(None))).all())
        renumbered = (replace(post, id=numbers.get(post.id, post.id)) for post in posts)
        # Words that it has had before are no edit: this copy of the page may be the older one.
        news = [post for post in renumbered if not self._has_read(post, topic)]
        TopicChanges(self._tx, topic, HERALD, self._now).glean(news)

    def _messages(self, topic: int | None) -> Select[MessageRow]:
        source = Source.POST if topic else Source.PM
        query = select(MessageRow).filter_by(game_id=self._game.id, source=source, topic_id=topic)
        return query.order_by(MessageRow.id.desc())

    def _is_new(self, new: MessageRow, *, dated: bool) -> bool:
        """A player may well send the same words twice, and only the arbiter can tell."""
        own = self._messages(new.topic_id).filter_by(author_id=new.author_id)
        earlier = self._tx.scalars(own).all()
        alike = [
            m for m in earlier if gist_of(m.text) == gist_of(new.text) and m.images == new.images
        ]
        if any(old.number == new.number for old in alike):
            return False
        new.revision = sum(old.number == new.number for old in earlier)
        for old in alike:
            are_distinct = (old.number or 0) > 0 and (new.number or 0) > 0
            if are_distinct or (dated and new.time > (old.latest or old.time)):
                continue
            if old.outcome is None and old is earlier[0]:
                return False
            if AGAIN not in self._answers:
                raise Unsure(twin=old)
        return True

    def _recognise_pasted(self, posts: Sequence[Post], topic: TopicRow) -> None:
        """The page's version replaces a paste that is pending, and follows one that is not."""
        rows = self._tx.scalars(select(PostRow).filter_by(topic_id=topic.id)).all()
        known = {row.alias or row.number for row in rows}
        unmatched = {row.number: row for row in rows if row.number < 0 and row.alias is None}
        pastes = self._messages(topic.id).where(MessageRow.number.in_(unmatched))
        for paste in self._tx.scalars(pastes).all():
            row, gist = unmatched[paste.number or 0], gist_of(paste.text)
            own = (p for p in posts if p.author_id == paste.author_id and p.id not in known)
            gists = {p: gist_of(p.text) for p in own if p.time <= row.posted_at}
            alike = [
                post
                for post, its in gists.items()
                if is_same_post(its, gist) or differ_by_smilies(paste.text, post.text)
            ]
            if not alike:
                continue
            post = max(alike, key=lambda post: (gists[post] == gist, post.id))
            known.add(post.id)
            if paste.outcome is None:
                withdraw(self._tx, self._context, paste)
            else:
                row.alias = post.id

    def _has_read(self, post: Post, topic: TopicRow) -> bool:
        row = self._tx.get(PostRow, (topic.id, post.id))
        if row and row.additions and len(post.pieces) <= row.additions[-1]["start"]:
            return True  # saved before its last reply was merged into it
        images = [image.address for image in post.images]
        return any(
            (
                gist_of(old.text) in (gist_of(post.text), gist_of(post.marked or post.text))
                or (post.id < 0 and not old.revision and differ_by_smilies(old.text, post.text))
            )
            and [i["address"] for i in old.images] == images
            for old in self._tx.scalars(self._messages(topic.id).filter_by(number=post.id, part=0))
        )


def written_at(time: datetime, now: datetime) -> datetime:
    """A forum's clock may be a little ahead of ours."""
    if time > now + _LARGEST_SKEW:
        raise Unfit("Cette heure est à venir ; vérifiez-la, ainsi que le fuseau du forum.")
    return min(time, now)


# A paste: one message whose author the form names, or several that name their own.

PLACES = ("sujet", "coulisses", "prive")


def time_of(context: ForumContext, written: str) -> datetime | None:
    """In the forum's zone. An hour alone is the last that has passed."""
    if not (written := written.strip()[:50]):
        return None
    zone, now = ZoneInfo(context.zone), context.clock.now()
    if clock := re.fullmatch(r"(?:a )?([01]?\d|2[0-3]) ?[h:] ?([0-5]\d)?", fold(written)):
        hour, minute = int(clock[1]), int(clock[2] or 0)
        today = now.astimezone(zone).replace(hour=hour, minute=minute, second=0, microsecond=0)
        return today if today <= now else today - timedelta(days=1)
    try:
        time = read_date(written)
    except Invalid as error:
        with suppress(dates.DateNotUnderstood):
            return written_at(dates.read_date(written, (), zone, now).time, now)
        raise Unfit(f"{error.french}.") from None
    zoned = time if time.tzinfo else time.replace(tzinfo=zone)
    if zoned.year < 2000:
        raise Unfit("Cette heure est bien ancienne ; vérifiez son année.")
    return written_at(zoned, now)


def take(
    tx: Session,
    context: ForumContext,
    game: GameRow,
    parts: Sequence[Part],
    answers: Mapping[str, str],
    replaces: MessageRow | None = None,
) -> None:
    intake, posts = Intake(tx, context, game, answers), []
    for part in parts:
        try:
            posts.append(_post(tx, context, part))
        except Unfit as unfit:
            raise Unfit(f"{part.author} : {unfit}" if len(parts) > 1 else str(unfit)) from None
    authors = intake.authors(posts)
    for part, post in zip(parts, posts, strict=True):
        topic = outbox.topic_of(tx, game, backstage=part.place == "coulisses")
        is_dated = bool(part.time or part.hour.strip())
        if part.place != "prive" and part.id and part.time:
            author = authors[post.author, post.author_id]
            intake.glean([replace(post, author_id=author.id, author=author.name)], topic)
        else:
            intake.add(
                post, None if part.place == "prive" else topic, dated=is_dated, replaces=replaces
            )


def _post(tx: Session, context: ForumContext, part: Part) -> Post:
    pasted, now = read_pasted(part.text), context.clock.now()
    if part.place not in PLACES:
        raise Unfit("Dites où ce message a été écrit.")
    if not (pasted.words or (pasted.images and part.place != "prive")):
        raise Unfit("Hors citations et signature, il ne reste rien à lire de ce texte.")
    if tx.scalar(select(LetterRow.id).filter_by(reference=reference_in(pasted.words))):
        raise Unfit("Ce texte finit par la « réf. » d’une lettre du héraut : ôtez-la.")
    time = written_at(part.time, now) if part.time else time_of(context, part.hour) or now
    return Post(
        part.id if part.time or part.place == "prive" else 0,
        part.member,
        part.author,
        time,
        pasted.words,
        images=pasted.images,
        precision=SECOND if part.time else MINUTE,
    )
