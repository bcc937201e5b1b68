"""From the outbox to the next letter: all that is due to one address, in one post or one PM."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import located
from parsers.pages.model import Member
from service.forums.interface import Upload, Uploaded
from service.rules.core.boards import Board
from service.rules.core.game import BOARD
from service.rules.core.notices import Audience, Kind, Notice
from service.rules.core.open_record import OpenRecord
from service.store import passes
from service.store.tables import (
    HELD,
    UNSETTLED,
    Fate,
    GameRow,
    LetterRow,
    MemberRow,
    NoticeRow,
    TopicRow,
)
from service.worker import forum_context, troubles
from service.worker.admin.staff import issue_link, staff
from service.worker.community import pages
from service.worker.documents import keep_notice, notice_of, record_of
from service.worker.forum_context import ForumContext
from service.worker.read.recovery import TABLEAU
from service.worker.references import Mark, new_reference, signed
from service.worker.send import outbox
from service.worker.send.outbox import VERBATIM
from service.writing.renderer import GameListing, GameRenderer, Renderer, Setting

# The picture of a letter's board. It is an ornament: whatever befalls it, the letter goes.

_RESTS = {Uploaded.REFUSED: timedelta(days=1), Uploaded.FAILED: timedelta(minutes=15)}


def board_among(rows: Sequence[NoticeRow]) -> Board | None:
    shown = [
        notice.data.get("board") for notice in map(notice_of, rows) if notice.template == BOARD
    ]
    return Board.model_validate(shown[-1]) if shown and shown[-1] else None


def board_of(tx: Session, letter: LetterRow) -> Board | None:
    rows = select(NoticeRow).filter_by(letter_id=letter.id).order_by(NoticeRow.id)
    return board_among(tx.scalars(rows).all())


def path_of(reference: str) -> str:
    """Under the console's address."""
    return f"plateaux/{reference}.png"


def upload_for(
    context: ForumContext, letter: LetterRow, topic: TopicRow, text: str
) -> Upload | None:
    """`text` is the letter's without its link to the picture."""
    resting = topic.attach_from and topic.attach_from > context.clock.now()
    if resting or not context.dialect.attaches:
        return None
    try:
        with context.db.reading() as tx:
            board = board_of(tx, letter)
        if board is None:
            return None
        from service.writing.picture import png_of

        return Upload(f"plateau-{letter.reference}.png", png_of(board), text)
    except Exception as error:
        context.alerts.append(located(context.name, troubles.as_explained(error)))
        with context.db.writing() as tx:
            note(tx, context, topic.id, Uploaded.REFUSED)
        return None


def note(tx: Session, context: ForumContext, topic: int, outcome: Uploaded) -> None:
    """After a setback, that topic's posts go without an attachment for a while."""
    if outcome in _RESTS:
        tx.get_one(TopicRow, topic).attach_from = context.clock.now() + _RESTS[outcome]


# From the outbox to the next letter: all that is due to one address, in one post or one PM.

CONSOLE = "desk#console"
DIGEST = "arbiter#digest"
_CALLS_TO_WORK = ("arbiter#briefing", DIGEST)
_COPIED = ("forum", "game_id", "topic_id", "member", "wait", "queued_at")
# Room for the reference, and for what a forum adds to a text as it stores it.
_MARGIN = 200
_TURNS_OF_PATIENCE = 2
_LETTERS_REMEMBERED = 200
_BETWEEN_NOTICES = len("\r\n\r\n")


@dataclass(frozen=True)
class Address:
    game: int | None
    topic: int | None
    member: int | None

    @property
    def is_pm(self) -> bool:
        return self.topic is None


class Composed(NamedTuple):
    """`text` is the letter's own, with the token of any login link, which is never stored.

    A post that shows a board has `unlinked` too: its text if the picture can be attached.
    """

    letter: LetterRow
    text: str
    unlinked: str | None


def setting_of(tx: Session, context: ForumContext) -> Setting:
    settings, overrides = context.settings, context.config.templates_of(context.name)
    herald = context.row(tx).herald
    return Setting(
        settings.software, settings.url, context.zone, overrides, herald, settings.by_hand
    )


