"""Sending the posting form, and telling what came of it."""

import re
from collections.abc import Mapping

from parsers.errors import _
from service.forums import errors
from service.forums.interface import Receipt, Upload, Uploaded
from service.forums.phpbb2.dialect import Phpbb2Dialect, showable, stored_size
from service.forums.phpbb2.session import Session
from service.forums.web import Answer

# A count of characters, links or pictures; a flood is counted in seconds, if at all.
_LIMIT = re.compile(r"^(?!.*second).*\d", re.IGNORECASE)
_OPTIONS: Mapping[str, str | None] = {
    "disable_smilies": "on",
    "disable_html": "on",
    "disable_bbcode": None,
    "attach_sig": None,
    "notify": None,
}


class Writer:
    def __init__(self, session: Session, dialect: Phpbb2Dialect) -> None:
        self._session = session
        self._dialect = dialect
        self._addresses = session.variant.addresses

    def open_topic(self, section: int, title: str, text: str) -> Receipt:
        """phpBB names the post alone; a descendant may name the topic, or both."""
        addresses = self._addresses
        url = self._outcome(self._send(addresses.new_topic.format(section=section), text, title))
        named = Receipt(addresses.topic_in(url), addresses.post_in(url))
        if named == Receipt(None, None):
            raise errors.unreadable_answer()
        return named

    def reply(self, topic: int, text: str, upload: Upload | None) -> Receipt:
        post = self._post(self._addresses.reply.format(topic=topic), text)
        return Receipt(topic, post, None if upload is None else Uploaded.REFUSED)

    def edit(self, post: int, text: str) -> None:
        self._post(self._addresses.edit.format(post=post), text)

    def pm(self, member: int, subject: str, text: str) -> None:
        answer = self._send(self._addresses.new_pm.format(member=member), text, subject, member)
        if not self._addresses.is_mail(self._outcome(answer)):
            raise errors.unreadable_answer()

    def _post(self, address: str, text: str) -> int:
        post = self._addresses.post_in(self._outcome(self._send(address, text, None)))
        if post is None:
            raise errors.unreadable_answer()
        return post

    def _send(
        self, address: str, text: str, subject: str | None, recipient: int | None = None
    ) -> Answer:
        dialect = self._dialect
        errors.check_length(dialect.size_of(text.strip()), dialect.max_length)
        # As browsers do. In a PM, only this tells typed underscores from a signature's.
        message = re.sub(r"\r?\n", "\r\n", dialect.native(text))
        values = {**_OPTIONS, "message": message}
        if subject is not None:
            values["subject"] = subject = showable(subject)
            errors.check_length(stored_size(subject), dialect.max_subject_length, is_subject=True)
        visit = self._session.get(address)
        page = visit.page
        if page.notice is not None:
            self._session.check_that_board_is_open()
            raise errors.may_not_write(page.notice)
        posting = page.form(page.selectors.posting_field)
        if posting is None:
            raise page.is_not(_("a posting form"), "posting_field")
        # A PM goes to a name, which the form gives for the id.
        name = posting.form.fields.get(self._session.variant.recipient_field)
        if recipient is not None and not name:
            raise errors.takes_no_pms(recipient)
        return self._session.submit(visit, posting.form, "post", values)

    def _outcome(self, answer: Answer) -> str:
        """Where the forum leads after a success. Its refusals have the status 200 too."""
        if answer.location is not None:
            if self._addresses.is_login(answer.location):
                raise errors.login_ran_out()
            return answer.location
        page = self._session.open_after_writing(answer).page
        if page.success_address and not page.has(page.selectors.posting_field):
            return page.success_address
        if page.turns_back:
            raise errors.sent_back(page.notice or "")
        returned = page.form(page.selectors.posting_field)
        if returned is not None and returned.complaint:
            is_a_limit = _LIMIT.search(returned.complaint)
            raise (errors.unacceptable if is_a_limit else errors.sent_back)(returned.complaint)
        raise errors.unreadable_answer()
