"""The order of the checks: the installation, then each forum under its account's lock."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from math import ceil
from pathlib import Path

from parsers.errors import _, joined
from service.clock import Clock
from service.config import Config, read_config
from service.doctor import installation
from service.doctor.account import AccountChecks
from service.doctor.findings import Check, Finding, Report
from service.doctor.trial import Trial
from service.forums.errors import is_forum_wide
from service.worker import troubles
from service.worker.admin import actions
from service.worker.forum_context import ForumContext
from service.worker.herald import Herald, database_of
from service.worker.tick import reaching

_TUNED = {
    "dates": _("full dates"),
    "style": _("the stock style"),
}


@dataclass(frozen=True)
class Request:
    forum: str | None = None
    section: int | None = None
    topic: int | None = None
    post: bool = False
    tune: bool = False
    report: Report | None = None

    def forums_in(self, config: Config) -> list[str]:
        """Numbers mean something on one forum only, and nobody posts on several by mistake."""
        return list(config.forums) if self == Request() else [config.forum_named(self.forum)]


def examine(file: Path, request: Request, clock: Clock, tell: Callable[[Finding], None]) -> None:
    checks, config, herald = Check(tell), None, None
    with checks.trying("configuration") as check:
        config = read_config(file)
    if config is not None:
        forums = request.forums_in(config)
        check.ok(_("{file} is valid.", file=file))
    with checks.trying("dictionaries") as check:
        installation.check_dictionaries(check)
    if config is None:
        return
    with ExitStack() as stack:
        with checks.trying("database") as check:
            db = stack.enter_context(closing(database_of(config)))
            installation.check_database(check, db)
            herald = Herald(config, db, clock)
        for forum in forums:
            checks = Check(tell, forum)
            with checks.trying("templates") as check:
                installation.check_overrides(
                    check, config.templates_of(forum), config.zone_of(forum)
                )
            if herald is None:
                _skip_the_rest(checks)
            elif config.forums[forum].by_hand:
                checks.named("account").ok(
                    _("None is needed: this forum is played by hand, in the console.")
                )
            else:
                examine_account(herald, forum, request, checks)


def examine_account(herald: Herald, forum: str, request: Request, checks: Check) -> None:
    login = checks.named("login")
    try:
        with herald.holding(forum, actions.PATIENCE) as context:
            context.witness = request.report.add_page if request.report else None
            if not _is_resting(context, login):
                with reaching(context):
                    if _log_in(context, login):
                        _look_around(context, request, checks)
                        return
    except Exception as error:
        login.fail_with(error)
    _skip_the_rest(checks)


def _look_around(context: ForumContext, request: Request, checks: Check) -> None:
    installation.check_password_file(checks.named("password_file"), context.config, context.name)
    if request.tune:
        with checks.trying("preferences") as check:
            _tune(context, check)
    account = AccountChecks(context, checks)
    usual = None if request.topic else context.settings.section
    account.run(request.section or usual, request.topic)
    if request.post:
        Trial(context, checks).run(next(iter(account.sections), None), account.inbox_has_room)


def _tune(context: ForumContext, check: Check) -> None:
    changed = context.forum.tune()
    if changed is None:
        check.skip(
            _("On this engine, choose the date format and the theme in the account's profile.")
        )
    elif changed:
        tuned = joined((_TUNED[name] for name in changed), _(" and "))
        check.ok(_("The account now has {tuned}.", tuned=tuned))
    else:
        check.ok(_("Nothing is left that the account may change."))


def _is_resting(context: ForumContext, login: Check) -> bool:
    """The stored cause may be out of date, which an admin who has just mended it must hear."""
    with context.db.reading() as tx:
        until, trouble = context.row(tx).retry_at, troubles.current(tx, context).get(troubles.FORUM)
    if trouble is None or until is None or until <= context.clock.now():
        return False
    minutes = ceil((until - context.clock.now()).total_seconds() / 60)
    login.fail(
        _(
            "The forum is left alone for {minutes} min more, after this: {trouble}",
            minutes=minutes,
            trouble=trouble,
        )
    )
    return True


def _log_in(context: ForumContext, login: Check) -> bool:
    """Afresh, since a saved session would hide a wrong password until the day it expires."""
    with context.db.writing() as tx:
        row = context.row(tx)
        saved, row.session = row.session, {}
    try:
        me = context.forum.me()
    except BaseException as error:
        with context.db.writing() as tx:
            context.row(tx).session = saved
        if not isinstance(error, Exception) or is_forum_wide(error):
            raise
        login.fail_with(error)
        return False
    with context.db.writing() as tx:
        if (row := context.row(tx)).refused:
            row.refused = None
            troubles.clear(tx, context, troubles.FORUM)
    url = context.settings.url
    login.ok(_("Logged in to {url} as {name}, member {id}.", url=url, name=me.name, id=me.id))
    return True


def _skip_the_rest(checks: Check) -> None:
    checks.named("account").skip(
        _("The account's remaining checks must wait until the failure above is mended.")
    )
