"""Changing a few of the account's preferences, and leaving the others as they are."""

from collections.abc import Callable, Mapping
from typing import Any

from parsers.pages.page import Form, read_form
from service.forums.errors import no_message_at_stake
from service.forums.session import BaseSession, BaseVisit


def set_fields(
    session: BaseSession[Any],
    visit: BaseVisit,
    form: Form,
    button: str,
    wanted: Mapping[str, tuple[str, str | None]],
    wait: Callable[[], None] = lambda: None,
) -> list[str]:
    """`wanted` has a field and its value, if it can be had, for each name. Those that changed."""
    due = {
        k: (f, value) for k, (f, value) in wanted.items() if value not in (None, form.fields.get(f))
    }
    if not due:
        return []
    wait()
    with no_message_at_stake():
        session.submit(visit, form, button, dict(due.values()))
    after = session.get(visit.url).page.frame
    fields = {
        name: value
        for one in after.find_all("form")
        for name, value in read_form(one).fields.items()
    }
    return [name for name, (field, value) in due.items() if fields.get(field) == value]
