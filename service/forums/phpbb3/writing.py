"""Sending the posting form, and telling what came of it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from parsers.errors import _
from parsers.pages.markup import number_in
from parsers.pages.model import PageNotUnderstood
from parsers.pages.page import FormPage
from parsers.pages.phpbb3.page import Page
from service.forums import errors
from service.forums.errors import (
    ForumError,
    Rejected,
    Unavailable,
    is_forum_wide,
    no_message_at_stake,
)
from service.forums.fitting import Fitter, Preview, plainer
from service.forums.interface import Limits, Receipt, Upload, Uploaded
from service.forums.phpbb3.dialect import Phpbb3Dialect
from service.forums.phpbb3.session import Session, Visit
from service.forums.web import Answer

# Handing a file to the posting form, ahead of the post, so that its failure is not the post's.

_FIELD = "fileupload"
_CLAIM = "attachment_data["
_TOO_LARGE = 413


def send_file(
    session: Session, visit: Visit, posting: FormPage, upload: Upload
) -> tuple[Uploaded, dict[str, str]]:
    """What came of it, and the fields by which a post claims the file. It never posts."""
    if not visit.page.has(f"{visit.page.selectors.posting_form} input[name={_FIELD}]"):
        return Uploaded.REFUSED, {}
    files = {_FIELD: (upload.name, upload.content)}
    try:
        with no_message_at_stake():
            answer = session.submit(visit, posting.form, "add_file", {}, files)
        if answer.status == _TOO_LARGE:
            return Uploaded.REFUSED, {}
        page = Page(answer.body, visit.page.selectors)
    except PageNotUnderstood:
        return Uploaded.FAILED, {}
    except Unavailable as error:
        if is_forum_wide(error):
            raise
        return Uploaded.FAILED, {}
    returned = page.form(page.selectors.posting_form)
    if returned is None:
        return Uploaded.FAILED, {}
    claim = {name: value for name, value in returned.form.fields.items() if name.startswith(_CLAIM)}
    return Uploaded.ATTACHED if claim else Uploaded.REFUSED, claim


# Sending the posting form, and telling what came of it.

_OPTIONS: Mapping[str, str | None] = {
    "disable_smilies": "on",
    "disable_magic_url": "on",
    "disable_bbcode": None,
    # With this field, phpBB holds a reply back whenever someone has posted meanwhile.
    "topic_cur_post_id": None,
}


class Writer:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._posts, self._pms = (Fitter(session.browser, kind) for kind in ("posts", "PMs"))

    def measure_limits(self, section: int) -> Limits:
        preview = self._preview(f"posting.php?mode=post&f={section}", "Essai du héraut")
        return self._posts.measure(preview, Phpbb3Dialect.max_length)

    def open_topic(self, section: int, title: str, text: str) -> Receipt:
        return self._post(f"mode=post&f={section}", text, title)

    def reply(self, topic: int, text: str, upload: Upload | None) -> Receipt:
        return replace(self._post(f"mode=reply&t={topic}", text, upload=upload), topic=topic)

    def edit(self, post: int, text: str) -> None:
        self._post(f"mode=edit&p={post}", text)

    def pm(self, member: int, subject: str, text: str) -> None:
        address = f"ucp.php?i=pm&mode=compose&u={member}"

        def send(limits: Limits) -> None:
            answer, _unused = self._send(address, plainer(text, limits), subject, member)
            self._expect_success_notice(answer, member)

        self._pms.send(text, send, partial(self._preview, address, subject))

    def _post(
        self, query: str, text: str, subject: str | None = None, upload: Upload | None = None
    ) -> Receipt:
        address = f"posting.php?{query}"

        def send(limits: Limits) -> Receipt:
            file = upload and replace(upload, text=plainer(upload.text, limits))
            return self._receipt(*self._send(address, plainer(text, limits), subject, upload=file))

        return self._posts.send(text, send, partial(self._preview, address, subject))

    def _preview(self, address: str, subject: str | None) -> Preview:
        visit, posting = self._open(address)
        self._session.wait_out_token()
        values = {**_OPTIONS, **({"subject": subject} if subject else {})}

        def complaint(text: str) -> str:
            with no_message_at_stake():
                answer = self._session.submit(
                    visit, posting.form, "preview", {**values, "message": text}
                )
            page = self._session.open(answer).page
            returned = page.form(page.selectors.posting_form)
            if returned is None:
                raise page.is_not(_("a posting form"))
            return returned.complaint

        return complaint

    def _open(self, address: str) -> tuple[Visit, FormPage]:
        visit = self._session.get(address)
        posting = visit.page.form(visit.page.selectors.posting_form)
        if posting is None:
            raise self._without_form(visit.page)
        return visit, posting

    def _receipt(self, answer: Answer, uploaded: Uploaded | None) -> Receipt:
        """phpBB names the topic or the post, never both."""
        if answer.location is None:
            self._expect_success_notice(answer, recipient=None)  # queued for approval
            return Receipt(None, None, uploaded)
        topic, post = number_in(answer.location, "t"), number_in(answer.location, "p")
        if "viewtopic" not in answer.location or (topic, post) == (None, None):
            raise errors.unreadable_answer()
        return Receipt(topic, post, uploaded)

    def _send(
        self,
        address: str,
        text: str,
        subject: str | None,
        recipient: int | None = None,
        upload: Upload | None = None,
    ) -> tuple[Answer, Uploaded | None]:
        errors.check_length(len(text.strip()), Phpbb3Dialect.max_length)
        values = {**_OPTIONS, "message": text}
        if subject is not None:
            limit = Phpbb3Dialect.max_subject_length
            errors.check_length(len(subject.strip()), limit, is_subject=True)
            values["subject"] = subject
        visit, posting = self._open(address)
        _check_recipient(posting, recipient)
        self._session.wait_out_token()
        uploaded = None
        if upload is not None:
            uploaded, claim = send_file(self._session, visit, posting, upload)
            if uploaded is Uploaded.ATTACHED:
                values |= {**claim, "message": upload.text}
        # The first form's token still holds, and a newer one would cost another second.
        return self._session.submit(visit, posting.form, "post", values), uploaded

    def _expect_success_notice(self, answer: Answer, recipient: int | None) -> None:
        page = self._session.open_after_writing(answer).page
        if page.notice is not None and page.refreshes_to is not None:
            return
        returned = page.form(page.selectors.posting_form)
        if returned is None and page.notice is None and not page.has(page.selectors.login_form):
            raise errors.unreadable_answer()
        if self._session.is_guest(page):
            raise errors.login_ran_out()
        if returned is None:
            raise self._without_form(page)
        _check_recipient(returned, recipient)
        if not returned.complaint:
            raise errors.unreadable_answer()
        raise errors.sent_back(returned.complaint)

    def _without_form(self, page: Page) -> ForumError | PageNotUnderstood:
        """Why a page came instead of the form."""
        if page.notice is not None:
            self._session.check_that_board_is_open()
            return errors.may_not_write(page.notice)
        if page.has(page.selectors.folder):
            return Rejected(
                _(
                    "The herald's account may not send PMs; ask an administrator to take it out "
                    "of the newly registered members, or to give it that right."
                )
            )
        return page.is_not(_("a posting form"))


def _check_recipient(posting: FormPage, member: int | None) -> None:
    if member is not None and f"address_list[u][{member}]" not in posting.form.fields:
        raise errors.takes_no_pms(member)
