"""Fetching attached pictures."""

from parsers.images import media_type_of
from service.forums import refusals
from service.forums.interface import Attachment
from service.forums.phpbb3.session import Session, Visit


def read_attachment(session: Session, attachment: int) -> Attachment:
    answer = session.download(f"download/file.php?id={attachment:d}")
    if isinstance(answer, Visit):
        if answer.is_refusal or answer.page.has(answer.page.selectors.section_password_form):
            raise refusals.attachment_out_of_reach(attachment)
        raise answer.page.is_not("an attachment", "une pièce jointe")
    media_type = media_type_of(answer)
    if media_type is None:
        raise refusals.not_a_picture(attachment)
    return Attachment(answer, media_type)
