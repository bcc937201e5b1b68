"""How talking to a forum fails. Each kind asks something different of the worker."""

from collections.abc import Iterator
from contextlib import contextmanager

from parsers.errors import Explained


class ForumError(Explained):
    pass


class Unavailable(ForumError):
    """The forum is down, busy, closed or unreadable, and nothing was written. Try later."""

    def __init__(self, english: str, french: str, retry_after: float | None = None) -> None:
        super().__init__(english, french)
        self.retry_after = retry_after


class NotServed(Unavailable):
    """A page was answered with the status 503, which a forum may give for a part that is off."""


class Uncertain(Unavailable):
    """A write may or may not have gone in. Look for it before sending it again."""


class LoginRefused(ForumError):
    """A refused password or a CAPTCHA. Trying again would lock the account: a person must act."""


class OutOfReach(ForumError):
    """One topic, section or file is gone or cannot be had; the rest of the forum works."""


class Deferred(ForumError):
    """The form came back with a complaint, most often the flood interval. Nothing was written."""


class SentBack(Deferred):
    """With a complaint that may be about the text, which a preview would tell."""


class Rationed(Deferred):
    """The account has written all that it may for now, and must wait for hours."""


class TooLong(Deferred):
    """Nothing was written; a text of `limit` characters would do."""

    def __init__(self, english: str, french: str, limit: int) -> None:
        super().__init__(english, french)
        self.limit = limit


class Rejected(ForumError):
    """This write cannot succeed as things stand: a locked topic, a member who takes no PMs."""


def is_forum_wide(error: Exception) -> bool:
    """Whether the forum must be left alone, as against one of its pages having failed."""
    asks_for_a_pause = isinstance(error, Unavailable) and error.retry_after is not None
    return asks_for_a_pause or isinstance(error, LoginRefused)


@contextmanager
def no_message_at_stake() -> Iterator[None]:
    """Around a form that may safely be sent twice: if it fails, there is nothing to look for."""
    try:
        yield
    except Uncertain as error:
        raise Unavailable(error.english, error.french, error.retry_after) from None


# What every engine's client says when a forum will not do as asked.


def topic_out_of_reach(topic: int) -> OutOfReach:
    return _out_of_reach(f"Topic {topic}", f"Le sujet {topic}")


def section_out_of_reach(section: int) -> OutOfReach:
    return _out_of_reach(f"Section {section}", f"La section {section}")


def _out_of_reach(english: str, french: str) -> OutOfReach:
    return OutOfReach(
        f"{english} is gone or closed to the herald; check the number, and that the "
        "account may read it without a further password.",
        f"{french} a disparu ou se refuse au héraut ; vérifiez le numéro, et que le "
        "compte peut y lire sans autre mot de passe.",
    )


def attachment_out_of_reach(attachment: int) -> OutOfReach:
    return OutOfReach(
        f"Attachment {attachment} is gone or closed to the herald; check that its post "
        "still has it, and that the account may download files in that section.",
        f"La pièce jointe {attachment} a disparu ou se refuse au héraut ; vérifiez que "
        "son message la porte encore, et que le compte peut télécharger les fichiers de "
        "cette section.",
    )


def not_a_picture(attachment: int) -> OutOfReach:
    return OutOfReach(
        f"Attachment {attachment} is not a PNG, JPEG, GIF, WebP or AVIF picture; look at it "
        "on the forum.",
        f"La pièce jointe {attachment} n’est pas une image PNG, JPEG, GIF, WebP ou AVIF ; "
        "consultez-la sur le forum.",
    )


def pages_do_not_join(topic: int) -> Unavailable:
    return Unavailable(
        f"The pages of topic {topic} do not join up; if this lasts, ask a moderator to "
        "resynchronise the topic.",
        f"Les pages du sujet {topic} ne se raccordent pas ; si cela dure, demandez à un "
        "modérateur de resynchroniser le sujet.",
    )


