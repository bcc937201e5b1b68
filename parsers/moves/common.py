"""The moves of every game: signing up, leaving, asking for help."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import is_meant, is_negated, is_supposed, meant
from parsers.moves.french.narration import Context, is_authors_deed
from parsers.moves.french.numbers import Amount, labelled_amounts
from parsers.moves.french.text import Span, Text, phrase

_VOCABULARY = Vocabulary(
    "inscris inscrit inscrire inscrivez inscrite inscrivit inscrivais inscrivait inscription "
    "minscris minscrire",
    "desinscris desinscrit desinscrire desinscrivez desinscription",
    "participe participer participerai participera participa participerais participais",
    "abandonne abandonner abandon jabandonne abandonna abandonnai",
    "capitule capituler",
    "forfait",
    "annoncez annoncer annonce",
    "detail details",
    others="betail ecris",
)
_CHARACTERISTIC_WORDS = Vocabulary("force", "charisme", "intelligence", others="forte forme")
CHARACTERISTICS = {
    "force": phrase("force|forc?|fo|f"),
    "charisme": phrase("charisme|charis|char?|ch|c"),
    "intelligence": phrase("intelligence|intell?|intelli|int|i"),
}

_I = r"(?:je|j)"
_WISH = (
    r"(?:vien[st]|venu|venue|vin[st]|veux|voudrais|souhaite\w*|desire\w*|aimerais|vais|tiens a"
    r"|decide d?e?|compte|dois|prefere|(?:contrainte?|obligee?) d?e?|suis la pour)"
)
_THE_GAME = (
    r"(?:(?:la|le|l|ce|cet|cette|ces|votre|vos|notre) )?(?:\w+ )?"
    r"(?:joutes?|tournoi|bal|danse|jeux?|partie|duel|combat|concours|competition|lices?|epreuve"
    r"|fetes?|festivites?|foire|bataille|match|rencontre|course|aventure)"
)
_SIGNS_UP = phrase(
    rf"{_I} ?(?:m|me) ?(?:re ?)?inscri[st]|{_I} me suis inscrite?|{_I} m inscrivis|m ?inscris"
    rf"|(?<!\w )(?:m ?inscrire|inscription(?= :| \(|$))|inscri(?:s|vez) (?:\w+ )?moi"
    rf"|(?:{_I} (?:\w+ ){{0,3}}{_WISH}|veuillez|merci de|prie de|pour) (?:\w+ )?m ?inscrire"
    rf"|(?:{_I} (?:y )?(?:participe|participerai)|{_I} (?:\w+ ){{0,2}}{_WISH} (?:\w+ )?participer)"
    rf"(?! (?:a|au|aux) (?!{_THE_GAME}|mon tour|nouveau))"
    rf"|j en suis(?! \w)|{_I} suis (?:de la partie|partante?|des votres)"
    r"|comptez (?:moi|sur moi)(?! \w)"
    rf"|{_I} me porte (?:candidate?|volontaire)"
    r"|(?:ajoutez|notez|mettez) moi (?:a|sur|dans) la liste"
    r"|(?:couchez|inscrivez|ajoutez|notez) mon nom"
)
_NARRATES_SIGN_UP = phrase(
    r"s (?:inscri(?:t|vit|vait|re|vant)|est inscrite?)|se (?:fait|fit|faire) inscrire"
    r"|(?:inscri(?:t|vit|re)|couch(?:e|a|er)) son nom"
    rf"|participe(?! (?:a|au|aux) (?!{_THE_GAME}))|participer (?:a|au|aux) {_THE_GAME}"
)
_OTHER_SENSE = phrase(rf"en faux|(?:dans|contre) (?!{_THE_GAME}|l[ae] (?:liste|registre|categ))\w+")
_LATER = phrase(r"demain|plus tard|bientot|des que|quand|lorsque|l an prochain|la prochaine fois")
_ABOUT_SIGNING_UP = phrase(r"\w*inscri\w+|particip\w+")
_UNLABELLED = phrase(r"\d+ [/,;-] \d+ [/,;-] \d+")


@dataclass(frozen=True)
class SignUp:
    """`values` holds, for each characteristic named, the different numbers given for it."""

    declared: bool
    values: dict[str, list[float]]


def read_sign_up(text: Text, context: Context, wanted: tuple[str, ...]) -> SignUp | None:
    """A post that says so, or that simply gives most of the `wanted` characteristics."""
    text = text.mended(_VOCABULARY)
    phrases = [
        *text.find_all(_SIGNS_UP),
        *(verb for verb in text.find_all(_NARRATES_SIGN_UP) if is_authors_deed(verb, context)),
    ]
    declared = any(map(_is_a_sign_up, phrases))
    amounts = _characteristics(text, wanted)
    if not declared:
        mentions = list(text.find_all(_ABOUT_SIGNING_UP))
        if any(is_negated(m) and not is_supposed(m) for m in mentions):
            return None
        amounts = {
            name: own
            for name, given in amounts.items()
            if (own := [a for a in given if _is_authors_own(a.span, context, phrases)])
        }
        bare = len(wanted) == len(CHARACTERISTICS) and _is_only_figures(text)
        if not bare and 2 * len(amounts.keys() & wanted) <= len(wanted):
            return None
    values = {name: sorted({abs(a.value) for a in given}) for name, given in amounts.items()}
    return SignUp(declared, values)


def _is_a_sign_up(span: Span) -> bool:
    rest = span.after
    return is_meant(span) and not rest.opening(_OTHER_SENSE) and not rest.opening(_LATER)


def _characteristics(text: Text, wanted: tuple[str, ...]) -> dict[str, list[Amount]]:
    amounts = labelled_amounts(text, CHARACTERISTICS)
    if not amounts.keys() >= set(wanted):
        amounts = labelled_amounts(text.mended(_CHARACTERISTIC_WORDS), CHARACTERISTICS) | amounts
    # `c'est 3 écus` and `la force de dix hommes` give way to a plainer statement.
    plain = {name: [a for a in given if not _is_prose(a.span)] for name, given in amounts.items()}
    return {name: given for name, given in plain.items() if given}


def _is_prose(span: Span) -> bool:
    initial = len(span.words[0]) == 1 and span.words[0].isalpha()
    if initial:
        return span.words[1].isalpha()
    counts_something = span.words[-1].isalpha() and span.after.words[:1] not in ([], ["et"])
    return "de" in span.words[1:2] and counts_something and span.after.words[0].isalpha()


def _is_authors_own(span: Span, context: Context, phrases: list[Span]) -> bool:
    sentence = span.sentence
    doubted = any(sentence.start <= other.start < sentence.end for other in phrases)
    speaks_of_self = {"je", "j", "moi", "mes", "ma", "mon"}.intersection(sentence.words) or any(
        map(context.is_authors_word, span.before.words)
    )
    of_another = context.names_another(sentence) or {"tu", "tes", "ta", "ton", "vos"}.intersection(
        span.before.words
    )
    return not doubted and not is_supposed(span) and bool(speaks_of_self or not of_another)


def _is_only_figures(text: Text) -> bool:
    return bool(text.find(_UNLABELLED)) and not any(word.isalpha() for word in text.words)


class Leaving(Enum):
    WITHDRAWS = auto()
    FORFEITS = auto()


_MUST = rf"{_I} (?:\w+ ){{0,3}}{_WISH} (?:\w+ )?"
_WITHDRAWS = phrase(
    rf"(?:{_I} me|{_MUST}me) (?:des ?inscri(?:s|t|re))|desinscri(?:s|vez) moi"
    r"|(?<!\w )desinscription"
    rf"|(?:{_I} )?(?:retire|annule)z? (?:mon inscription|ma (?:participation|candidature))"
    r"|(?:rayez|retirez|enlevez) (?:moi de la liste|mon nom)"
)
_FORFEITS = phrase(
    rf"{_I} ?abandonne|{_I} capitule|{_I} declare forfait|{_I} me retire(?= (?:de|du) {_THE_GAME})"
    rf"|{_MUST}(?:abandonner|capituler|declarer forfait)"
)
_VOCATIVE = phrase(r", (?:\w+ ){1,3},(?= (?:ma|mon|mes|tout|toute|a vo\w+|entre|devant) )")
_STILL_THE_GAME = phrase(
    rf"(?:de |du )?{_THE_GAME}|donc|ici|la(?! \w)|aussi|alors|finalement|maintenant|\w+ment|helas"
    r"|car|parce|faute|pour (?:cause|raisons?|cette fois|de bon|ce)|a (?:regret|contre ?coeur|mon)"
    r"|avec (?:regret|\w+ regrets?)|et|mais|desolee?|merci|pardon|cette fois|par manque|irl"
)


def read_leaving(text: Text) -> Leaving | None:
    text = text.mended(_VOCABULARY)
    if any(meant(text, _WITHDRAWS)):
        return Leaving.WITHDRAWS
    if any(map(_gives_up_the_game, meant(text, _FORFEITS))):
        return Leaving.FORFEITS
    return None


def _gives_up_the_game(verb: Span) -> bool:
    """`J'abandonne.` does; `j'abandonne ma main à la vôtre` does not, even in verse."""
    rest = verb.following
    if verb.before.find(_LATER) or rest.opening(_VOCATIVE):
        return False
    if not rest.words or not rest.words[0].isalpha() or rest.opening(_STILL_THE_GAME):
        return True
    return not verb.after.words and rest.written[0].isupper()


_ANNOUNCE_ME = phrase(r"annoncez? moi|(?:m|me faire) annoncer(?= :| sous| comme)")
_AS = phrase(r"(?:(?:donc|ainsi|comme|en tant que|sous le nom (?:de|d)|[:,«\"]) ?)+")
_NAME_END = phrase(r'[.;!?…()\[\]«»"]|, (?:je|j|force|charisme|intelligence|merci|s il|svp)')
_LONGEST_STYLE = 80


def read_announced_name(text: Text) -> str | None:
    """`annoncez-moi : dame Aliénor de Brie`"""
    for request in meant(text.mended(_VOCABULARY), _ANNOUNCE_ME):
        lead = request.following.opening(_AS)
        if lead and (name := lead.sequel.until(_NAME_END).written.rstrip(", ")):
            return name[:_LONGEST_STYLE]
    return None


class Enquiry(Enum):
    HELP = auto()
    DETAIL = auto()


POLITENESS = (
    r"bonjour|bonsoir|salut|coucou|hello|merci|beaucoup|d avance|svp|stp|s il (?:vous|te) plait"
    r"|cordialement|amicalement|bien a vous|bonne (?:journee|soiree|nuit)|a bientot|a vous"
    r"|(?:cher |messire |mon bon |le )?heraut|messire|cher|a tous|voila|ok"
)
_AROUND = rf"(?:(?:{POLITENESS}|[^\w\s]) )*"
_ASKS_HELP = re.compile(
    rf"^{_AROUND}(?:(?:de l|a l|un peu d|(?:j ai )?besoin d) )?(?:aide|help|aidez moi)\b"
    r"|\bou (?:en suis je|j en suis|en est (?:on|la partie|le jeu)|en sommes nous)\b"
    r"|\bque dois je faire\b"
)
_ASKS_DETAIL = re.compile(rf"^{_AROUND}(?:(?:\w+ ){{0,3}}(?:le|les|du|des) )?details?\b")


def read_enquiry(text: Text) -> Enquiry | None:
    folded = text.mended(_VOCABULARY).folded
    if _ASKS_HELP.search(folded):
        return Enquiry.HELP
    return Enquiry.DETAIL if _ASKS_DETAIL.search(folded) else None


_NOT_MY_TEXT = phrase(
    r"(?:ce n|c|ceci n|ce) (?:etait|est) pas (?:mon|ma) (?:rp|stand|tirade|replique)"
)


def withdraws_judged_text(text: Text) -> bool:
    """`ce n'était pas mon rp`"""
    mended = text.mended(Vocabulary("etait", "stand", "tirade", "replique"))
    return any(not is_supposed(span) for span in mended.find_all(_NOT_MY_TEXT))


_ABOUT_LEAVING = phrase(r"desinscri\w+|abandonn?(?:e|er|a)?|capitul\w+|forfait")


def hints_at_sign_up(text: Text) -> bool:
    """Whether a post that is no sign-up still speaks of its author signing up."""
    text = text.mended(_VOCABULARY)
    return bool(_characteristics(text, ())) or any(
        not is_negated(span) and {"m", "s", "je", "j", "moi"}.intersection(span.before.words[-3:])
        for span in text.find_all(_ABOUT_SIGNING_UP)
    )


def hints_at_leaving(text: Text) -> bool:
    return any(not is_negated(span) for span in text.mended(_VOCABULARY).find_all(_ABOUT_LEAVING))