def renderer_of(
    tx: Session, context: ForumContext, game: GameRow, *, speaks: bool = True
) -> GameRenderer:
    topic = outbox.topic_of(tx, game, backstage=True)
    backstage = topic.number if topic.backstage else None
    fete = tx.get(GameRow, game.fete) if game.fete else None
    within = {"title": fete.title, "tableau": fete.tableau_post} if fete else None
    speech = game.speech if speaks else ""
    listing = GameListing(
        game.ref, game.title, speech, game.tableau_post, backstage, within, pages.rules_of(tx, game)
    )
    setting = setting_of(tx, context)
    if setting.by_hand:  # the herald's mail goes to its arbiter
        setting = replace(setting, herald=tx.get_one(MemberRow, game.summary["arbiters"][0]).number)
    return GameRenderer(setting, listing, OpenRecord(record_of(game)))


def addresses(tx: Session, context: ForumContext) -> Iterator[Address]:
    """The addresses that can be written to now, the most pressing first."""
    known = troubles.current(tx, context)
    unsettled = select(LetterRow.topic_id).where(LetterRow.fate.in_(UNSETTLED))
    closed = {topic for topic in tx.scalars(unsettled) if topic is not None}
    # An arbiter carries all his letters at once, from the first to the last.
    closed = set() if context.settings.by_hand else closed | _ending_on_a_fresh_tableau(tx, context)
    # Nothing else of a game makes sense before its tableau, but for word that it cannot be posted.
    unopened = set(tx.scalars(select(GameRow.id).filter_by(tableau_post=None, is_table=False)))
    waiting = select(NoticeRow).filter_by(forum=context.name).where(outbox.WAITING)
    rows = tx.scalars(waiting.order_by(NoticeRow.priority, NoticeRow.id)).all()
    now = context.clock.now()
    resting = {_address(row) for row in rows if row.not_before and row.not_before > now}
    unopened -= {trouble.game_id for trouble in known.values()}
    held = select(GameRow.id, GameRow.summary).where(GameRow.hold.in_(HELD))
    arbiters = {game: summary["arbiters"] for game, summary in tx.execute(held)}
    for address in dict.fromkeys(map(_address, _in_turn(tx, context, rows))):
        if address.game in arbiters:
            barred = address.member not in arbiters[address.game]
        elif address.topic is None:
            barred = address.game in unopened
        else:
            keys = {troubles.unreadable(address.topic), troubles.unwritable(address.topic)}
            barred = address.topic in closed or not keys.isdisjoint(known)
        if not barred and address not in resting:
            yield address


def _in_turn(tx: Session, context: ForumContext, rows: Sequence[NoticeRow]) -> list[NoticeRow]:
    """By priority; but every other letter goes to whoever has waited, and had least from us."""
    sent = select(LetterRow.id, LetterRow.member).filter_by(forum=context.name)
    latest = tx.execute(sent.order_by(LetterRow.id.desc()).limit(_LETTERS_REMEMBERED)).all()
    since = context.clock.now() - _TURNS_OF_PATIENCE * context.flood_interval
    waited = [row for row in rows if row.member and (row.queued_at or since) <= since]
    if not (waited and latest) or latest[0].id % 2:
        return list(rows)
    served = {member: letter for letter, member in reversed(latest)}
    return [*sorted(waited, key=lambda row: (served.get(row.member, 0), row.id)), *rows]


def _ending_on_a_fresh_tableau(tx: Session, context: ForumContext) -> set[int]:
    """Where a reply would be merged into the tableau, and so stand in a post that we edit."""
    if not context.merge_window:
        return set()
    fresh = LetterRow.sent_at >= context.forum_time(tx) - context.merge_window
    # A topic that was found after a doubt has not been read yet.
    is_last = TopicRow.last_post.is_(None) | (LetterRow.post == TopicRow.last_post)
    topics = select(TopicRow.id).join(LetterRow).where(is_last)
    return set(
        tx.scalars(topics.where(LetterRow.forum == context.name, LetterRow.is_tableau, fresh))
    )


