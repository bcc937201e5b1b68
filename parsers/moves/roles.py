"""`Je m'inscris comme danseuse`: a role is declared, never guessed."""

from enum import StrEnum

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import clause_before, is_negated
from parsers.moves.french.text import Span, Text, phrase


class Role(StrEnum):
    DANSEUR = "danseur"
    DANSEUSE = "danseuse"
    EITHER = "indifférent"

    @property
    def other(self) -> "Role":
        return Role.DANSEUSE if self is Role.DANSEUR else Role.DANSEUR


_VOCABULARY = Vocabulary(
    "danseur danseurs",
    "danseuse danseuses",
    "cavalier cavaliers",
    "cavaliere cavalieres",
    "indifferent indifferente indifferemment",
    "comme",
    "charisme",
    others="danser danses dansez cavaler cavalerie different differente homme somme",
)
# `dame` is a title too: followed by a name, it declares nothing.
_ROLE = phrase(
    r"(?P<danseur>danseurs?|cavaliers?)|(?P<danseuse>danseuses?|cavalieres?|dames?)"
    r"|indifferente?|indifferemment"
)
_NO_PREFERENCE = phrase(
    r"(?:peu (?:m )?importe|qu importe) (?:le|mon|quel) role|n importe quel role"
    r"|role (?:: |m est |est )?(?:indifferent|egal|peu importe|au choix)"
    r"|(?:danseu|cavalier)\w* ou (?:comme )?(?:danseu|cavalier|dame)\w* (?:[,:(] )?"
    r"(?:peu (?:m )?importe|au choix|indiffere\w+|(?:ca|cela) m est egal)"
)
_DECLARES = phrase(
    r"(?:comme|en tant que?|en qualite de?|(?:role|titre) (?::|de|d)|role|en|cote|pour etre"
    r"|(?:parmi|chez|rang des|nombre des|cote des|liste des)(?: les)?|\w*inscri\w+(?: moi)?"
    r"|participe)(?: [:«\"])*(?: (?:simple|humble|modeste))?$"
)
_IMPLIES = phrase(r"(?:je (?:suis|serai)|j y serai|etre|comme|me voici|me voila)(?: une?)?$")
_WILL_BE_THE = phrase(r"je (?:suis|serai) l[ea]$")
_OF_SOMEONE = phrase(r"(?:de|d)(?: dame| messire| sire)?")
_ALTERNATIVE = phrase(r"(?:danseu|cavalier|dame)\w* (?:ou|et|/)$")
_AFTER_ROLE = phrase(
    r"[^\w\s]|\d+|charisme|char?|c|et|ou|avec|pour|au|a|s il|svp|merci|bien sur|donc|alors|je|j|mon"
)
_CHARISME = phrase(r"(?:[^\w\s] )*(?:\d+ (?:en |de )?)?(?:charisme|char?)")
# `Je voudrais Godefroy comme cavalier`
_SOMEONE_ELSES = phrase(
    r"(?:cherch\w+|veux|voudrais|aimerais|souhaite|prends|annonce\w*)"
    r"(?: (?!inscri|particip|danser|venir|etre|jouer|entrer)\w+){1,3}$"
    r"|(?:chois|invite|convi|accept)\w*"
    r"(?: (?!inscri|particip|invitation|venir|jouer|entrer)\w+){1,6}"
    r" (?:comme|en tant que|pour etre)$"
)
_DRESSED_AS = phrase(
    r"(?:(?:deguis|costum|habill|grim|accoutr|masqu|attif)\w+|vetue?|travestie?|paree?|tenue|habits?)"
    r"(?: \w+ment| sera| est| ce soir)?(?: en| comme| de| :| [«\"])+(?: une?)?$"
)
# `en cavalier de l'Apocalypse` is a costume; `comme cavalier de dame Mahaut` is still a role.
_LIKENS = phrase(r"(?:en|une?)$")
_OF_SOMETHING = phrase(r"(?:de|d|du|des)(?! plus| (?:ce |votre )?bal| charisme| \d)")
_ONE_MORE = phrase(r"(?:(?:voici|voila|encore|et) )*(?:une?|(?:une? )?nouve(?:au|lle))$")
_OF_MORE = phrase(r"de plus|en plus|supplementaire|pour (?:le|ce|votre) bal|[,.!(:]")


def read_roles(text: Text) -> set[Role]:
    """The roles most plainly declared. More than one is no answer."""
    text = text.mended(_VOCABULARY)
    if text.find(_NO_PREFERENCE):
        return {Role.EITHER}
    ranked: dict[int, set[Role]] = {}
    rank = None
    for word in text.find_all(_ROLE):
        if rank is None or not word.before.find(_ALTERNATIVE):
            rank = _plainness(word)
        if rank is not None and not is_negated(word):
            ranked.setdefault(rank, set()).add(_role(word))
    return ranked[min(ranked)] if ranked else set()


def _role(word: Span) -> Role:
    if word.group("danseur"):
        return Role.DANSEUR
    return Role.DANSEUSE if word.group("danseuse") else Role.EITHER


def _plainness(word: Span) -> int | None:
    """0 for `comme danseur`, 1 for the word on its own, 2 for `je suis danseur`."""
    before, after = word.before, word.after
    is_title = word.folded.startswith("dame")
    ends = not after.words or bool(after.opening(_AFTER_ROLE))
    if is_title and not ends:
        return None
    if before.find(_DRESSED_AS) or (before.find(_LIKENS) and after.opening(_OF_SOMETHING)):
        return None
    if before.find(_DECLARES):
        return None if before.find(_SOMEONE_ELSES) else 0
    if ends and not (before.words and before.words[-1].isalpha()):
        # On its own, `dame` may be an oath or a way to address someone.
        apart = not (before.words or after.words) or before.words[-1:] in (["("], ["["])
        beside_figures = after.opening(_CHARISME) or any(map(str.isdigit, before.words[-2:]))
        if word.folded[-1] != "s" and (not is_title or apart or beside_figures):
            return 1
    return 2 if before.find(_IMPLIES) or _presents_oneself(word) or _partners(word) else None


def _partners(word: Span) -> bool:
    """`Je serai la cavalière de Godefroy`; `le cavalier de l'Apocalypse` is a costume."""
    of = word.after.opening(_OF_SOMEONE) if word.before.find(_WILL_BE_THE) else None
    return of is not None and of.after.written[:1].isupper()


def _presents_oneself(word: Span) -> bool:
    """`Une danseuse de plus !`, as a post's first words or after a greeting."""
    lead = clause_before(word)
    opens = lead.opening(_ONE_MORE) and ":" not in word.before.words
    is_first = not any(map(str.isdigit, word.text.words[: word.start]))
    return bool(opens and is_first and word.after.opening(_OF_MORE)) and "?" not in word.after.words
