"""Sending the posting form, and telling what came of it."""

from collections.abc import Mapping

from parsers.pages.markup import number_in
from parsers.pages.model import PageNotUnderstood
from parsers.pages.phpbb3.page import FormPage, Page
from service.forums.errors import Deferred, ForumError, Rejected, Unavailable, Uncertain
from service.forums.interface import Receipt, Upload, Uploaded
from service.forums.phpbb3.dialect import Phpbb3Dialect
from service.forums.phpbb3.session import Session, open_page
from service.forums.phpbb3.uploading import send_file
from service.forums.web import Answer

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

    def post(
        self, query: str, text: str, subject: str | None = None, upload: Upload | None = None
    ) -> Receipt:
        """Open a topic, reply or edit. phpBB names the topic or the post, never both."""
        answer, uploaded = self._send(f"posting.php?{query}", text, subject, upload=upload)
        if answer.location is None:
            self._expect_success_notice(answer, recipient=None)  # queued for approval
            return Receipt(None, None, uploaded)
        topic, post = number_in(answer.location, "t"), number_in(answer.location, "p")
        if "viewtopic" not in answer.location or (topic, post) == (None, None):
            raise _unreadable()
        return Receipt(topic, post, uploaded)

    def pm(self, member: int, subject: str, text: str) -> None:
        answer, _ = self._send(f"ucp.php?i=pm&mode=compose&u={member}", text, subject, member)
        self._expect_success_notice(answer, member)

    def _send(
        self,
        address: str,
        text: str,
        subject: str | None,
        recipient: int | None = None,
        upload: Upload | None = None,
    ) -> tuple[Answer, Uploaded | None]:
        _check_length(text, Phpbb3Dialect.max_length, "A message", "Un message")
        values = {**_OPTIONS, "message": text}
        if subject is not None:
            _check_length(subject, Phpbb3Dialect.max_subject_length, "A subject", "Un titre")
            values["subject"] = subject
        visit = self._session.get(address)
        posting = visit.page.form(visit.page.selectors.posting_form)
        if posting is None:
            raise self._without_form(visit.page)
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
        try:
            page = open_page(answer).page
        except (PageNotUnderstood, Unavailable):
            raise _unreadable() from None
        if page.notice is not None and page.moves_on:
            return
        returned = page.form(page.selectors.posting_form)
        if returned is None and page.notice is None and not page.has(page.selectors.login_form):
            raise _unreadable()
        if self._session.is_guest(page):
            raise Deferred(
                "The herald's login ran out as it was writing; it will log in and write again.",
                "La connexion du héraut a expiré pendant qu’il écrivait ; il se reconnectera "
                "pour recommencer.",
            )
        if returned is None:
            raise self._without_form(page)
        _check_recipient(returned, recipient)
        if not returned.complaint:
            raise _unreadable()
        raise Deferred(
            f'The forum sent the message back ("{returned.complaint}"); if this lasts, compare '
            "its flood interval and its limits with the herald's.",
            f"Le forum a retourné le message (« {returned.complaint} ») ; si cela dure, comparez "
            "son délai entre deux messages et ses limites à ceux du héraut.",
        )

    def _without_form(self, page: Page) -> ForumError | PageNotUnderstood:
        """Why a page came instead of the form."""
        if page.notice is not None:
            # A closed board answers like a locked topic, but on every page.
            index = self._session.get("index.php").page
            if index.notice is not None:
                return index.is_not("its index", "son accueil")
            return Rejected(
                f'The forum does not let the herald write there ("{page.notice}"); ask a '
                "moderator to unlock the topic or to give the account that right.",
                f"Le forum ne laisse pas le héraut écrire ici (« {page.notice} ») ; demandez à "
                "un modérateur de déverrouiller le sujet ou de donner ce droit au compte.",
            )
        if page.has(page.selectors.folder):
            return Rejected(
                "The herald's account may not send PMs; ask an administrator to take it out of "
                "the newly registered members, or to give it that right.",
                "Le compte du héraut ne peut pas envoyer de messages privés ; demandez à un "
                "administrateur de le retirer des nouveaux inscrits ou de lui donner ce droit.",
            )
        return page.is_not("a posting form", "un formulaire de rédaction")


def _check_length(text: str, limit: int, english: str, french: str) -> None:
    """phpBB would cut a subject in silence, and complain of the rest as it does of a flood."""
    length = len(text.strip())
    if not 0 < length <= limit:
        raise Rejected(
            f"{english} must have 1 to {limit} characters, not {length}; correct its text.",
            f"{french} doit compter de 1 à {limit} caractères, non {length} ; corrigez son texte.",
        )


def _check_recipient(posting: FormPage, member: int | None) -> None:
    if member is not None and f"address_list[u][{member}]" not in posting.form.fields:
        raise Rejected(
            f"Member {member} is gone or takes no PMs; ask them to allow private messages in "
            "their preferences.",
            f"Le membre n° {member} n’existe plus ou refuse les messages privés ; demandez-lui "
            "de les autoriser dans ses préférences.",
        )


def _unreadable() -> Uncertain:
    return Uncertain(
        "The forum's answer does not say whether the message went in; the herald will look for "
        "it before sending it again.",
        "La réponse du forum ne dit pas si le message est passé ; le héraut le cherchera avant "
        "de le renvoyer.",
    )
