"""`forget`: who is meant, which games he has written to, and the erasure as a whole."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from parsers.errors import Explained, Invalid, _
from parsers.french.folding import fold
from parsers.french.names import Names
from parsers.french.text import clean
from parsers.moves.commands import COMMON_VERBS, read_commands
from parsers.pages.model import Image
from service.erased import ERASED
from service.rules.core.events import Message
from service.rules.core.handling import Outcome
from service.rules.core.history.deeds import Deed
from service.rules.core.open_record import OpenRecord
from service.store.tables import (
    DraftRow,
    GameRow,
    MemberRow,
    MessageRow,
    PictureRow,
    Source,
    TraceRow,
)
from service.worker import troubles
from service.worker.admin.member_texts import Holding, Quotations, StoredTexts, Writing, words_in
from service.worker.community import sheets
from service.worker.documents import record_of
from service.worker.forum_context import ForumContext
from service.worker.read.topic_changes import author_key
from service.worker.referee import surroundings, traces

# Who is meant, among those that the store knows.


@dataclass(frozen=True)
class Author:
    """A guest has no `id`. `names` are all that he has gone by, the latest last.

    `number` is what an admin calls him by. On a relay `id` is the herald's own, and would pass
    for another member's on the forum.
    """

    id: int | None
    number: str | None
    names: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.names[-1]} ({self.number or '—'})"

    def wrote(self, message: MessageRow) -> bool:
        return message.author_id == self.id and (bool(self.id) or message.author in self.names)

    @property
    def messages(self) -> ColumnElement[bool]:
        own = MessageRow.author_id == self.id
        return own if self.id else own & MessageRow.author.in_(self.names)


def find(tx: Session, forum: str, written: str) -> Author:
    """By his id or his whole name, as the store has them. The exact spelling comes first."""
    everyone = list(_everyone(tx, forum))
    written = written.strip()
    exactly = [one for one in everyone if written in (one.number, *one.names)]
    found = exactly or [one for one in everyone if fold(written) in map(fold, one.names)]
    if len(found) > 1:
        listed = ", ".join(map(str, found))
        raise Invalid(
            _(
                "Several members answer to {written!r}; give another name, or an id: {listed}.",
                written=written,
                listed=listed,
            )
        )
    if not found:
        raise Invalid(
            _(
                "Nothing is stored under {written!r} on {forum}; give his whole name, or his id.",
                written=written,
                forum=forum,
            )
        )
    return found[0]


def _everyone(tx: Session, forum: str) -> Iterator[Author]:
    stored = select(MessageRow.author_id, MessageRow.author).filter_by(forum=forum)
    summaries = tx.scalars(select(GameRow.summary).filter_by(forum=forum))
    seated = [(int(member), name) for one in summaries for member, name in one["names"].items()]
    # An arbiter may have entered moves for someone who never wrote, and has since left the game.
    given = traces.given_by_arbiters(tx, forum).values()
    named = [(member.id, member.name) for said in given for member in said.members.values()]
    names: dict[int | str, dict[str, None]] = {}
    for member, name in [*named, *seated, *tx.execute(stored.order_by(MessageRow.id))]:
        known = names.setdefault(member or name, {})
        known.pop(name, None)
        known[name] = None
    roll = tx.scalars(select(MemberRow).filter_by(forum=forum))
    on_relay = {row.id: row.number or f"r{row.id}" for row in roll}
    for key, borne in names.items():
        if isinstance(key, int):
            yield Author(key, str(on_relay.get(key, key)), tuple(borne))
        else:
            yield Author(None, None, tuple(borne))


# Which games a member has written to, and the erasure as a whole.

_FOR_A_PLAYER = ("pour", "inscrire", "rectifier")


class StillNeeded(Explained):
    pass


@dataclass
class Erasure:
    """It changes `tx` and commits nothing, so that it may be tried first."""

    tx: Session
    context: ForumContext
    author: Author
    # By kind, how many things held his texts; and the games that they were in.
    erased: Counter[str] = field(default_factory=Counter)
    games: list[str] = field(default_factory=list)
    _histories: dict[int, list[Deed]] = field(default_factory=dict)

    def run(self) -> None:
        tx, forum = self.tx, self.context.name
        own = tx.scalars(
            select(MessageRow).filter_by(forum=forum).where(self.author.messages)
        ).all()
        unread = any(message.outcome is None for message in own)
        doomed, needing = {message.id: message for message in own}, []
        for game in tx.scalars(select(GameRow).filter_by(forum=forum).order_by(GameRow.id)).all():
            messages = self._messages_of(game)
            writings = {one.id: list(self._writings_in(one, game)) for one in messages}
            is_in = self.author.id in game.summary["in_play"] + game.summary["arbiters"]
            needs = self._erase_in(game, messages, writings, doomed)
            if game.finished_at is None and (needs or (is_in and unread)):
                needing.append(game.ref)
        if needing:
            raise _still_needed(self.author, needing)
        his = [Writing(words, True) for one in own for words in _words_of(one)]
        strays = select(MessageRow).filter_by(forum=forum, game_id=None)
        for stray in tx.scalars(strays.where(MessageRow.outcome.is_not(None))).all():
            if entered := list(self._entered_in(stray, None)):
                his += entered
                doomed[stray.id] = stray
        papers = self._papers(None, Quotations(his))
        papers.erase_mail()
        self.erased += papers.erased
        self._erase_messages(list(doomed.values()))
        games = select(GameRow.id).filter_by(forum=forum)
        pictures = delete(PictureRow).filter_by(author_id=self.author.id or 0)
        tx.execute(pictures.where(PictureRow.game_id.in_(games)))
        if self.author.id and sheets.erase(tx, self.context, self.author.id):
            self.erased["sheets"] += 1
        if draft := self.author.id and tx.get(DraftRow, (forum, self.author.id)):
            tx.delete(draft)
            self.erased["drafts"] += 1
        if posts := [one for one in own if one.source == Source.POST and not one.revision]:
            until = max(post.latest or post.time for post in posts)
            row, key = self.context.row(tx), author_key(self.author.id, self.author.names[-1])
            row.forgotten = row.forgotten | {key: until.isoformat()}

    def _messages_of(self, game: GameRow) -> Sequence[MessageRow]:
        """A PM that several games answered names only the last."""
        heard = select(TraceRow.message_id).filter_by(game_id=game.id)
        of_game = (MessageRow.game_id == game.id) | MessageRow.id.in_(heard)
        query = select(MessageRow).where(of_game).order_by(MessageRow.time, MessageRow.id)
        return self.tx.scalars(query).all()

    def _writings_in(self, message: MessageRow, game: GameRow) -> Iterator[Writing]:
        """A move that the arbiter entered for him comes first, and so is his."""
        is_own = self.author.wrote(message)
        if not is_own:
            yield from self._entered_in(message, game)
        yield from (Writing(words, is_own) for words in _words_of(message))

    def _entered_in(self, message: MessageRow, game: GameRow | None) -> Iterator[Writing]:
        if message.source == Source.POST:
            return
        # In a form's field, a line that looks like a command is still the player's.
        built = said.commands if (said := self._given.get(message.id)) else ()
        for command in built or read_commands(message.text, COMMON_VERBS, message.author):
            name, body = command.target_and_body()
            if command.verb in _FOR_A_PLAYER and self._is_called(name, game):
                yield Writing(words_in(body), True, command=words_in(command.written))
                yield from (Writing(words_in(Image(**image)), True) for image in message.images)

    @cached_property
    def _given(self) -> dict[int, Message]:
        return traces.given_by_arbiters(self.tx, self.context.name)

    def _is_called(self, name: str, game: GameRow | None) -> bool:
        seated = game.summary["names"] if game else {}
        others = {int(member): known for member, known in seated.items()}
        his = self.author.id or 0
        cried = OpenRecord(record_of(game)).game.seat_of(his) if game and his in others else None
        names = (*self.author.names, *([cried.style] if cried else []))
        return any(Names(others | {his: one}).named(name).key == his for one in names)

    def _erase_in(
        self,
        game: GameRow,
        messages: Sequence[MessageRow],
        writings: dict[int, list[Writing]],
        doomed: dict[int, MessageRow],
    ) -> bool:
        """Whether the game needs some of it to go on. Messages that quote him join `doomed`."""
        his = [one for own in writings.values() for one in own if one.is_his]
        before, needs, quotations = self.erased.total(), False, Quotations(his)
        if his:
            moves = (one for one in messages if self._may_have_counted(one, game))
            holding = Holding(game, self.author.id, [w for m in moves for w in writings[m.id]])
            needs = any(holding.texts.values())
            self.erased["states"] += holding.erase()
            if self._is_in_history(game):
                holding.forgo_history(self.tx)
            quotations = Quotations(his, list(holding.texts), holding.common())
        for message in messages:
            is_command = (
                message.source != Source.POST and message.author_id in game.summary["arbiters"]
            )
            quotes = is_command and quotations.holds_one(message.text)
            if quotes or any(one.is_his for one in writings[message.id]):
                doomed[message.id] = message
        papers = self._papers(game, quotations)
        papers.erase_mail()
        if his:
            papers.erase_journal(set(doomed))
        self.erased += papers.erased
        if self.erased.total() > before or any(one.words.strip() for one in his):
            self.games.append(game.ref)
        return needs

    def _may_have_counted(self, message: MessageRow, game: GameRow) -> bool:
        """Chat never enters a state, but an edit may be admitted, and a question answered."""
        if message.outcome != Outcome.IGNORED or message.revision:
            return True
        return any(d.is_of(message.author_id or 0, message.number or 0) for d in self._deeds(game))

    def _is_in_history(self, game: GameRow) -> bool:
        """A first kept state may hold what he wrote before any deed was kept."""
        shelved = (deed for shelf in record_of(game).shelves.values() for deed in shelf.deeds)
        authors = {deed.author.id for deed in (*self._deeds(game), *shelved) if deed.author}
        first = next((deed.before.state for deed in self._deeds(game) if deed.before), {})
        return self.author.id in authors or bool(first.get("seats"))

    def _deeds(self, game: GameRow) -> list[Deed]:
        if game.id not in self._histories:
            self._histories[game.id] = surroundings.read(self.tx, game)
        return self._histories[game.id]

    def _papers(self, game: GameRow | None, quotations: Quotations) -> StoredTexts:
        return StoredTexts(self.tx, self.context, game, self.author.id, quotations)

    def _erase_messages(self, messages: Sequence[MessageRow]) -> None:
        """Their rows stay, by which a post or a PM is known not to be new."""
        for message in messages:
            self.erased["messages"] += message.text != ERASED
            message.subject, message.text, message.images = "", ERASED, []
            if message.outcome is None:
                message.outcome = Outcome.IGNORED
                troubles.clear(self.tx, self.context, troubles.faulty_input(message.id))
            traces.forget(self.tx, message)


def _words_of(message: MessageRow) -> list[str]:
    """Tags that the forum served unparsed are in some copies, and not in others."""
    texts = dict.fromkeys((message.text, clean(message.text)))
    images = (Image(**image) for image in message.images)
    return [*map(words_in, texts), *map(words_in, images)]


def _still_needed(author: Author, games: Sequence[str]) -> StillNeeded:
    name, refs = author.names[-1], ", ".join(games)
    return StillNeeded(
        _(
            "Running games still need texts by {name}: {refs}; nothing is erased, so try again "
            "once they have ended.",
            name=name,
            refs=refs,
        )
    )
