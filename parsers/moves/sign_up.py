"""`Je m’inscris (Force 8, Charisme 6, Intelligence 5)`, and the name to be announced by."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import LATER, is_meant, is_negated, is_supposed, meant
from parsers.moves.french.narration import Context, is_anothers_speech, is_authors_deed
from parsers.moves.french.numbers import Amount, labelled_amounts
from parsers.moves.french.phrases import JE, POLITENESS, THE_GAME, WISH
from parsers.moves.french.requests import with_requests_as_orders
from parsers.moves.french.text import Span, Text, phrase, run_of

_VOCABULARY = Vocabulary(
    "inscris inscrit inscrire inscrivez inscrite inscrivit inscrivais inscrivait inscription "
    "minscris minscrire",
    "participe participer participerai participera participa participerais participais",
    "annoncez annoncer annonce",
    others="ecris",
)
_CHARACTERISTIC_WORDS = Vocabulary("force", "charisme", "intelligence", others="forte forme")
CHARACTERISTICS = {
    "force": phrase("force|forc?|fo|f"),
    "charisme": phrase("charisme|charis|char?|ch|c"),
    "intelligence": phrase("intelligence|intell?|intelli|int|in|i"),
}

_SIGNS_UP = phrase(
    rf"{JE} ?(?:m|me) ?(?:re ?)?inscri[st]|{JE} me suis inscrite?|{JE} m inscrivis|m ?inscris"
    rf"|(?<!\w )(?:m ?inscrire|inscription(?= :| \(|$))|inscri(?:s|vez) (?:\w+ )?moi"
    rf"|(?:{JE} (?:\w+ ){{0,3}}{WISH}|veuillez|merci de|prie de|pour|bien vouloir"
    r"|vous pouvez|tu peux) (?:\w+ )?m ?inscrire"
    rf"|(?:{JE} (?:y )?(?:participe|participerai)|{JE} (?:\w+ ){{0,2}}{WISH} (?:\w+ )?participer)"
    rf"(?! (?:a|au|aux) (?!{THE_GAME}|mon tour|nouveau))"
    rf"|j en (?:suis|serai)(?! \w)|{JE} (?:suis|serai) (?:de la partie|partante?|des votres)"
    rf"|{JE} (?:prends|prendrai|{WISH} (?:\w+ )?prendre) part (?:a|au|aux) {THE_GAME}"
    rf"|{JE} (?:rejoins|m engage (?:dans|pour|a)) {THE_GAME}"
    r"|comptez moi (?:parmi|au nombre|dans) [ld]es (?:participant|inscrit|joueu|jouteu|danseu)\w+"
    rf"|comptez (?:moi|sur moi)(?: pour {THE_GAME}|(?! \w))"
    rf"|(?:{JE} confirme|notez|enregistrez|(?:veuillez|merci de) (?:noter|enregistrer))"
    r" (?:mon inscription|ma participation)"
    rf"|{JE} me porte (?:candidate?|volontaire)"
    r"|(?:ajoutez|notez|mettez) moi (?:a|sur|dans) la liste"
    r"|(?:(?:couch|inscriv|ajout|not)ez|(?:veuillez|merci de?) (?:coucher|inscrire|ajouter|noter))"
    r" mon nom"
)
_NARRATES_SIGN_UP = phrase(
    r"s (?:inscri(?:t|vit|vait|re|vant)|est inscrite?)|se (?:fait|fit|faire) inscrire"
    r"|(?:inscri(?:t|vit|re)|couch(?:e|a|er)) son nom"
    rf"|participe(?! (?:a|au|aux) (?!{THE_GAME}))|participer (?:a|au|aux) {THE_GAME}"
)
_WANTS_TO_PLAY = phrase(
    r"(?:moi (?:aussi )?(?:, )?je joue|je joue(?= aussi| moi aussi)"
    r"|je (?:veux|viens|souhaite) (?:bien |aussi )?jouer)(?: (?:, )?(?:moi )?aussi| avec vous)?"
)
_EXCLAMATIONS = run_of(rf"{POLITENESS}|[,.!]|oh|ah|oui|ouais|allez|bon|et|super|chouette|moi|aussi")
_OTHER_SENSE = phrase(
    rf"en faux|(?:en tant que|comme|en) (?:simple )?(?:spectat|observat|support)\w+|"
    rf"(?:dans|contre) (?!{THE_GAME}|l[ae] (?:liste|registre|categ))\w+"
    r"|rarement|souvent|parfois|deja|de loin|(?:par la|en) pensee|financierement"
    r"|(?:au|a la|pour l[ea]) (?:prochaine?|suivante?)(?! (?:joute|tournoi|bal)\b)"
)
_IS_KEEN = phrase(r"partante?|des votres|de la partie")
_FOR_SOMETHING_ELSE = phrase(rf"pour (?!{THE_GAME}|cette fois)(?:une?|l[ea]?|les|boire|manger)")
_IN_JEST = phrase(r"(?:[^\w\s] )*(?:ou pas(?! \w)|(?:non (?:, )?)?je (?:rigole|plaisante|blague))")
# Around `pour m'inscrire`.
_OUT_OF_REACH = phrase(r"(?:trop|fau(?:t|drait)|manque|attends|besoin)(?: \w+){1,5}$")
_IT_TAKES = phrase(r"(?:, )?(?:il (?:me )?(?:fau(?:t|dra|drait)|manque)|j attends|\w+ \w+rais)")
_ABOUT_SIGNING_UP = phrase(r"\w*inscri\w+|particip\w+")
_SOMEONE_ELSES = phrase(r"tu|tes|ta|ton|vos|votre|(?:mon|ma|son|sa) \w+ , (?:lui|elle)|mon cheval")
_SOMEONE_HAS = phrase(r"(?!il|elle|en|pour)\w+ (?:a|affiche|possede|aligne|annonce)")
_HAD = phrase(r"avais|etais")
_NOW = phrase(r"mais|maintenant|desormais|voici|corrig\w+|en fait|trompee?|oublie")
_UNLABELLED = phrase(r"\d+ [/,;-] \d+ [/,;-] \d+")


@dataclass(frozen=True)
class SignUp:
    """`values` holds, for each characteristic named, the different numbers given for it."""

    declared: bool
    values: dict[str, list[float]]
    # It also holds figures with no labels, such as `(8/6/5)`.
    unlabelled: bool = False


@dataclass(frozen=True)
class Labels:
    """How each characteristic is written, and the words in which a slip is forgiven."""

    patterns: Mapping[str, re.Pattern[str]]
    words: Vocabulary


_USUAL_LABELS = Labels(CHARACTERISTICS, _CHARACTERISTIC_WORDS)


def read_sign_up(
    text: Text, context: Context, wanted: tuple[str, ...], labels: Labels = _USUAL_LABELS
) -> SignUp | None:
    """A post that says so, or that simply gives most of the `wanted` characteristics."""
    text = with_requests_as_orders(text.mended(_VOCABULARY), context)
    phrases = [
        *(words for words in text.find_all(_SIGNS_UP) if not is_anothers_speech(words, context)),
        *(verb for verb in text.find_all(_NARRATES_SIGN_UP) if is_authors_deed(verb, context)),
    ]
    declared = any(map(_is_a_sign_up, phrases)) or _asks_to_play(text, context)
    amounts = _characteristics(text, wanted, labels)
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
        # `Force 9 et Charisme 1, ça promet, Mahaut !` is a remark on hers.
        spans = [amount.span for given in amounts.values() for amount in given]
        if not amounts.keys() >= set(wanted) and any(context.names_another(s.after) for s in spans):
            return None
    values = {name: sorted({a.as_rating for a in given}) for name, given in amounts.items()}
    return SignUp(declared, values, unlabelled=bool(text.find(_UNLABELLED)))


def _is_a_sign_up(span: Span) -> bool:
    rest = span.after
    if span.words[0] == "pour" and (span.before.find(_OUT_OF_REACH) or rest.opening(_IT_TAKES)):
        return False
    if (span.find(_IS_KEEN) and rest.opening(_FOR_SOMETHING_ELSE)) or span.following.opening(
        _IN_JEST
    ):
        return False
    return is_meant(span) and not rest.opening(_OTHER_SENSE) and not rest.opening(LATER)


def _asks_to_play(text: Text, context: Context) -> bool:
    """`Moi je joue !`, as a whole sentence. From one who is signed up, it is chat."""
    wishes = (
        wish
        for wish in text.find_all(_WANTS_TO_PLAY)
        if not (wish.before.past(_EXCLAMATIONS).words or wish.after.past(_EXCLAMATIONS).words)
    )
    return any(map(_is_a_sign_up, wishes)) and not context.players.includes(context.author)


def _characteristics(
    text: Text, wanted: tuple[str, ...], labels: Labels = _USUAL_LABELS
) -> dict[str, list[Amount]]:
    amounts = labelled_amounts(text, labels.patterns)
    if not amounts.keys() >= set(wanted):
        amounts = labelled_amounts(text.mended(labels.words), labels.patterns) | amounts
    # `c'est 3 écus` and `la force de dix hommes` give way to a plainer statement.
    plain = {name: [a for a in given if not _is_prose(a.span)] for name, given in amounts.items()}
    return {name: given for name, given in plain.items() if name and given}


def _is_prose(span: Span) -> bool:
    initial = len(span.words[0]) == 1 and span.words[0].isalpha()
    if initial:
        return span.words[1].isalpha()
    counts_something = span.words[-1].isalpha() and span.after.words[:1] not in ([], ["et"])
    return "de" in span.words[1:2] and counts_something and span.after.words[0].isalpha()


def _is_authors_own(span: Span, context: Context, phrases: list[Span]) -> bool:
    sentence = span.sentence
    doubted = any(sentence.start <= other.start < sentence.end for other in phrases)
    lead = span.before
    speaks_of_self = {"je", "j", "moi"}.intersection(lead.words) or any(
        map(context.is_authors_word, lead.words)
    )
    of_another = (
        context.names_another(lead) or lead.find(_SOMEONE_ELSES) or lead.opening(_SOMEONE_HAS)
    )
    remembered = lead.find(_HAD) and not lead.find(_NOW)
    return not (doubted or remembered or is_supposed(span)) and bool(
        speaks_of_self or not of_another
    )


def _is_only_figures(text: Text) -> bool:
    return bool(text.find(_UNLABELLED)) and not any(word.isalpha() for word in text.words)


def hints_at_sign_up(text: Text) -> bool:
    """Whether a post that is no sign-up still speaks of its author signing up."""
    text = text.mended(_VOCABULARY)
    return bool(_characteristics(text, ())) or any(
        not is_negated(span) and {"m", "s", "je", "j", "moi"}.intersection(span.before.words[-3:])
        for span in text.find_all(_ABOUT_SIGNING_UP)
    )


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
