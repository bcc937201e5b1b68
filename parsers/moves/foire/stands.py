"""A post taken apart as a stand: its text, its images, and what it says of itself."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from parsers.bbcode import ADDRESS, Illustrated
from parsers.moves.foire.marks import MASTERPIECE_WORDS
from parsers.moves.french.folding import tidy
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import LATER, clause_before, is_asked, is_negated, is_supposed, meant
from parsers.moves.french.phrases import JE, WISH
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.rp import prose_of, story_of, withdraws_judged_text

_LONGEST_GREETING = 12
_MOST_MENTIONS = 10
_VOCABULARY = Vocabulary("stand", "echoppe", "oeuvre", others="stands oeuvres")
_MY_STAND = (
    r"(?:mon|ma) (?:(?:tout|toute|tres|bien|humble|modeste|petite?|nouve(?:au|l|lle)|beau|belle"
    r"|jolie?|propre|vraie?|pauvre|grande?|premiere?|magnifique|superbe|fameu(?:x|se)) ){0,3}"
    r"(?:stand|echoppe)"
)
_NAMES_IT = phrase(_MY_STAND)
_GREETING = phrase(
    r"(?:(?:(?:bien le )?bon(?:jour|soir)|salut|coucou|hello|oyez|a|et|vous|toutes|tous"
    r"|tout le monde|(?:bonnes|braves) gens|[^\w\s])(?: |$))+$"
)
_HEADING = phrase(rf"(?:voi(?:ci|la) |bienvenue (?:a|dans|sur) |je vous presente )?{_MY_STAND}")
# A hawker asks, denies and supposes all the time, and his stand is there all the same.
_HAWKING = phrase(
    r"voici|voila|bienvenue?s?|mieux|meilleure?s?|ailleurs|pareil(?:le)?|achet\w+|est ouverte?"
    r"|(?:ven|entr|approch|accour|visit|decouvr|pass|admir|voy|arret|manqu|oubli|hesit|trouver"
    r"|verr|regretter|repartir|cherch)ez|ne (?:trouve|vends?|triche)|il n y a (?:que|qu)"
)
_CALLS_THE_CROWD = phrase(
    r"qui (?:veut|viendra|vient|osera) (?:\w+ )?(?:visiter|voir|decouvrir|gouter|entrer)"
)
_PUTS_UP = phrase(r"(?:re)?(?:poste|monte|fais|mets|finis|termine|envoie)")
_SOON = phrase(
    r"ce (?:soir|week end|we|weekend)|tout a l heure|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche"
    r"|(?:dans la|cette|en fin de|la) semaine|dans (?:\w+ )(?:jours?|heures?)|sous peu"
)
_TO_COME = phrase(
    r"(?:poster|monter|ouvrir|installer|presenter|mettr|fer|preparer|dresser|tiendr|finir|terminer"
    r"|montrer|envoyer|publier|exposer|refer|modifier|aur)ai[s]?"
    r"|(?:vais|compte|dois|espere|pense|aimerais|voudrais) (?:\w+ )?(?:poster|monter|ouvrir|faire"
    r"|preparer|finir|terminer|installer|tenir|refaire|modifier)|(?:prepare|travaille (?:a|sur))"
    r"|(?:aurais|avais) (?:\w+ )?(?:voulu|aime|du|prevu)|en attendant|reserv\w+"
)
_NOT_THERE = phrase(
    r"(?:\w+ )?(?:arriv\w+(?! (?:tout droit|de|d|du|des|enfin)\b)|suivra|viendra|ouvrira|attendra"
    r"|prefer\w+|favorite?|a venir|(?:est )?en (?:preparation|cours|travaux|construction|chantier)"
    r"|(?:sera|est presque|est bientot) (?:\w+ )?(?:prete?|finie?|la|ouverte?|postee?|en ligne))"
    r"|(?:ne|n) (?:\w+ ){1,2}(?:pas|plus|point|jamais)(?: \w+){0,3}? (?:prete?|finie?|terminee?"
    r"|ouverte?|la|montee?|postee?|de la partie)(?! (?:plus|moins|meilleure))"
    r"|(?:ne|n) (?:ouvr|viendr|particip|s affich|apparai|figur)\w+"
)
_CLAUSE_END = phrase(r"[,;:(]|et|ou|mais|car|qui|(?<!des )que?")
_REMOVES = phrase(
    rf"(?:{JE} (?:{WISH} )?(?:retire|annule|supprime|enleve)r?|(?:retir|annul|supprim)ez)"
    rf" (?:(?:donc|alors|\w+ment) )?{_MY_STAND}"
)
_ANOTHERS = phrase(
    rf"(?:est|etait) pas {_MY_STAND} "
    r"(?:qui|que?|l[ea] plus|de|d|habituel\w*"
    r"|(?:[^.!?\s]+ ){0,5}(?:celui|celle|(?:le|la) (?:sien|sienne|votre)))"
)
_HERE_IT_IS = phrase(r"(?:le|la) voi(?:ci|la)|voi(?:ci|la) (?:le|la|mon|ma) (?:bon|bonne|vraie?)")
_CLAIM = phrase(
    rf"[(\[] (?:(?:detail 2|ceci|c|est|voici|mon|un|le|[:=,-]) )*{MASTERPIECE_WORDS}"
    r"(?: !)*(?: [:,-](?: [^\s()\[\]?]+){1,8})? [)\]]"
)
_ABOUT_A_STAND = phrase(
    r"(?:mon|ma|notre) (?:\w+ )?(?:stand|echoppe|etal|etalage|boutique|atelier|eventaire)"
    r"|(?:ouvr|dress|install|mont|present)\w+ (?:son|sa) (?:\w+ )?(?:stand|echoppe|etal|boutique)"
)


@dataclass(frozen=True)
class StandPost:
    """`text` is empty if there are no words but addresses, asides and the claim."""

    text: str
    # Those of its BBCode: web addresses, or the numbers of attachments.
    images: tuple[str | int, ...]
    # Its first line says `mon stand` or `mon échoppe`.
    titled: bool
    claims_masterpiece: bool
    # `Ce n'était pas mon stand`
    disowns: bool
    # `Je retire mon stand`
    removes: bool
    speaks_of_a_stand: bool


@lru_cache(maxsize=2)  # a game asks several questions of one post
def read_stand(message: str) -> StandPost:
    illustrated = Illustrated.of(tidy(message))
    words = illustrated.without_images(illustrated.bbcode)
    whole, story = Text.of(words).mended(_VOCABULARY), story_of(words)
    disowns = _disowns(whole)
    removes = any(meant(whole, _REMOVES))
    titled = any(map(_is_titled, (whole, story.mended(_VOCABULARY))))
    pitch = ADDRESS.sub("", prose_of(story, without=claims_in(story)))
    return StandPost(
        text=prose_of(story) if any(map(str.isalnum, pitch)) else "",
        images=tuple(illustrated.own_images),
        titled=(titled and not removes) or (disowns and bool(whole.find(_HERE_IT_IS))),
        claims_masterpiece=bool(claims_in(whole)),
        disowns=disowns,
        removes=removes,
        speaks_of_a_stand=any(not is_negated(s) for s in whole.find_all(_ABOUT_A_STAND)),
    )


def claims_in(text: Text) -> list[Span]:
    """`(chef-d'œuvre)`"""
    mended = text.mended(_VOCABULARY)
    # Mending may split `loeuvre` in two, and the spans must be those of `text`.
    found = (mended if len(mended.tokens) == len(text.tokens) else text).find_all(_CLAIM)
    return [Span(text, claim.start, claim.end) for claim in found]


def _disowns(text: Text) -> bool:
    """`Ce n'est pas mon stand, c'est celui du voisin` only shows a customer the way."""
    return withdraws_judged_text(text) and not text.find(_ANOTHERS)


def _is_titled(text: Text) -> bool:
    """A first line that only greets leaves its part to a plain heading on the next."""
    nothing = text.whole.first(0)
    line, second, *_ = [*text.lines, nothing, nothing]
    if len(line.words) <= _LONGEST_GREETING and line.opening(_GREETING):
        line = second
        if not line.opening(_HEADING):
            return False
    return any(map(_shows_it, islice(line.find_all(_NAMES_IT), _MOST_MENTIONS)))


def _shows_it(stand: Span) -> bool:
    lead, own = clause_before(stand), stand.after.until(_CLAUSE_END)
    if lead.words[-1:] in (["voici"], ["voila"]) or lead.opening(_CALLS_THE_CROWD):
        return True
    if stand.after.find(_HERE_IT_IS):
        return True
    is_promised = lead.find(_TO_COME) or (lead.find(_PUTS_UP) and stand.sentence.find(_SOON))
    if is_promised or is_asked(stand) or stand.after.opening(_NOT_THERE):
        return False
    if stand.sentence.find(_HAWKING):
        return True
    is_put_off = stand.before.find(LATER) or own.find(LATER)
    return not (is_put_off or is_negated(stand) or is_supposed(stand))
