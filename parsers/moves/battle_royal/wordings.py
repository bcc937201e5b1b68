"""The phrases of an order."""

import re
from enum import StrEnum

from parsers.moves.battle_royal.words import KEYWORDS, Posture
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.phrases import JE, POLITENESS
from parsers.moves.french.text import Span, phrase, run_of


class Verb(StrEnum):
    SEND = "mercenaire"
    DISENGAGE = "désengage"
    RUN = "cours"
    WALK = "marche"
    GO = "va"  # at a pace that he does not give
    PLACE = "place"
    CHARGE = "charge"
    ATTACK = "attaque"  # by a means that he does not give
    LOOT = "pille"
    SHOOT = "tire"
    MARK = "cible"
    STAY = "reste"


TO_A_CELL = frozenset({Verb.DISENGAGE, Verb.RUN, Verb.WALK, Verb.GO, Verb.PLACE})
_THE_MERCENAIRE = r"(?:le |du |au )(?:mercenaire|merco|merc)"
THE_MERCENAIRE = phrase(_THE_MERCENAIRE)
_SENDS = r"(?:envoie|envoyer|enverrai|lance|lancer|lache|lacher|dirige)"
_HUNTS = r"(?:charge|charger|chargera|attaque|attaquer|attaquera|vise|cible|fonce|va|ira)"
VERBS = {
    Verb.SEND: rf"(?:cible|proie) (?:du|pour le) mercenaire|{_SENDS} le mercenaire"
    rf"|(?:l|le) {_SENDS}"
    rf"|(?:(?:que )?le )?mercenaire (?:[:,=-] )?(?:qu il |il )?(?:doit |devra )?{_HUNTS}"
    rf"|qu il {_HUNTS}|(?<=, )il {_HUNTS}|le fais {_HUNTS}|mercenaire|merco",
    Verb.DISENGAGE: r"desengag\w+|degage|decroche|romps le (?:combat|contact)"
    r"|(?:quitte|fui[st]|sors de|sors du) (?:la melee|(?:le )?(?:combat|corps a corps))",
    Verb.RUN: r"cours|cour(?= en| vers| jusqu)|court|courir|course|courant|couru"
    r"|courrai|sprinte|file|fonce|fuis|fuit|enfui[st]"
    r"|galope|rue|precipite|jette",
    Verb.WALK: r"marche[rs]?|marchant|marcherai",
    Verb.GO: r"vais|va|aller|avanc[ea]|avancer|deplace|deplacer|deplacement|dirige|rends|recule"
    r"|bouge|pars|part|rejoins|rejoint|rend|replie|approche|rapproche|eloigne|faufile|glisse"
    r"|trottine|progresse|repositionne|decale|refugie|elance|bondi[st]|saute|fonds?(?= sur)"
    r"|gagne(?= la case)"
    r"|(?:mouvement|direction|destination|cap sur)(?= (?:: |en |vers )?[a-z]\d)",
    Verb.PLACE: r"place|placer|placement|deploie|deploiement|commence|demarre|debute|depart"
    r"|positionne|installe|poste",
    Verb.CHARGE: r"charger?|chargeant|chargeons|chargerai|sus|assaille|rentre(?= dans)",
    Verb.ATTACK: r"attaquer?|attaquerai|engage",
    Verb.LOOT: r"piller?|pillage|pillerai|fouille|depouille|detrousse|loote?",
    Verb.SHOOT: r"tirer?|tira|tirs?|tirant|tirerai|vise|(?:fai[st]|ouvre le) feu|feu(?= sur)"
    r"|canarde|shoote|(?<=, )une fleche(?= sur)"
    r"|(?:decoch[ea]|envoie|lance|lache|plante|mets|loge)"
    r" (?:une?|[ms]a|[ms]on) (?:fleche|carreau|trait|javelot)",
    Verb.MARK: r"cibler?|frappe|tape",
}
VOCABULARY = Vocabulary(
    *KEYWORDS,
    "marche marcher marches marchant marcherai",
    "cours courir court course courant couru courrai",
    "charge charger charges chargeant chargerai",
    "pille piller pillage pillerai",
    "desengage desengager desengagement",
    "cible cibler",
    "equilibre equilibree",
    *"tirer posture mercenaire gains laisse corps bouge immobile defensive offensive".split(),
    others="tire tir mars cour coups jours tours pour sours coure ville fille mille pile bille "
    "large marge change chargee marque manche mache bible rouge bouger mains bains nains gain "
    "baisse caisse laisser laissez forte forme furieux tuer lueur cuir suivie tiens tiers "
    "source bourse coeurs cors comte courte cache aille "
    + " ".join(re.findall("[a-z]+", " ".join(VERBS.values()))),
)
ANY_VERB = phrase("|".join(f"(?P<{verb.name}>{ways})" for verb, ways in VERBS.items()))
# Without its cell or its target, such a word still means an order, which is then refused.
KEYWORD = phrase(r"marche|cours|desengag\w+|romps|melee|charge|pille|tire|cible")
_MAKES_A_NOUN = frozenset("la le l une un sa ta cette en au ca cela ma mon son de d du".split())

