"""Fetching attached pictures."""

from parsers.images import media_type_of
from service.forums.errors import OutOfReach
from service.forums.interface import Attachment
from service.forums.phpbb3.session import Session, Visit


def read_attachment(session: Session, attachment: int) -> Attachment:
    answer = session.download(f"download/file.php?id={attachment:d}")
    if isinstance(answer, Visit):
        if answer.is_refusal or answer.page.has(answer.page.selectors.section_password_form):
            raise OutOfReach(
                f"Attachment {attachment} is gone or closed to the herald; check that its post "
                "still has it, and that the account may download files in that section.",
                f"La pièce jointe {attachment} a disparu ou se refuse au héraut ; vérifiez que "
                "son message la porte encore, et que le compte peut télécharger les fichiers de "
                "cette section.",
            )
        raise answer.page.is_not("an attachment", "une pièce jointe")
    media_type = media_type_of(answer)
    if media_type is None:
        raise OutOfReach(
            f"Attachment {attachment} is not a PNG, JPEG, GIF, WebP or AVIF picture; look at it "
            "on the forum.",
            f"La pièce jointe {attachment} n’est pas une image PNG, JPEG, GIF, WebP ou AVIF ; "
            "consultez-la sur le forum.",
        )
    return Attachment(answer, media_type)