def compose(tx: Session, context: ForumContext, address: Address, now: datetime) -> Composed:
    """Record the letter, and take its notices out of the outbox."""
    game = tx.get_one(GameRow, address.game) if address.game else None
    topic = tx.get_one(TopicRow, address.topic) if address.topic else None
    query = select(NoticeRow).where(outbox.WAITING).order_by(NoticeRow.priority, NoticeRow.id)
    rows = tx.scalars(
        query.filter_by(
            forum=context.name, game_id=address.game, topic_id=address.topic, member=address.member
        )
    ).all()
    renderer = (
        renderer_of(tx, context, game) if game else Renderer(setting_of(tx, context), "common")
    )
    size_of = renderer.dialect.size_of
    room = room_in_a_post(tx, context)
    is_tableau = notice_of(rows[0]).template == TABLEAU
    token, reference = passes.new_token(), new_reference()
    body = footer = link = ""
    if isinstance(renderer, GameRenderer) and is_tableau:
        assert game is not None
        taken, (text, left_out) = rows[:1], fitted_tableau(tx, context, game, now)
        if left_out and game.tableau_post is None:
            rest = Notice(
                to=Audience.TOPIC,
                kind=Kind.RESULT,
                template=VERBATIM,
                data={"text": left_out},
                slot="rest of the tableau",
            )
            outbox.put_first(tx, context, game, rest, rank=rows[0].priority)
    else:
        footer = renderer.footer(now) if isinstance(renderer, GameRenderer) and topic else ""
        if size_of(footer) > room // 2:  # on a board that takes only short posts
            footer = ""
        if address.member and _brings_link(context, rows):
            footer = _login_link(tx, context, renderer, address.member, token)
        link = _picture_link(context, renderer, reference) if board_among(rows) else ""
        taken, body = _fill(tx, renderer, rows, max(room - size_of(footer + link), _MARGIN))
        text = f"{body}\n\n{footer}".strip()
    whole = is_tableau or taken[-1] is rows[-1]
    announcing = topic is not None and not topic.backstage and whole
    unlinked = None
    if game and topic:
        reference = outbox.make(tx, game, topic, taken)
        mark = Mark(reference, game.ref, record_of(game).rolled, bool(game.finished_at) and whole)
        text = signed(text, mark)
        if board_among(taken):
            link = _picture_link(context, renderer, reference)
            unlinked, text = text, signed(f"{body}{link}\n\n{footer}".strip(), mark)
    letter = LetterRow(
        forum=context.name,
        game_id=address.game,
        topic_id=address.topic,
        member=address.member,
        reference=reference,
        subject=_subject(renderer, game, topic, notice_of(rows[0]), reference),
        text=text.replace(token, "…"),
        is_tableau=is_tableau,
        announces=list(game.summary["waits"]) if game and announcing else [],
        fate=Fate.IN_DOUBT,
        written_at=now.replace(microsecond=0),
    )
    tx.add(letter)
    tx.flush()
    for row in taken:
        row.letter_id = letter.id
    return Composed(letter, text, unlinked)


def fitted_tableau(
    tx: Session, context: ForumContext, game: GameRow, now: datetime
) -> tuple[str, str]:
    """And what a post has no room for: the speech, then the end, which tells how to play."""
    room, size_of = room_in_a_post(tx, context), context.dialect.size_of
    if size_of(whole := renderer_of(tx, context, game).tableau(now)) <= room:
        return whole, ""
    bare = renderer_of(tx, context, game, speaks=False).tableau(now)
    cut = len(bare) if size_of(bare) <= room else _last_break(bare, _fitting(bare, room, size_of))
    speech = renderer_of(tx, context, game).render("tableau#speech", {}) if game.speech else ""
    return bare[:cut], f"{speech}\n\n{bare[cut:].lstrip()}".strip()


def room_in_a_post(tx: Session, context: ForumContext) -> int:
    return forum_context.longest(context.row(tx), context.dialect.max_length) - _MARGIN