_POSTURES = {
    Posture.ATTACK: r"attaque|att|offensi(?:f|ve)|agressi(?:f|ve)",
    Posture.BALANCE: r"equilibree?|neutre|mixte",
    Posture.DEFENCE: r"defense|def|defensi(?:f|ve)|defends",
}
POSTURES = {posture: phrase(ways) for posture, ways in _POSTURES.items()}
_POSTURE = f"(?:{'|'.join(_POSTURES.values())})"
POSTURE_LABEL = phrase("posture")
LABELLED_POSTURE = phrase(
    rf"(?:posture|position|mode|attitude) (?:(?:[:=-]|en|de|d|est|sera|reste|plutot) ){{0,3}}"
    rf"{_POSTURE}"
)
_BATTLE_CRY = r"(?<!\w )a l attaque !"
LOOSE_POSTURE = phrase(
    rf"(?!{_BATTLE_CRY})(?:en|sur la|a l|full|tout) {_POSTURE}|je (?:me )?defends"
    rf"|(?:^|(?<=[,;:./(-] )){_POSTURE}(?= [,;.!/)]|$)"
)
_STILL = (
    r"(?:sur place|immobile|en place|ici|la(?! \w)|ou je suis|a ma place|sans bouger"
    r"|sur mes positions)"
)
STAYS = phrase(
    rf"(?:{JE} )?(?:ne )?bouge(?:rai)? (?:pas|point|plus)(?: de? [a-z]\d+)?|ne pas bouger"
    rf"|sans bouger|immobile|(?:{JE} )?reste en [a-z]\d+"
    rf"|(?:{JE} )?(?:reste|demeure) (?:plantee? |\w+ment )?{_STILL}"
    r"|(?:pas de|aucun) (?:mouvement|deplacement)"
    rf"|{JE} (?:ne )?(?:fai[st] rien|me deplace pas)|(?:{JE} )?passe mon tour|sur place"
    rf"|{JE} (?:tien[st]|garde|campe sur) (?:ma|la|mes) (?:positions?|place)|^pas bouger|statu quo"
    r"|(?:mouvement|deplacement) : (?:aucun|rien|non)"
    rf"|^{JE} (?:reste|passe|attends?)(?= [,.!]|$)"
)
LEAVES_BODY = phrase(
    r"(?:laisse|laisser|cede) (?:le|les|ce) (?:corps|cadavres?|depouille)"
    r"|(?:laisse|cede) la depouille|renonce au (?:corps|cadavre)"
)
_IF_HE_DRAWS_IT = (
    r"(?:si|quand|au cas ou) (?:jamais )?(?:c est moi qui|je|j) (?:pioche|tire|controle|ai|joue"
    r"|obtiens|dirige|recupere) (?:la carte du|le controle du|le)(?= mercenaire| merco)"
)
IF_HE_DRAWS_IT = phrase(_IF_HE_DRAWS_IT)
# Conditions that the rules set anyway, a `pas` that denies nothing, and empty headings.
GOES_WITHOUT_SAYING = phrase(
    rf"{_IF_HE_DRAWS_IT}"
    r"|(?:au|d un|quelques) pas(?: de)?|a pas de loup"
    r"|si (?:je (?:le )?peux|possible|(?:il|elle) est (?:a portee|en vue))"
    r"|(?:si (?:ca|je) (?:rate|echoue)|en cas d echec)(?: ,)? (?:tant pis|je me defends)"
    r"|(?<=\d )(?:puis|et) (?:je )?ne bouge plus"
    r"|s il est (?:a portee|en vue)|tir : (?:aucun|rien|non)|pas de tir"
    r"|(?:meme posture|posture (?:: )?inchangee|(?:garde|conserve) ma posture(?= [,.!]|$))"
)
CONDITION = phrase(r"si|s|sinon|condition|moins|cas|peut etre|soit|ou")
LABEL = phrase(r"(?:posture|cible|mercenaire|gains?|competences?) [:=]")
SHOUTED_LABEL = phrase(r"posture|cible|gains?|competences?")
ANOTHER_CLAUSE = phrase(
    r"[;.!]|et|puis|mais|je|j"
    r"|(?!(?:va|vais|aller|place|depart|part|direction|destination|mouvement|cap) )"
    rf"(?:{'|'.join(VERBS.values())})"
)
RUNS = phrase(VERBS[Verb.RUN])
RUSHES = phrase(rf"{VERBS[Verb.RUN]}|elance|bondi[st]|saute|fonds?")
UPON = phrase(r"(?:(?:tout )?droit |\w+ment |tete baissee |a toute \w+ )?sur")
INTO_CONTACT = phrase(r"au (?:contact|corps a corps)(?: avec| d)?")
IN_ORDER_TO_CHARGE = phrase("charger|attaquer")
# `à bout portant sur`
SOMEHOW_UPON = phrase(r"(?:(?!(?:et|puis|mais|je|j|pour|qui|que?) )[a-z]+ ){1,5}?(?:sur|contre)")
BY_A_PRONOUN = phrase(r"(?:je (?:vais )?(?:le|la|l|te|t|lui|vous)|que (?:je|j))$")
IT_IS = run_of(r"c est|[^\w\s]")
NARRATED = phrase(
    rf"{'|'.join(VERBS.values())}|reste|passe|tient|attend|laisse|fait|met|decoche|lance|envoie"
    r"|campe|garde"
)
TO_A_NAME = run_of(
    r"[:=\"«\[-]|sur|dans|vers|contre|a l (?:arc|arbalete)|[ad]e? nouveau|a|de|est|sera"
    r"|donc|alors|droit"
    r"|ensuite|encore|toujours|aussi|en priorite|prioritaire|tete baissee|une fleche"
    r"|(?:directe|immediate|finale|furieuse|sauvage|brave|vaillam|joyeuse|simple|egale)ment"
    r"|(?:le|la|du) (?:corps|cadavre|depouille)(?: d)?|(?:la figurine|le pion) de?"
    r"|(?:le|la|l) (?:fig|guerriere?|champion(?:ne)?|soldat|archere?|milicien|dos|tete|flanc) de?"
)
WHERE_IT_STANDS = phrase(r"(?:\( |\( en |en |(?:, )?qui est en )[a-z]\d+")
# What he will not do, or has already done.
NOT_NOW = phrase(r"(?:(?:au lieu|plutot que?)(?: de?)?(?: me| le)?|j (?:ai|avais)(?: deja)?)$")
MERCENAIRE = phrase("mercenaire|merco")
BY_THE_MERCENAIRE = phrase(rf"par {_THE_MERCENAIRE}")
WITH_THE_MERCENAIRE = phrase(rf"avec {_THE_MERCENAIRE}")
MAY_IT = phrase("que")
HIS_OWN = phrase("je|j|mon|ma")
NOBODY = phrase(r"(?:[:=] )?(?:aucune?|personne|le plus proche|au plus proche)")
THEN = phrase(
    r"(?:[,;-] )?(?:et|puis|ensuite|avant de|avant d)"
    r"(?: (?!desengag)[a-z]+| :){0,6} [a-z]\d+"
)
OR_AND = phrase(r"(?:, )?ou(?! (?:je suis|il|qu))|et")
PREAMBLE = run_of(rf"{POLITENESS}|[^\w\s]|bon|alors|ordre|mon ordre|{JE}|me|m")
OPENS_AN_ORDER = phrase(r"(?:en |case )?[a-z]\d+|ne bouge|reste|laisse|posture")
# `Pourriez-vous me placer en C3 ?` asks nothing but a favour.
FAVOUR = phrase(r"(?:(?:pouvez|pourriez) vous|(?:peux|pourrais) tu)(?= me (?:placer|mettre|depl))")
QUESTION_MARK = phrase(r"\?")
A_STEP = phrase(r"fai[st] (?:un|deux|quelques) pas(?: de cote)?")


def is_a_noun(word: Span) -> bool:
    """`la charge`, `en cours`, `ça marche`"""
    lead = word.before.words[-2:]
    return bool(_MAKES_A_NOUN.intersection(lead[-1:])) and "je" not in lead
