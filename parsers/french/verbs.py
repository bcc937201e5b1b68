"""The folded forms of a verb, from its infinitive."""

import re
from enum import auto
from functools import lru_cache

from parsers.french.folding import fold
from parsers.french.labels import Label


class Tense(Label):
    PRESENT = auto()
    YOU = auto()  # `visez`, whether a statement or an order
    INFINITIVE = auto()
    SIMPLE_PAST = auto()
    PARTICIPLE = auto()
    FUTURE = auto()
    IMPERFECT = auto()
    CONDITIONAL = auto()
    GERUND = auto()


NOT_FINITE = frozenset({Tense.INFINITIVE, Tense.GERUND, Tense.PARTICIPLE})
# By the end of the infinitive, the longest first. What replaces that end in: the present and the
# subjunctive / the stem of the plural / the simple past / the stem of the future / the participle.
_FAMILIES = {
    "pouvoir": "peux peut peuvent puisse/pouv/put/pourr/pu",
    "vouloir": "veux veut veulent veuille veuillez/voul/voulut/voudr/voulu",
    "falloir": "faut/fall/fallut/faudr/fallu",
    "prendre": "prends prend prennent prenne/pren/prit/prendr/pris",
    "devoir": "dois doit doivent/dev/dut/devr/du",
    "savoir": "sais sait savent sache sachez/sav/sut/saur/su",
    "mettre": "mets met mette/mett/mit/mettr/mis",
    "battre": "bats bat batte/batt/battit/battr/battu",
    "croire": "crois croit/croy/crut/croir/cru",
    "plaire": "plais plait plaise/plais/plut/plair/plu",
    "suivre": "suit suive/suiv/suivit/suivr/suivi",
    "courir": "cours court coure/cour/courut/courr/couru",
    "aitre": "ais ait aisse/aiss/ut/aitr/u",
    "envoyer": "envoie envoies envoient/envoy/envoya/enverr/envoye",
    "aller": "vais va vas vont aille/all/alla/ir/alle",
    "avoir": "ai a as ont aie ait/av/eut/aur/eu",
    "faire": "fais fait font fasse faites/fais/fit/fer/fait",
    "raire": "rais rait raie/ray/raya/rair/rait",
    "crire": "cris crit crive/criv/crivit/crir/crit",
    "clure": "clus clut clue/clu/clut/clur/clu",
    "etre": "suis es est sommes etes sont sois soit/et/fut/ser/ete",
    "oudre": "ous out olve/olv/olut/oudr/olu",
    "indre": "ins int igne/ign/ignit/indr/int",
    "llir": "lle llis/ll/llit/llir/lli",
    "enir": "iens ient iennent ienne/en/int/iendr/enu",
    "vrir": "vre vres/vr/vrit/vrir/vert",
    "frir": "fre fres/fr/frit/frir/fert",
    "antir": "antis antit/antiss/antit/antir/anti",
    "fire": "fis fit fise/fis/fit/fir/fi",
    "cire": "cis cit/cis/cit/cir/cis",
    "rtir": "rs rt rte/rt/rtit/rtir/rti",
    "ntir": "ns nt nte/nt/ntit/ntir/nti",
    "rvir": "rs rt rve/rv/rvit/rvir/rvi",
    "fuir": "fuis fuit fuie/fuy/fuit/fuir/fui",
    "uire": "uis uit uise/uis/uisit/uir/uit",
    "dire": "dis dit dise dites/dis/dit/dir/dit",
    "lire": "lis lit lise/lis/lut/lir/lu",
    "rire": "ris rit rie/ri/rit/rir/ri",
    "voir": "vois voit voie/voy/vit/verr/vu",
    "pre": "ps pt pe/p/pit/pr/pu",
    "dre": "ds d de/d/dit/dr/du",
    "yer": "ie ies ient ye/y/ya/ier/ye",
    "ger": "ge ges gent/ge/gea/ger/ge",
    "ter": "te tes tent tte/t/ta/ter/te",
    "ler": "le les lent lle/l/la/ler/le",
    "er": "e es ent//a/er/e",
    "ir": "is it isse/iss/it/ir/i",
}


@lru_cache(maxsize=4096)
def forms_of(infinitive: str) -> dict[str, frozenset[Tense]]:
    """The commonest forms come first."""
    ending = next(end for end in _FAMILIES if infinitive.endswith(end))
    root = infinitive.removesuffix(ending)
    present, plural, past, future, participle = _FAMILIES[ending].split("/")
    we, you = f"{plural}ons", f"{plural.removesuffix('e')}ez"
    i_did = f"{past}i" if past.endswith("a") else f"{past[:-1]}s"
    endings = {
        Tense.PRESENT: [*(f for f in present.split() if not f.endswith(("ez", "ites"))), we],
        Tense.INFINITIVE: [ending],
        Tense.YOU: [you, *(form for form in present.split() if form.endswith(("ez", "ites")))],
        Tense.SIMPLE_PAST: [past, i_did],
        Tense.PARTICIPLE: [participle + agreement for agreement in ("", "e", "s", "es")],
        Tense.FUTURE: [future + end for end in ("ai", "a", "as", "ez", "ons", "ont")],
        Tense.IMPERFECT: [plural + end for end in ("ais", "ait", "aient")],
        Tense.CONDITIONAL: [future + end for end in ("ais", "ait", "iez", "aient")],
        Tense.GERUND: [f"{plural}ant"],
    }
    forms: dict[str, frozenset[Tense]] = {}
    for tense, ends in endings.items():
        for form in (root + end for end in ends):
            forms[form] = forms.get(form, frozenset()) | {tense}
    return forms


_ENDING = re.compile(
    r"(?P<CONDITIONAL>[^aeiou]?[eir]rai(?:[st]|ent))$|(?P<FUTURE>[eirdu]r(?:ai|as?|ez|on[st]))$"
    r"|(?P<IMPERFECT>ai(?:[st]|ent))$|(?P<SIMPLE_PAST>a|ai|[eiu]rent|ut|int)$|(?P<YOU>ez)$"
)


def tenses_of(form: str, lemma: str, is_conjugated: bool) -> frozenset[Tense]:
    """For a verb of the dictionary, by its family or else by its ending. None if it is no verb."""
    infinitive = fold(lemma)
    is_a_verb = infinitive.endswith(tuple(_FAMILIES))
    known = forms_of(infinitive).get(form, frozenset()) if is_a_verb else frozenset()
    if not is_conjugated:
        return known & NOT_FINITE
    ending = _ENDING.search(form)
    return known - NOT_FINITE or frozenset(
        {Tense[ending.lastgroup or ""] if ending else Tense.PRESENT}
    )