def gather_help(tx: Session, context: ForumContext, games: Sequence[GameRow], member: int) -> None:
    """What several games answer to one PM goes out as one."""
    his = select(NoticeRow).filter_by(member=member).where(outbox.WAITING)
    texts: dict[str, None] = {}
    for game in games:
        helping = his.filter_by(game_id=game.id).where(NoticeRow.slot.in_(("help", "unreadable")))
        for row in tx.scalars(helping).all():
            notice = notice_of(row)
            data = notice.data | {"unreadable": notice.data.get("unreadable") and not texts}
            texts[renderer_of(tx, context, game).render(notice.template, data)] = None
            tx.delete(row)
    if texts:
        whole = {"text": "\n\n".join(texts)}
        notice = Notice(to=member, kind=Kind.REFUSAL, template=VERBATIM, data=whole, slot="help")
        outbox.put(tx, context, None, [notice])


def _picture_link(context: ForumContext, renderer: Renderer, reference: str) -> str:
    if (console := context.config.console.url) is None:
        return ""
    address = console + path_of(reference)
    return "\n" + renderer.render("topic#board_link", {"address": address})


def _brings_link(context: ForumContext, rows: Sequence[NoticeRow]) -> bool:
    bringers = (CONSOLE, *(_CALLS_TO_WORK if context.config.console.url else ()))
    brings = any(notice_of(row).template in bringers for row in rows)
    return brings and not context.settings.by_hand


def _login_link(
    tx: Session, context: ForumContext, renderer: Renderer, member: int, token: str
) -> str:
    name = staff(tx, context).get(member)
    if name is None:  # replaced while the PM was waiting
        return ""
    issue_link(tx, context, Member(member, name), token)
    address, life = context.config.console.link(token), passes.LINK_LIFE
    return renderer.render(
        "desk#console_link", {"address": address, "seconds": life.total_seconds()}
    )


def _fill(
    tx: Session, renderer: Renderer, rows: Sequence[NoticeRow], room: int
) -> tuple[list[NoticeRow], str]:
    """As many notices as fit. One too long by itself is cut, and its rest stays in the outbox."""
    taken, texts = list[NoticeRow](), list[str]()
    for row in rows:
        notice = notice_of(row)
        text = str(notice.data["text"]) if notice.template == VERBATIM else renderer.notice(notice)
        size = renderer.dialect.size_of(text)
        if size > room and not taken:
            cut = _last_break(text, _fitting(text, room, renderer.dialect.size_of))
            # Ranked ahead, so that it still comes first if it has to be sent again.
            head = NoticeRow(priority=-1, **{name: getattr(row, name) for name in _COPIED})
            rest = {"text": text[cut:].lstrip(), "result": outbox.result_in(notice)}
            for piece, data in ((head, {"text": text[:cut]}), (row, rest)):
                keep_notice(piece, notice.model_copy(update={"template": VERBATIM, "data": data}))
            tx.add(head)
            return [head], text[:cut]
        if size > room:
            break
        taken.append(row)
        texts.append(text)
        room -= size + _BETWEEN_NOTICES
    return taken, "\n\n".join(filter(None, texts))


def _fitting(text: str, room: int, size_of: Callable[[str], int]) -> int:
    """How many characters fit, where some take more room than others."""
    length = len(text)
    while (size := size_of(text[:length])) > room:
        length = length * room // size
    return length


def _last_break(text: str, room: int) -> int:
    breaks = (text.rfind(separator, room // 2, room) for separator in ("\n\n", "\n", " "))
    return next((position for position in breaks if position > 0), room)


def _subject(
    renderer: Renderer, game: GameRow | None, topic: TopicRow | None, first: Notice, reference: str
) -> str:
    if game and topic:
        return renderer.dialect.subject(
            f"Coulisses : {game.title}" if topic.backstage else game.title
        )
    if game:
        heading = f"[{game.ref}] {game.title}"
    else:
        heading = (
            "[ouverture] Votre partie"
            if first.template.startswith("opening#")
            else "Le héraut vous répond"
        )
    return renderer.dialect.subject(heading, f" ({reference})")


def _address(row: NoticeRow) -> Address:
    return Address(row.game_id, row.topic_id, row.member)
