"""Sending a post or a PM, and telling what came of it. MyBB refuses with status 200."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from parsers.errors import _
from parsers.pages.mybb.page import Page, post_in, section_in, topic_in
from parsers.pages.page import Form
from service.forums import errors
from service.forums.errors import ForumError, Rejected, no_message_at_stake
from service.forums.fitting import Fitter, Preview, plainer
from service.forums.interface import Limits, Receipt, Upload, Uploaded
from service.forums.mybb.dialect import MybbDialect, native_subject
from service.forums.mybb.reading import CROWDED, Mailbox
from service.forums.mybb.session import Session, Visit

_OF_GAMES = re.compile(r"\b(?:jeux?|games?|anim|event|évén|tournoi|rp)")
_PM_OPTIONS: Mapping[str, str | None] = {
    "options[disablesmilies]": "1",
    "options[savecopy]": "1",
    "options[readreceipt]": None,
}


@dataclass(frozen=True)
class _Editor:
    address: str
    visit: Visit
    form: Form


class Writer:
    def __init__(self, session: Session, dialect: MybbDialect, mailbox: Mailbox) -> None:
        self._session = session
        self._dialect = dialect
        self._mailbox = mailbox
        self._posts = Fitter(session.browser, "posts")

    def measure_limits(self, section: int) -> Limits:
        preview = self._preview(f"newthread.php?fid={section}", "Essai du héraut")
        return self._posts.measure(preview, self._dialect.max_length)

    def open_topic(self, section: int, title: str, text: str) -> Receipt:
        return self._post(f"newthread.php?fid={section}", text, title)

    def reply(self, topic: int, text: str, upload: Upload | None) -> Receipt:
        post = self._post(f"newreply.php?tid={topic}", text).post
        return Receipt(topic, post, None if upload is None else Uploaded.REFUSED)

    def edit(self, post: int, text: str) -> None:
        self._post(f"editpost.php?pid={post}", text)

    def pm(self, member: int, subject: str, text: str) -> None:
        values = self._message(text, subject)
        editor = self._open(f"private.php?action=send&uid={member}")
        name = editor.form.fields.get("to", "").strip().removesuffix(",")
        if not name:
            raise errors.takes_no_pms(member)
        if "," in name:
            raise _comma_in(name)
        if (total := editor.visit.page.total_pms) is None or total >= CROWDED:
            self._mailbox.make_room()
        outcome = self._send(editor, {**values, **_PM_OPTIONS, "to": name})
        if isinstance(outcome, str):
            if "private.php" not in outcome:
                raise errors.unreadable_answer()
        elif reason := next((said for said in outcome.complaints if _is_about(name, said)), None):
            raise _not_delivered(name, reason)
        # MyBB refuses a PM that the member already has, in words that only the language tells.
        elif outcome.notice is None or not self._mailbox.has_copy(subject.strip(), member):
            raise self._refusal(editor, outcome)

    def _post(self, address: str, text: str, subject: str | None = None) -> Receipt:
        def send(limits: Limits) -> Receipt:
            return self._post_once(address, plainer(text, limits), subject)

        return self._posts.send(text, send, partial(self._preview, address, subject))

    def _preview(self, address: str, subject: str | None) -> Preview:
        editor = self._open(address)

        def complaint(text: str) -> str:
            values = self._message(text, subject) | _prefix(editor.form, subject)
            with no_message_at_stake():
                answer = self._session.submit(editor.visit, editor.form, "previewpost", values)
            return " ".join(self._session.open(answer).page.complaints)

        return complaint

    def _post_once(self, address: str, text: str, subject: str | None) -> Receipt:
        """What awaits approval leads to its topic or section."""
        values = {**self._message(text, subject), "postoptions[disablesmilies]": "1"}
        editor = self._open(address)
        if subject is None:
            # The form gives it decoded, and an edit would store it so.
            offered = editor.form.fields.get("subject", "")
            is_a_reply = address.startswith("newreply")
            values["subject"] = native_subject(
                self._dialect.subject(offered) if is_a_reply else offered
            )
        outcome = self._send(editor, values)
        # Neither the form nor a preview tells that a section requires one. A flood has a figure.
        complaints = outcome.complaints if isinstance(outcome, Page) else []
        prefix = _prefix(editor.form, subject)
        if prefix and not all(re.search(r"\d", complaint) for complaint in complaints):
            outcome = self._send(editor, values | prefix)
        if isinstance(outcome, Page):
            raise self._refusal(editor, outcome)
        receipt = Receipt(topic_in(outcome), post_in(outcome))
        if receipt == Receipt(None, None) and section_in(outcome) is None:
            raise errors.unreadable_answer()
        return receipt

    def _message(self, text: str, subject: str | None) -> dict[str, str]:
        errors.check_length(self._dialect.size_of(text.strip()), self._dialect.max_length)
        values = {"message": self._dialect.native(text.strip())}
        if subject is not None:
            subject = subject.strip()
            limit = len(self._dialect.subject(subject.ljust(self._dialect.max_subject_length)))
            errors.check_length(len(subject), limit, is_subject=True)
            values["subject"] = native_subject(subject)
        return values

    def _open(self, address: str) -> _Editor:
        visit = self._session.get(address)
        page = visit.page
        if form := page.form(page.selectors.posting_form):
            return _Editor(address, visit, form)
        if self._session.is_refusal(page):
            notice = page.notice or "…"
            if address.startswith("new") and self._session.is_a_usage(page):
                raise errors.rationed(notice)
            raise errors.may_not_write(notice)
        raise page.is_not(_("a posting form"), "posting_form")

    def _send(self, editor: _Editor, values: Mapping[str, str | None]) -> str | Page:
        """Where success leads, with or without a page between; or the page that says no."""
        button = "submitbutton" if "submitbutton" in editor.form.buttons else "submit"
        answer = self._session.submit(editor.visit, editor.form, button, values)
        if answer.location is not None:
            return answer.location
        page = self._session.open_after_writing(answer).page
        if page.refreshes_to is not None:
            return page.refreshes_to
        if page.notice is None and not page.complaints:
            raise errors.unreadable_answer()
        if page.has(page.selectors.login) and not page.has(page.selectors.logout):
            raise errors.login_ran_out()
        return page

    def _refusal(self, editor: _Editor, page: Page) -> ForumError:
        if page.notice is None:
            return errors.sent_back(" ".join(page.complaints))
        # Raises if the topic or the board has just been closed.
        key = self._open(editor.address).form.fields.get("my_post_key")
        if key != editor.form.fields.get("my_post_key"):
            return errors.sent_back(page.notice)
        return Rejected(
            _(
                'The forum refuses this message ("{notice}"); check in a browser whether the '
                "same one was already sent.",
                notice=page.notice,
            )
        )


def _prefix(form: Form, title: str | None) -> dict[str, str]:
    """For a new topic: one that its title names, or that speaks of games, or else the first."""
    offered = {k: name for k, name in form.choices.get("threadprefix", {}).items() if k != "0"}
    if title is None or not offered:
        return {}

    def fit(value: str) -> tuple[bool, bool]:
        name = offered[value].casefold().strip("[]() ")
        return name in title.casefold(), _OF_GAMES.search(name) is not None

    return {"threadprefix": max(offered, key=fit)}


def _is_about(name: str, complaint: str) -> bool:
    """In any language, a recipient is named, and the flood interval is given in figures."""
    rest, mentions = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", "", complaint)
    return mentions > 0 and not re.search(r"\d", rest)


def _not_delivered(name: str, reason: str) -> Rejected:
    return Rejected(
        _(
            'The forum delivers no PM to {name} ("{reason}"); ask them to accept private '
            "messages, and to make room in their folders, trash included.",
            name=name,
            reason=reason,
        )
    )


def _comma_in(name: str) -> Rejected:
    return Rejected(
        _(
            'MyBB would take "{name}" for several members, and send them the PM; ask an '
            "administrator to take the comma out of that name.",
            name=name,
        )
    )