def pms_not_deleted() -> Unavailable:
    return Unavailable(
        "The forum did not delete the herald's PMs; if this lasts, give the account the "
        "permission to remove private messages from its folders.",
        "Le forum n’a pas supprimé les messages privés du héraut ; si cela dure, donnez "
        "au compte la permission de supprimer ses messages privés.",
    )


def may_not_write(notice: str) -> Rejected:
    return Rejected(
        f'The forum does not let the herald write there ("{notice}"); ask a '
        "moderator to unlock the topic or to give the account that right.",
        f"Le forum ne laisse pas le héraut écrire ici (« {notice} ») ; demandez à "
        "un modérateur de déverrouiller le sujet ou de donner ce droit au compte.",
    )


def takes_no_pms(member: int) -> Rejected:
    return Rejected(
        f"Member {member} is gone or takes no PMs; ask them to allow private messages in "
        "their preferences.",
        f"Le membre n° {member} n’existe plus ou refuse les messages privés ; demandez-lui "
        "de les autoriser dans ses préférences.",
    )


def sent_back(complaint: str) -> SentBack:
    return SentBack(
        f'The forum sent the message back ("{complaint}"); if this lasts, compare '
        "its flood interval and its limits with the herald's.",
        f"Le forum a retourné le message (« {complaint} ») ; si cela dure, comparez "
        "son délai entre deux messages et ses limites à ceux du héraut.",
    )


def unacceptable(complaint: str) -> Rejected:
    return Rejected(
        f'The forum refuses this message, however plain ("{complaint}"); ask an administrator to '
        "lift that limit for the herald.",
        f"Le forum refuse ce message, même dépouillé (« {complaint} ») ; demandez à un "
        "administrateur de lever cette limite pour le héraut.",
    )


def too_long(limit: int) -> TooLong:
    return TooLong(
        f"The forum takes no message of over {limit} characters; the herald will write shorter.",
        f"Le forum refuse tout message de plus de {limit} caractères ; le héraut fera plus court.",
        limit,
    )


def rationed(notice: str) -> Rationed:
    return Rationed(
        f'The account has posted all that it may for now ("{notice}"); the herald waits, unless '
        "an administrator lifts that limit for its group.",
        f"Le compte a épuisé son droit d’écrire (« {notice} ») ; le héraut patiente, à moins qu’un "
        "administrateur ne lève cette limite pour son groupe.",
    )


def pms_are_off() -> Unavailable:
    return Unavailable(
        "Private messages are turned off on this forum, and the herald cannot work without them; "
        "ask an administrator to turn them on.",
        "La messagerie privée est désactivée sur ce forum, et le héraut ne peut s’en passer ; "
        "demandez à un administrateur de l’activer.",
    )


def password_expired() -> Unavailable:
    return Unavailable(
        "The forum shows nothing until the account's password is changed; change it in a browser, "
        "then give the herald the new one.",
        "Le forum ne montre plus rien tant que le mot de passe du compte n’est pas changé ; "
        "changez-le dans un navigateur, puis donnez le nouveau au héraut.",
        retry_after=0,
    )


def login_ran_out() -> Deferred:
    return Deferred(
        "The herald's login ran out as it was writing; it will log in and write again.",
        "La connexion du héraut a expiré pendant qu’il écrivait ; il se reconnectera "
        "pour recommencer.",
    )


def unreadable_answer() -> Uncertain:
    return Uncertain(
        "The forum's answer does not say whether the message went in; the herald will look for "
        "it before sending it again.",
        "La réponse du forum ne dit pas si le message est passé ; le héraut le cherchera avant "
        "de le renvoyer.",
    )


def check_length(length: int, limit: int, *, is_subject: bool = False) -> None:
    """Forums cut a text in silence, or complain of it as they do of a flood."""
    english, french = ("A subject", "Un titre") if is_subject else ("A message", "Un message")
    if not 0 < length <= limit:
        raise Rejected(
            f"{english} must have 1 to {limit} characters, not {length}; correct its text.",
            f"{french} doit compter de 1 à {limit} caractères, non {length} ; corrigez son texte.",
        )
