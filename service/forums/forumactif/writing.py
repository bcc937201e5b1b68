"""Forumactif's own answers to the posting form."""

from parsers.pages.model import PageNotUnderstood
from service.forums import refusals
from service.forums.errors import Deferred, Unavailable, Uncertain
from service.forums.phpbb2 import writing as phpbb2
from service.forums.web import Answer


class Writer(phpbb2.Writer):
    def _outcome(self, answer: Answer) -> str:
        try:
            return super()._outcome(answer)
        except Uncertain as doubt:
            raise self._sign_that_nothing_went_in(answer) or doubt from None

    def _sign_that_nothing_went_in(self, answer: Answer) -> Deferred | None:
        try:
            page = self._session.open(answer).page
        except (PageNotUnderstood, Unavailable):
            return None
        if not page.is_logged_in and page.has(page.selectors.login_field):
            return refusals.login_ran_out()
        returned = page.form(page.selectors.posting_field)
        # The form under a topic is empty.
        if returned is None or not returned.form.fields.get("message", "").strip():
            return None
        return Deferred(
            "The forum sent the message back, as it does when someone has replied meanwhile; the "
            "herald will write again.",
            "Le forum a retourné le message, comme il le fait quand quelqu’un a répondu "
            "entre-temps ; le héraut le renverra.",
        )
