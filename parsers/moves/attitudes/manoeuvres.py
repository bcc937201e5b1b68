"""`je le désarme`, `faire tomber`, `en ignorant son armure`"""

from collections.abc import Iterator
from dataclasses import dataclass

from parsers.moves.attitudes.words import Manoeuvre
from parsers.moves.french.mood import clause_before, is_negated
from parsers.moves.french.narration import Context, is_anothers_deed
from parsers.moves.french.text import Span, Text, phrase

_WEAPON = r"(?:arme|epee|lame|hache|masse|lance|fer|dague|sabre|glaive|baton)"
_ARMOUR = r"(?:armure|cuirasse|haubert|cotte(?: de mailles?)?|plastron|harnois)"
_HIS = r"(?:(?:de|d) )?(?:(?:son|sa|ton|ta|votre|l|la) )?(?:(?!mon|ma)\w+ )??"
_FOE = r"(?:(?:mon|ma|son|sa|l) (?:adversaire|rivale?|ennemie?))"
_HIM = r"(?:le|la|l|te|vous)"
_MAKES = (
    r"(?:fai[st]|faire|faisant|fer(?:ai|a)|fit|forc\w+|oblig\w+|contrain\w+)(?! semblant| mine)"
)
_BREAKS = r"(?:detrui\w+|destruction|bris\w*|cass\w+|fracass\w+|romp\w+|pulveris\w+|demoli\w+)"
_ALONE = r"(?:^|(?<=[,:;/+(=.!-] )|(?<=\bet )|(?<=ruse )|(?<=assaut )|(?<=avec ))"
_SO_THAT_HE = rf"(?:(?:pour|afin|je veux) |{_ALONE})qu (?:il|elle)"
_NOT_THAT_BUT = r"(?:non (?:pas |point )?(?:\w+ ){1,2}(?:, )?mais (?:bien )?)?"
_ENDS = r"(?= [^\w\s]| et|$)"

