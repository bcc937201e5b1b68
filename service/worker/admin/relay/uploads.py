"""A saved page: its players' messages go to the intake, and the herald's letters are ticked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.pages.engines import ENGINES, saved_pages
from parsers.pages.model import PageNotUnderstood, Post, PrivateMessage
from parsers.pages.position import Position, read_position
from parsers.pasted import page_in
from service.forums.interface import reference_of
from service.store.tables import GameRow, LetterRow, MessageRow, TopicRow
from service.worker.admin.relay import Unfit
from service.worker.admin.relay.intake import HERALD, Intake, written_at
from service.worker.admin.relay.letters import tick
from service.worker.forum_context import ForumContext
from service.worker.referee import routing
from service.worker.references import reference_in, references_in
from service.worker.send import outbox

# Pages of a topic that the arbiter has skipped, whose posts would be read out of their turn.


@dataclass(frozen=True)
class Gap:
    """Posts are counted from 1, as a forum does."""

    topic: TopicRow
    first: int
    last: int


def note_page(topic: TopicRow, start: int, end: int) -> None:
    merged: list[list[int]] = []
    for first, past in sorted([*topic.ranks_seen, [start, end]]):
        if merged and first <= merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], past)
        else:
            merged.append([first, past])
    topic.ranks_seen = merged


def of_game(tx: Session, game: GameRow) -> Iterator[Gap]:
    for topic in tx.scalars(select(TopicRow).filter_by(game_id=game.id)):
        seen = 0
        for first, past in topic.ranks_seen:
            if first > seen:
                yield Gap(topic, seen + 1, first)
            seen = past


def vouch_for(tx: Session, game: GameRow) -> None:
    for gap in list(of_game(tx, game)):
        note_page(gap.topic, gap.first - 1, gap.last)


# A saved page: its players' messages go to the intake, and the herald's letters are ticked.


@dataclass(frozen=True)
class Saved:
    """The posts of a topic's page, or one PM, which is not `dated` if its page gives no hour."""

    posts: Sequence[Post] = ()
    pm: PrivateMessage | None = None
    dated: bool = True
    position: Position = field(default_factory=Position)


def read_page(context: ForumContext, file: bytes) -> Saved:
    engine, html, now = context.settings.software, page_in(file), context.clock.now()
    pages, theme = saved_pages(engine), context.config.theme_of(context.name)
    try:
        return Saved(pages.read_topic(html, theme, now), position=read_position(html))
    except PageNotUnderstood as error:
        cause = error.french
    try:
        pm = pages.read_pm(html, theme, now)
    except PageNotUnderstood:
        if not pages.recognises(html):
            cause = f"Ce fichier n’est pas une page de {ENGINES[engine]}."
        raise Unfit(
            f"{cause} Il me faut la page d’un sujet ou d’un message privé ; à défaut, collez-en "
            "le texte."
        ) from None
    return Saved(pm=pm, dated=pm.time != now)


def take(
    tx: Session,
    context: ForumContext,
    game: GameRow,
    saved: Saved,
    answers: Mapping[str, str],
    *,
    backstage: bool,
) -> None:
    intake = Intake(tx, context, game, answers)
    if saved.pm:
        _take_pm(tx, context, game, intake, saved.pm, dated=saved.dated)
        return
    now, arbiters = context.clock.now(), game.summary["arbiters"]
    # A guest never plays; but a page that gives no id at all is read by its names.
    members = [post for post in saved.posts if post.author_id] or saved.posts
    posts = [replace(post, time=written_at(post.time, now)) for post in members]
    topic = _topic_of(tx, game, posts, saved.position.topic, backstage=backstage)
    since = game.opened_at.replace(microsecond=0)
    if (start := saved.position.start) is not None:
        # Nothing that comes before a post older than the game is any of its business.
        first = 0 if saved.posts[0].time + saved.posts[0].precision <= since else start
        note_page(topic, first, start + len(saved.posts))
    posts = [post for post in posts if post.time + post.precision > since or post.pieces]
    authors, read = intake.authors(posts), []
    for post in posts:
        author = authors[post.author, post.author_id]
        if author.id in arbiters:
            marks = references_in(post.text)
        else:  # someone may have posted for the arbiter, but a player only imitates him
            is_player = author.id in game.summary["members"]
            marks = [] if is_player else [reference_in(post.text) or ""]
        letters = _letters(tx, game, marks)
        for letter in letters:
            if letter.topic_id == topic.id:
                tick(tx, context, letter, post.time, post.id)
        carried = bool(letters) or author.id in arbiters
        read.append(replace(post, author_id=HERALD if carried else author.id, author=author.name))
    intake.glean(read, topic)


def _take_pm(
    tx: Session,
    context: ForumContext,
    game: GameRow,
    intake: Intake,
    pm: PrivateMessage,
    *,
    dated: bool,
) -> None:
    if pm.author_id is None:
        raise Unfit("Cette page ne dit pas quel membre a écrit ce message ; collez-en le texte.")
    pm = replace(pm, time=written_at(pm.time, context.clock.now()))
    (author,) = intake.authors([pm]).values()
    named = routing.referred_to(
        tx, MessageRow(forum=game.forum, subject=pm.subject, author_id=author.id)
    )
    if named and named.id != game.id:
        raise Unfit(f"L’objet de ce message le destine à {named.ref}, et non à {game.ref}.")
    letters = _letters(tx, game, [reference_of(pm.subject) or ""])
    if letters and author.id in game.summary["arbiters"]:  # from his own sent box
        tick(tx, context, letters[0], pm.time if dated else None)
    else:
        intake.add(pm, None, dated=dated)


def _letters(tx: Session, game: GameRow, references: Sequence[str]) -> Sequence[LetterRow]:
    own = select(LetterRow).filter_by(forum=game.forum).order_by(LetterRow.id)
    return tx.scalars(own.where(LetterRow.reference.in_(references))).all()


def _topic_of(
    tx: Session, game: GameRow, posts: Sequence[Post], number: int | None, *, backstage: bool
) -> TopicRow:
    """By its number; else by the herald's letters, or the posts that were brought before."""
    own = tx.scalars(select(TopicRow).filter_by(game_id=game.id)).all()
    if numbered := next((topic for topic in own if number and topic.number == number), None):
        return numbered
    letters = _letters(tx, game, [mark for post in posts for mark in references_in(post.text)])
    brought = select(MessageRow.topic_id).filter_by(forum=game.forum)
    brought = brought.where(MessageRow.number.in_([post.id for post in posts])).distinct()
    clues = filter(None, [*(letter.topic_id for letter in letters), *tx.scalars(brought)])
    topics = [tx.get_one(TopicRow, topic) for topic in dict.fromkeys(clues)]
    if found := next((topic for topic in topics if topic.game_id == game.id), None):
        found.number = found.number or number
        return found
    chosen = outbox.topic_of(tx, game, backstage=backstage)
    # A game may follow another in the same topic.
    if any(topic.number and topic.number == chosen.number for topic in topics):
        return chosen
    if topics:
        raise Unfit("Cette page vient du sujet d’une autre partie.")
    if number and chosen.number:
        raise Unfit(
            f"Cette page vient du sujet n° {number}, et la partie se joue au n° {chosen.number}."
        )
    if number:
        raise Unfit(
            "Rien ne me dit que cette page vient du sujet de la partie. Déposez d’abord celle qui "
            "porte le tableau, ou donnez l’adresse du sujet sous « Les adresses de la partie »."
        )
    return chosen
