"""Starting the console, and letting someone in or out from the command line."""

from collections.abc import Iterator
from contextlib import contextmanager

from parsers.errors import _
from service.language import localised, show
from service.store import passes
from service.worker.admin import actions
from service.worker.herald import Herald


@contextmanager
def opened(herald: Herald) -> Iterator[None]:
    from service.console.app import serve

    with serve(herald) as address:
        show(localised(_("Console: {address}", address=address)))
        yield


def revoke(herald: Herald, forum: str, name: str) -> str:
    member = actions.staff_member(herald, forum, name)
    with herald.db.writing() as tx:
        passes.revoke(tx, forum, member.id)
    return localised(
        _("{name} is logged out everywhere, and every unused link is void.", name=member.name)
    )