# By the words of the rules.
_NAMED = {
    Manoeuvre.PUSH: (
        rf"{_MAKES} (?:\w+ ){{0,3}}?recul(?:er|e|ez)|{_ALONE}recul(?:er)?{_ENDS}"
        rf"|{_SO_THAT_HE} recule"
    ),
    Manoeuvre.BREAK_WEAPON: rf"{_BREAKS} {_NOT_THAT_BUT}{_HIS}(?:{_ARMOUR} et {_HIS})?{_WEAPON}",
    Manoeuvre.BREAK_ARMOUR: rf"{_BREAKS} {_NOT_THAT_BUT}{_HIS}(?:{_WEAPON} et {_HIS})?{_ARMOUR}",
    Manoeuvre.DISARM: r"desarm(?:e|er|ez|es|erai|era|a|ant|ement)",
    Manoeuvre.TRIP: (
        rf"{_MAKES} (?:(?!son|sa|ton|ta)\w+ ){{0,2}}?(?:tomb(?:er|e|ez)|chuter|choir|trebucher)"
        rf"(?! (?:son|sa|l|la) {_WEAPON}| dans \w+ (?:piege|panneau))"
        rf"|{_ALONE}(?:tomber|chute){_ENDS}|{_SO_THAT_HE} (?:tombe|chute)(?! dans)"
    ),
    Manoeuvre.DISTRACT: r"distrai(?:s|t|re|rai|ra)|distrayant|distraction",
    Manoeuvre.PIERCE: rf"ignor\w+ {_HIS}{_ARMOUR}",
}
# By other words, which a tale may use and mean no more by it.
_DESCRIBED = {
    Manoeuvre.PUSH: rf"{_HIM} (?:repouss|refoul)\w+|repouss\w+ {_FOE}|{_ALONE}repousser{_ENDS}",
    Manoeuvre.BREAK_WEAPON: rf"(?:met\w*|redui\w+) {_HIS}{_WEAPON} en (?:pieces|miettes|morceaux)",
    Manoeuvre.BREAK_ARMOUR: (
        rf"(?:met\w*|redui\w+) {_HIS}{_ARMOUR} en (?:pieces|miettes|morceaux)"
        rf"|(?:defonc|eventr)\w+ {_HIS}{_ARMOUR}"
    ),
    Manoeuvre.DISARM: (
        rf"(?:{_MAKES} (?:sauter|lacher|tomber|voler|perdre)|arrach\w+|lui (?:ot|enlev|pren)\w+)"
        rf" {_HIS}{_WEAPON}"
    ),
    Manoeuvre.TRIP: (
        rf"{_HIM} (?:renvers|fauch|culbut)\w+|(?:renvers|fauch)\w+ (?:{_FOE}|[ls]es jambes)"
        r"|cro(?:che|c en) (?:pied|patte|jambe)|mise (?:a terre|au sol)"
        rf"|(?:{_HIM} (?:jet|met|envo|flanqu)\w*|mettre) (?:a terre|au sol|par terre)"
        rf"|{_ALONE}renverser{_ENDS}"
    ),
    Manoeuvre.DISTRACT: (
        r"diversion|deconcentr\w+|detourn\w+ (?:son|ton|votre|l) attention"
        r"|(?:sable|poussiere|terre) (?:dans les|aux) yeux"
    ),
    Manoeuvre.PIERCE: (
        rf"(?:contourn\w+|pass\w+ (?:outre|sous|a travers)|defaut|failles?|joints?"
        rf"|transperc\w+|perc\w+|sans tenir compte|malgre) {_HIS}{_ARMOUR}"
    ),
}
_PATTERNS = [
    (manoeuvre, phrase(pattern), table is _NAMED)
    for table in (_NAMED, _DESCRIBED)
    for manoeuvre, pattern in table.items()
]
_SUFFERED = phrase(
    r"(?:me|m|se|s)(?: (?:fai\w+|laiss\w+|a|avoir|avait))?$"
    r"|(?:suis|est|es|etes|etais|etait|ete|etant|etre|voila|deja|encore|ai|a|sourire|air|regard"
    r"|sa|ses|ta|votre)$"
)
_INSTEAD_OF = phrase(r"(?:au lieu|plutot que|a la place) (?:de|d)(?: \w+)?$")
_UNKNOWN = phrase(
    r"manoeuvre [:=](?! (?:aucune?|non|rien|pas|neant|sans|degats?|[-/]|je frappe))(?= \w)"
    rf"|(?<!\bl[ea] )(?<!\bte ){_BREAKS}"
    r"(?= (?:son|sa|l|le) (?:bouclier|ecu|casque|heaume|equipement)| [^\w\s]|$)"
    r"|(?:avec|tente|fais|\+) (?:une )?manoeuvre(?= [.!]|$)"
)


@dataclass(frozen=True)
class Attempt:
    manoeuvre: Manoeuvre
    span: Span
    by_name: bool


def read_attempts(text: Text, context: Context) -> Iterator[Attempt]:
    """The manoeuvres that the author would inflict: not those that he rules out, or suffers."""
    for manoeuvre, pattern, by_name in _PATTERNS:
        for span in text.find_all(pattern):
            ruled_out = is_negated(span.first()) or span.before.find(_INSTEAD_OF)
            if not (ruled_out or _is_suffered(span) or is_anothers_deed(span, context)):
                yield Attempt(manoeuvre, span, by_name)


def asks_for_unknown(text: Text) -> bool:
    """`manœuvre : je lui vole sa bourse`, `je brise son écu`"""
    return any(not (is_negated(span) or _is_suffered(span)) for span in text.find_all(_UNKNOWN))


def _is_suffered(span: Span) -> bool:
    """`il va me désarmer`, `je suis désarmé`, `Désarmé, je…`"""
    opens_as_participle = not span.before.words and span.written.lower().endswith("é")
    return opens_as_participle or bool(clause_before(span).find(_SUFFERED))
