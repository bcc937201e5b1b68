"""Sending the posting form, and telling what came of it."""

import re

from parsers.pages.model import PageNotUnderstood
from service.forums import refusals
from service.forums.errors import Unavailable
from service.forums.phpbb2.dialect import Phpbb2Dialect, showable, stored_size
from service.forums.phpbb2.session import Session
from service.forums.web import Answer


class Writer:
    def __init__(self, session: Session, dialect: Phpbb2Dialect) -> None:
        self._session = session
        self._dialect = dialect
        self._addresses, self._fields = session.variant.addresses, session.variant.fields

    def post(self, address: str, text: str, subject: str | None = None) -> int:
        """Open a topic, reply or edit. phpBB names the post, never its topic."""
        post = self._addresses.post_in(self._outcome(self._send(address, text, subject)))
        if post is None:
            raise refusals.unreadable_answer()
        return post

    def pm(self, member: int, subject: str, text: str) -> None:
        answer = self._send(self._addresses.new_pm.format(member=member), text, subject, member)
        if not self._addresses.is_mail(self._outcome(answer)):
            raise refusals.unreadable_answer()

    def _send(
        self, address: str, text: str, subject: str | None, recipient: int | None = None
    ) -> Answer:
        dialect, fields = self._dialect, self._fields
        refusals.check_length(dialect.size_of(text.strip()), dialect.max_length)
        # As browsers do. In a PM, only this tells typed underscores from a signature's.
        message = re.sub(r"\r?\n", "\r\n", dialect.native(text))
        values = {**fields.options, fields.message: message}
        if subject is not None:
            values[fields.subject] = subject = showable(subject)
            refusals.check_length(stored_size(subject), dialect.max_subject_length, is_subject=True)
        visit = self._session.get(address)
        page = visit.page
        if page.notice is not None:
            self._session.check_that_board_is_open()
            raise refusals.may_not_write(page.notice)
        posting = page.form(page.selectors.posting_field)
        if posting is None:
            raise page.is_not("a posting form", "un formulaire de rédaction", "posting_field")
        # A PM goes to a name, which the form gives for the id.
        if recipient is not None and not posting.form.fields.get(fields.recipient):
            raise refusals.takes_no_pms(recipient)
        return self._session.submit(visit, posting.form, fields.send, values)

    def _outcome(self, answer: Answer) -> str:
        """Where the forum leads after a success. Its refusals have the status 200 too."""
        if answer.location is not None:
            if self._addresses.is_login(answer.location):
                raise refusals.login_ran_out()
            return answer.location
        try:
            page = self._session.open(answer).page
        except (PageNotUnderstood, Unavailable):
            raise refusals.unreadable_answer() from None
        if page.moves_on_to and not page.has(page.selectors.posting_field):
            return page.moves_on_to
        if page.turns_back:
            raise refusals.sent_back(page.notice or "")
        returned = page.form(page.selectors.posting_field)
        if returned is not None and returned.complaint:
            raise refusals.sent_back(returned.complaint)
        raise refusals.unreadable_answer()
