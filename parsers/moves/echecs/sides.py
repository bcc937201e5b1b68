"""`Je m’inscris chez les blancs`, `je rejoins les noirs`"""

from parsers.moves.echecs.pieces import Side
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import clause_before, is_asked, is_meant, is_negated
from parsers.moves.french.narration import Context, is_authors_deed
from parsers.moves.french.phrases import JE, WISH
from parsers.moves.french.rewriting import rewritten
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.sign_up import SignUp, read_sign_up

_VOCABULARY = Vocabulary(
    "blancs blanc blanche blanches",
    "noirs noir noire noires",
    "equipe",
    others="soirs soir soire loirs boire voire foire poire gloire nos noms flanc flancs bancs",
)
_COLOUR = r"(?:(?P<white>blanc(?:he)?s?)|noire?s?)"
_TEAM = r"(?:equipe|camp|cote|armee|rangs|couleurs?|pieces|pions|banniere|team|ost|troupes)"
_TO = r"(?:chez|avec|pour|dans|parmi|sous|contre|du|au|aux|a|en|comme)"
# A colour that is no adjective: `les noirs` and `l'équipe noire`, but not `son cheval noir`.
_SIDE = phrase(
    rf"(?:(?:{_TO} )?(?:(?:les?|la|l) )?{_TEAM} (?:des |de |: )?|(?:{_TO} )?les |(?:{_TO}) "
    r"|(?<![^\W\d] )|(?<=inscris )|(?<=participe )|(?<=joue )|(?<=plutot )|(?<=ou )|(?<=moi ))"
    rf"{_COLOUR}"
)
_A_TEAM = phrase(_TEAM)
_DRESSED = phrase(r"(?:vetue?|habillee?|drapee?|toute?)$")
_AGAINST = phrase(
    r"contre|face|mort|gare|sus|malheur|trembl\w+|(?:com|a)?battre|vaincre|(?:affront|ecras|defi"
    r"|massacr|terrass|ross)\w+"
)
_PASSED_OVER = phrase(r"(?:plutot que|au lieu|quitte|laisse|non)(?: \w+)?$")
_WISHES_WELL = phrase(r"(?:chance|courage|bravo|merci|salut|bonjour|bonsoir)(?: a tous)?$")
_NO_MATTER = phrase(
    r"(?:peu|qu|n) importe|egal|indifferen\w+|au choix|comme vous (?:voulez|voudrez)"
)
_JOINS = phrase(
    rf"{JE} (?:(?:\w+ )?{WISH} )?(?:rejoin\w+|prends|prendr\w+|choisi\w+|joue|jouer|jouerai"
    r"|passer?|change|(?:me|m) (?:range|engage|enrole|mets)r?)(?: (?:donc|plutot|finalement))?$"
    r"|(?:mettez|placez|passez|comptez) moi$"
)
_NARRATES_JOINING = phrase(r"rejoi(?:nt|gnit)$|s (?:enrol|engage)[ea]?$|se rangea?$")
_GAME = phrase(r"echecs?")
_MOST_MENTIONS = 50


def read_enlistment(text: Text, context: Context) -> SignUp | None:
    """A sign-up as in any game, or a post that only joins a side."""
    text = text.mended(_VOCABULARY)
    mentions = _mentions(text)
    if any(_joins(mention, context) for mention in mentions):
        return SignUp(declared=True, values={})
    # The common grammar would take `je m'inscris dans l'équipe…` for another sense of the verb.
    text = rewritten(text, [mention for mention in mentions if len(mention.words) > 1], ",")
    return read_sign_up(rewritten(text, text.find_all(_GAME), "jeu"), context, ())


def read_sides(text: Text) -> set[Side]:
    """The sides that its author asks for. To be against one is to ask for the other."""
    text = text.mended(_VOCABULARY)
    chosen, named, implied = set[Side](), set[Side](), set[Side]()
    for mention in _mentions(text):
        side = Side.WHITE if mention.group("white") else Side.BLACK
        lead = Span(text, clause_before(mention).start, mention.end)
        if lead.find(_AGAINST) or mention.before.find(_PASSED_OVER) or is_negated(mention):
            implied.add(side.other)
        elif not (mention.before.find(_WISHES_WELL) or is_asked(mention)):
            # `…, les noirs vont souffrir` gives way to `chez les blancs`.
            in_passing = lead.words[0] == "les" and len(lead.words) == 2
            (named if in_passing else chosen).add(side)
    sides = chosen or named or implied
    return set() if len(sides) > 1 and text.find(_NO_MATTER) else sides


def names_a_side(text: Text) -> bool:
    return any({"je", "j", "moi"}.intersection(span.sentence.words) for span in _mentions(text))


def _mentions(text: Text) -> list[Span]:
    found = list(text.find_all(_SIDE))[:_MOST_MENTIONS]
    return [span for span in found if not span.before.find(_DRESSED) and not _is_a_name(span)]


def _is_a_name(mention: Span) -> bool:
    """`Blanche s'inscrit`, `pour Blanche`"""
    return mention.words[-1] == "blanche" and not mention.find(_A_TEAM)


def _joins(mention: Span, context: Context) -> bool:
    lead = mention.before
    narrated = lead.find(_NARRATES_JOINING)
    verb = lead.find(_JOINS) or narrated
    if verb is None or not is_meant(Span(mention.text, verb.start, mention.end)):
        return False
    return is_authors_deed(verb, context) or verb.words[-1] == "moi"
