"""Handing a file to the posting form, ahead of the post, so that its failure is not the post's."""

from parsers.pages.forms import FormPage
from parsers.pages.model import PageNotUnderstood
from parsers.pages.phpbb3.page import Page
from service.forums.errors import Unavailable, is_forum_wide, no_message_at_stake
from service.forums.interface import Upload, Uploaded
from service.forums.phpbb3.session import Session, Visit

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
