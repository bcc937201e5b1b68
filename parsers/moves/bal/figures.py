"""The ornaments, and the words by which a dancer says that he makes one."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.names import Named
from parsers.moves.french.text import Span, Text, phrase


class Figure(StrEnum):
    COMPLIMENT = "compliment"
    MOQUERIE = "moquerie"
    SOURIRE = "sourire"
    RIRE = "rire"
    GIFLE = "gifle"
    EXCUSES = "excuses"
    SALUT = "salut"
    BAISE_MAIN = "baise-main"
    BAISER = "baiser"
    ELOIGNER = "s’éloigner"
    CROCHE_PIED = "croche-pied"
    PAS_DE_DANSE = "pas de danse"


class Someone(Enum):
    UNNAMED = auto()
    PARTNER = auto()
    ARBITER = auto()
    UNDECIDED = auto()  # `X ou Y`


@dataclass(frozen=True)
class Declared:
    figure: Figure
    target: Named | Someone

    @property
    def is_aimed(self) -> bool:
        return self.target is not Someone.UNNAMED


_SELF = r"(?:se|me|s|m) ?(?:est |suis )?"
_ER = r"(?:ee?|er|a|ant)"
# Where two begin alike, the longer comes first.
_WORDINGS = {
    Figure.COMPLIMENT: rf"compliment(?:s|{_ER})?",
    Figure.MOQUERIE: rf"moqueries?|(?:{_SELF})?moqu{_ER}|raill(?:{_ER}|erie)",
    Figure.SOURIRE: r"souri(?:res?|t|s|ant)|(?<=\ba )souri|(?<=\bai )souri",
    Figure.RIRE: r"rires?|ri[ts]|riant|(?<=\ba )ri|(?<=\bai )ri",
    Figure.GIFLE: rf"gifl(?:es|{_ER})|soufflet(?:te|{_ER})?|(?:claque|baffe)s?(?= a )",
    Figure.EXCUSES: rf"(?:{_SELF})?excus(?:es|{_ER})|demand{_ER} pardon",
    Figure.SALUT: rf"salu(?:t|{_ER}|tations?)",
    Figure.BAISE_MAIN: rf"baise ?[main]{{3,5}}s?|bais{_ER} (?:la|sa) main"
    rf"|(?:baiser sur|embrass{_ER}) (?:la|sa) main",
    Figure.BAISER: rf"baisers?|embrass{_ER}",
    Figure.ELOIGNER: rf"(?:{_SELF})?eloign(?:{_ER}|ement)"
    r"|(?:esquiv|evit|refus)er? (?:le|son) baiser",
    Figure.CROCHE_PIED: r"croches? ?p\w{2,5}|crocs? en jambe",
    Figure.PAS_DE_DANSE: r"pas de danses?",
}
_VOCABULARY = Vocabulary(
    "compliment compliments complimente complimenter",
    "moquerie moqueries moque moquer",
    "sourire sourires sourit souris",
    "gifle gifles gifler",
    "excuses excuse excuser",
    "salut salue saluer",
    "baiser baisers baise baisemain",
    "embrasse embrasser",
    "eloigner eloigne",
    "croche crochepied",
    "pieds pied",
    "danse",
    "arbitre",
    "maitre",
    others="baisse baisser braise laisse biaise base bise aise soupire sourcil sourd soumis "
    "souci pourri nourrit siffle gile salua saut salle sale valut value roche proche cloche "
    "crache coche croise crochet dans dense embrase embarrasse toque moquez excusez saluez "
    "souriez complement naitre",
)
_KEYWORD = "|".join(f"(?P<{figure.name}>{words})" for figure, words in _WORDINGS.items())
KEYWORD = phrase(_KEYWORD)
NOUN = (
    r"(?:compliments?|moqueries?|raillerie|sourire|rire|gifles?|soufflet|excuses|salut|baiser"
    r"|baise ?main|croches? ?pieds?|croc en jambe|pas de danse)"
)
DOES = (
    r"(?:fai(?:t|s|re|sant)|fit|(?:adress|lanc|donn|present|tent|esquiss|execut|vol|depos|decoch"
    r"|os|risqu|assen|flanqu|gliss|ajout|declar|coll|balanc|fil|administr|inflig|appliqu|allong"
    rf"|retourn|plac|effectu|utilis|jou|murmur|accord|dedi|envoy|enchain){_ER}"
    r"|offr(?:e|ir|it|ant)|offert|envoie|(?:rend|tend)(?:s|it|u|ant)?|mets?|mi[st]|tentative"
    r"|eclate|essaie|(?:repond|repliqu|ripost)\w* (?:par|d))(?: de| d)?"
)
# `esquive le croche-pied d'un pas de danse`
_DODGES = (
    r"(?:(?:s(?:e|en)? |me? )?(?:esquiv|evit|par|annul|contr|derob|echapp|ecart|proteg|saut)"
    r"(?:e|er|a|ant) (?:\w+ ){0,7}?)?(?:d|de|par|avec|grace a)"
    r"(?= (?:un|deux) (?:\w+ )?pas de danse)"
)
_ADJECTIVE = (
    r"(?:(?:les |le )?plus |tres |bien )?(?:petite?s?|grande?|beau|belle|jolie?|tendre|doux|leger"
    r"|discret|large|profond|bonne|plates|humbles|sinceres?|nouve\w+|seconde?|deuxieme|autre"
    r"|rapide|habile|elegant|gracieux|double)"
    # Any word will do where it cannot be a subject: `une magistrale gifle à`, not `un page gifle`.
    rf"|(?(article)(?:plus )?[a-z]{{4,}}(?= {NOUN} (?:a|au|pour) )|(?!))"
)
_HEAD = phrase(
    r"(?:(?P<label>(?:ornements?|gestes?|actions?)(?: \d)? :) )?"
    r"(?:(?:(?P<first_person>je|j)|(?P<third_person>il|elle)|(?P<shows>(?:c|ceci) est|voici|voila)"
    r"|en(?= (?:\w+ )?\w+ant\b)) )?(?:(?P<pronoun>lui|l|le|la|vous) )??"
    r"(?:(?P<past>ai?|vien[st] de?) |(?:fini[st] par|(?:se |me )?decide (?:a|de?)) )?"
    rf"(?:(?P<does>{DOES}|{_DODGES}) (?:(?:\w{{3,}}ment|aussi|donc|alors|quand meme"
    r"|tout de meme) )??)?(?:(?:lui|l) )?"
    r"(?:(?P<article>une?|1|des|[ms](?:on|a)|(?:tou(?:te)?s )?[ms]es|mille|(?:une )?paire de"
    r"|(?P<twice>deux|2)(?: x)?) )?"
    rf"(?:(?P<adjective>{_ADJECTIVE}) )?(?P<keyword>{_KEYWORD})"
)
_PRAISES = phrase(r"(?:tres |bien )?(?:jolie?|beau|belle|bonne|habile|elegant)")
_LONGEST_HEAD = 12


def head_of(span: Span) -> Span | None:
    """The keyword and what leads up to it, read in the mended text if need be."""
    return span.opening(_HEAD) or mended(span).opening(_HEAD)


def mended(span: Span) -> Span:
    """Only the first words, so that a long text is not mended once for each of its lines."""
    tokens = span.text.tokens[span.start : min(span.end, span.start + _LONGEST_HEAD)]
    return Text(span.text.source, tokens).mended(_VOCABULARY).whole


def figure_of(head: Span) -> Figure:
    return next(figure for figure in Figure if head.group(figure.name))


def is_praise(head: Span) -> bool:
    """`Joli compliment !` is said of someone else's."""
    return bool(head.opening(_PRAISES)) and figure_of(head) is not Figure.PAS_DE_DANSE


def is_determined(head: Span) -> bool:
    """`la gifle`, `son sourire`: whatever follows may be said about it."""
    return bool(head.group_if_any("article") or head.group_if_any("pronoun"))
