"""A set-up's steps: reach the forum, choose its section and organisers, and save."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained, Invalid, _
from parsers.pages.engines import ENGINES
from parsers.pages.model import Theme
from service.clock import SystemClock
from service.config import DEFAULT_ZONE, MANUAL, ForumConfig
from service.desktop.desk import Desk
from service.doctor import rights
from service.doctor.findings import Check, Finding, Status
from service.forums.addresses import site_of
from service.forums.engines import connect, dialect_of
from service.forums.errors import OutOfReach, Unavailable, is_forum_wide
from service.forums.interface import Account, Directory, Forum
from service.forums.recognising import likely_root, page_address
from service.setup import answers
from service.setup.files import Destination, Settings
from service.store.tables import ForumRow, GameRow, MemberRow
from service.worker.admin import forms
from service.worker.forum_context import learnt_layout


class LeadsElsewhere(Explained):
    """To another site, which is given no password unasked."""

    def __init__(self, target: str) -> None:
        super().__init__(
            _("That address leads to {target}; go on if it is the forum's.", target=target)
        )
        self.target = target


@dataclass
class Reached:
    """An account that the forum has let in, and what the forum shows it."""

    settings: Settings
    theme: Theme
    member: int | None = None
    directory: Directory = field(default_factory=lambda: Directory({}, {}))
    session: dict[str, str] = field(default_factory=dict, repr=False)

    @contextmanager
    def forum(self) -> Iterator[Forum]:
        own = self.settings
        account = Account(
            own.url,
            own.username or "",
            own.password or "",
            dict(self.session),
            self.session.update,
            self.theme,
        )
        with closing(connect(own.engine, account, SystemClock())) as forum:
            yield forum


def reach(desk: Desk, link: str, username: str, password: str) -> Reached:
    """With no password, the one that is saved for that very account."""
    found = answers.find_forum(page_address(link), _is_a_safe_move)
    if found.moved_to:
        raise LeadsElsewhere(found.moved_to)
    if found.engine is None:
        hint = _("Check the link; the herald knows {engines}.", engines=", ".join(ENGINES.values()))
        raise Invalid(_("{error} {hint}", error=found.trouble, hint=hint))
    own = Settings("", found.engine, found.root, username=answers.read_name(username))
    theme, saved = Theme(zone=ZoneInfo(DEFAULT_ZONE)), desk.saved
    if desk.herald and desk.forum and saved and _is_on_that_forum(saved, own):
        if not password and saved.username.casefold() == username.casefold():
            password = desk.herald.config.password_of(desk.forum)
        context = desk.herald.context(desk.forum)
        with context.db.reading() as tx:
            layout = learnt_layout(context.row(tx))
        theme = replace(desk.herald.config.theme_of(desk.forum), layout=layout)
    if not password:
        raise Invalid(_("The password is needed."))
    reached = Reached(replace(own, password=password), theme)
    with reached.forum() as forum:
        reached.member, reached.directory = forum.me().id, forum.directory()
        own = _placed(desk, reached.settings, reached.member)
        reached.settings = replace(own, section=_section_of(forum, own, link) or own.section)
    return reached


def _is_a_safe_move(root: str, target: str) -> bool:
    is_downgraded = root.startswith("https:") and target.startswith("http:")
    return answers.is_same_site(root, target) and not is_downgraded


def _section_of(forum: Forum, own: Settings, link: str) -> int | None:
    topic = dialect_of(own.engine, own.url).topic_in(link)
    try:
        return forum.read_tail(topic, forum.now()).section if topic else forms.section_in(link)
    except (OutOfReach, Unavailable) as error:
        if is_forum_wide(error):
            raise
        return None


def choose(reached: Reached, section: str, organisers: Sequence[str]) -> Settings:
    if (number := forms.section_in(section)) is None:
        raise Invalid(_("Choose the section where games will be played."))
    with reached.forum() as forum:
        names = [_member(forum, name) for name in organisers]
        _check_section(forum, number)
    return replace(reached.settings, section=number, organisers=tuple(dict.fromkeys(names)))


def _member(forum: Forum, name: str) -> str:
    member = forum.find_member(answers.person(answers.read_name(name), forum.me().name))
    if member is None:
        raise Invalid(_("No member is named {name}; write it as the forum does.", name=name))
    return member.name


def _check_section(forum: Forum, section: int) -> None:
    """What `doctor` would call a failure there."""
    try:
        forum.list_section(section, ())
    except OutOfReach:
        raise Invalid(
            _("The herald cannot read that section; choose another, or ask for that right.")
        ) from None
    findings, survey = list[Finding](), forum.survey(section)
    for right in rights.IN_A_SECTION:
        rights.check_right(Check(findings.append), right, survey, section)
    if failure := next((one for one in findings if one.status is Status.FAILURE), None):
        raise Invalid(failure)


def by_hand(desk: Desk, link: str, board: str, owner: str) -> Settings:
    """The forum is contacted only if its engine is not given."""
    address = page_address(link)
    found = None if board else answers.find_forum(address, _is_a_safe_move)
    if found and found.engine is None:
        raise Invalid(_("That address does not tell which engine the forum runs; choose it."))
    url, engine = (found.root, found.engine) if found else (likely_root(address), board)
    own = _placed(desk, Settings("", MANUAL, url, board=engine), None)
    return replace(own, organisers=(answers.read_name(owner),))


def _is_on_that_forum(saved: ForumConfig, own: Settings) -> bool:
    return saved.engine == own.engine and site_of(saved.url) == site_of(own.url)


def _placed(desk: Desk, own: Settings, member: int | None) -> Settings:
    """Games are stored under a name, and mean nothing on another forum or to another account."""
    if desk.herald is None or (saved := desk.saved) is None:
        return replace(own, name=answers.free_forum_name(own.url, ()))
    with desk.herald.db.reading() as tx:
        name = _stored_name(tx, own, member)
        taken = tx.scalars(select(ForumRow.name)).all()
        running = select(GameRow.id).filter_by(forum=desk.forum, finished_at=None)
        if name != desk.forum and tx.scalar(running.limit(1)):
            raise Invalid(
                _(
                    "Games are running with the present forum and account; end them first. If the "
                    "forum has only moved, change its address in {file}.",
                    file=desk.file,
                )
            )
    config = desk.herald.config
    if name != desk.forum:
        name = None if name in config.forums else name
        name = name or answers.free_forum_name(own.url, taken)
        return replace(own, name=name, timezone=config.timezone)
    return replace(
        own,
        name=name or "",
        organisers=tuple(saved.organisers),
        section=saved.section,
        timezone=config.zone_of(name or ""),
        flood_interval=saved.flood_interval,
    )


def _stored_name(tx: Session, own: Settings, member: int | None) -> str | None:
    """That under which this account, even renamed, or this forum's relay, has been before."""
    site, relays = " ".join(map(str, site_of(own.url))), set(tx.scalars(select(MemberRow.forum)))
    for row in tx.scalars(select(ForumRow).order_by(ForumRow.name)):
        is_namesake = row.account == f"{site} {(own.username or '').casefold()}"
        is_his = row.herald == member if row.herald else is_namesake
        is_the_one = (
            row.name in relays if own.engine == MANUAL else is_his and row.name not in relays
        )
        if is_the_one and (row.account or "").startswith(f"{site} "):
            return row.name
    return None


def save(desk: Desk, own: Settings, member: int | None = None) -> None:
    config, forum = desk.herald.config if desk.herald else None, desk.forum
    if config is None and desk.file.exists():
        raise desk.trouble or Invalid(
            _("{file} changed meanwhile and is left as it is; start again.", file=desk.file)
        )
    # A game may have opened since the first page.
    own = replace(own, name=_placed(desk, own, member).name)
    former = config.password_file_of(forum) if config and forum else None
    if config and own.name == forum and own.password and _is_saved(desk, own.password):
        kept = config.forums[own.name]
        own = replace(
            own, password=None, password_file=kept.password_file, password_env=kept.password_env
        )
    own = Destination.at(desk.file).save(own, config.timezone if config else None, replacing=forum)
    is_ours = former and former.parent == desk.file.parent and former.match(f"{forum}*.password")
    if former and is_ours and former != former.parent / (own.password_file or ""):
        former.unlink(missing_ok=True)
    desk.open(checks=own.engine != MANUAL)


def _is_saved(desk: Desk, password: str) -> bool:
    assert desk.herald
    try:
        return desk.herald.config.password_of(desk.forum or "") == password
    except Invalid:
        return False
