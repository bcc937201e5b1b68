"""`je vise le torse et les jambes`, `la dague au bras d’arme`, `tête et torse protégés`"""

import re
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from parsers.moves.armure.equipment import (
    MAIN_HAND,
    SECOND_HAND,
    SHIELD,
    WEAPON,
    Weapon,
    weapon_in,
)
from parsers.moves.armure.leads import leading
from parsers.moves.duels import AIMS, ATTACK, DEFENCE
from parsers.moves.french.mood import is_negated, is_supposed
from parsers.moves.french.narration import Context, is_anothers_deed
from parsers.moves.french.text import Span, Text, phrase


class Zone(StrEnum):
    HEAD = "tête"
    CHEST = "torse"
    WEAPON_ARM = "bras d’arme"
    SHIELD_ARM = "bras du bouclier"
    LEGS = "jambes"


class Hand(StrEnum):
    MAIN = "principale"
    SECOND = "seconde"


class Role(Enum):
    AIMED = auto()
    GUARDED = auto()


_HOLDING = (
    r"(?:(?:de|du|d|a|au|qui (?:tient|porte)|tenant|portant|porte|cote) )?"
    r"(?:(?:l|la|le|son|sa|mon|ma) )?"
)
_ZONES = {
    Zone.HEAD: r"tete|heaume|casque|crane|visage",
    Zone.CHEST: r"torse|poitrine|buste|thorax",
    Zone.SHIELD_ARM: rf"(?:bras|celui) (?:gauche(?: (?:du|de) bouclier)?"
    rf"|{_HOLDING}(?:{SHIELD}|{SECOND_HAND})|\( (?:{SHIELD}) \))",
    Zone.WEAPON_ARM: rf"(?:bras|celui) (?:droit|darmes?|{_HOLDING}(?:armes?|epee)|\( arme \))",
    Zone.LEGS: r"jambes?|cuisses?|genoux?|mollets?|tibias?",
}
_ELSEWHERE = r"bras|cou|gorge|epaules?|flancs?|ventre|dos|pieds?|coeur"
_AIMS = rf"{AIMS}|cogn\w+|abats?|faucher?"
_GUARDS = (
    r"prot(?:eg\w+|ections?|ec)?|defend\w*|couvr\w+|gard(?:e|er|a|ant)|par(?:e|er|ades?)|bloqu\w+"
)
# In no group, so a part of the body that is no zone.
_EITHER_ARM = r"bras (?:gauche|droit) (?:ou|et|/) (?:le )?(?:gauche|droit)"
_CUE = phrase(
    rf"{_EITHER_ARM}|"
    + "|".join(f"(?P<{zone.name}>{words})" for zone, words in _ZONES.items())
    + rf"|(?P<elsewhere>{_ELSEWHERE})|(?P<aims>{_AIMS})|(?P<guards>{_GUARDS})"
    rf"|(?P<aim_hint>{ATTACK}|attaqu\w+|coups?|charge)|(?P<guard_hint>{DEFENCE})"
)
_ARM = rf"(?:{WEAPON}|{MAIN_HAND}|{SECOND_HAND})"
_THE = r"(?:(?:le|la|les|l|mon|ma|mes|son|sa|ses|ta|ton|tes|votre|vos) )"
_TO = r"(?:(?:a|au|aux|sur|vers|dans|pour|en|[:=-]) )"
_WITH = rf"(?:(?:avec|de|du|d|a|au|pour) {_THE}?|\( )"
_WITH_WEAPON = phrase(rf"{_WITH}{_ARM}(?: \))?")
_WEAPON = phrase(_ARM)
_WEAPON_TO = leading(rf"{_ARM} (?:, |ira |va |part )?{_TO}{{1,2}}{_THE}?")
_SHIELD_TO = leading(rf"(?:{SHIELD}) (?:devant|sur|a|au|aux|:) {_THE}?")
# The gap between two zones of one list, with a space after each word.
_JOINS = re.compile(
    rf"(?:{_WITH}(?:{_ARM}|{SHIELD}) (?:\) )?|gauche |droite )?"
    r"(?:(?P<comma>[,/;] )?(?:(?:et|puis|\+|plus|ainsi que|comme) (?:aussi |ensuite )?"
    r"|(?P<doubt>ou (?:bien |alors )?"
    r"|(?:[….] )?(?:non|enfin|pardon) , (?:plutot )?|plutot (?!que)))?)"
    rf"(?:{_WITH}?{_THE}?{_ARM} (?:, )?)?{_TO}?{_THE}?"
)
_ROLE_AFTER = phrase(
    r"(?:(?:est|sont|sera|seront|bien|en|[(:]) ){0,2}"
    r"(?:(?P<aims>(?:vis|cibl|attaqu)ee?s?)|protegee?s?|defendue?s?|couverte?s?|gardee?s?|defense"
    r"|protection)"
)
_VERB_AFTER = phrase(rf"(?:que|qu) (?:je|j) (?:(?P<aims>{_AIMS}|attaque)|{_GUARDS})")
_SHARES_OBJECT = phrase(r"et(?: je)?(?: me)?$")
_OUT_OF_REACH = phrase(r"[!?;]|(?<!\bprot )\.|sauf|pas|ni|je|j|il|elle|ordre")
_OUT_OF_HINTS_REACH = phrase(r"[,/.!?;]|sauf|pas|je|j|il|elle")
_A_POSTURE = phrase(r"baissee?|froide|haute?|la premiere|en avant|nue?s?|bombe|flechie?s|tendue?s?")
_CONTINUES_LIST = phrase(
    rf"et|ou|je|avec|de|du|a|au|{_AIMS}|{_GUARDS}|{ATTACK}|{DEFENCE}|charge|esquive"
)
_AN_OBJECT = phrase(
    r"[:=]|\+?\d+|(?!et |je |avec |par )[a-z]+(?! (?:vis|proteg)ee?s?\b(?! [a-z:]))"
)
_PICKED_UP = phrase(r"(?:recup|ramass|repr)\w* (?:\w+ ){0,1}\w+$")
_MAIN_HAND = phrase(MAIN_HAND)
_OWN = frozenset({"mon", "ma", "mes"})
_LONGEST_REACH = 14


@dataclass(frozen=True)
class Mention:
    """`zone` is None for a part of the body that is no zone, or for a bare `bras`."""

    zone: Zone | None
    written: str
    role: Role | None = None
    # Known only from `attaque` or `défense`, which give way to a plainer verb.
    hinted: bool = False
    by: Weapon | Hand | None = None
    # `la tête ou le torse`
    alternative: bool = False


def read_zones(text: Text, context: Context) -> dict[Role, tuple[Mention, ...]]:
    mentions = _Reader(text, context).read()
    found = {}
    for role in Role:
        own = [mention for mention in mentions if mention.role is role]
        found[role] = tuple([m for m in own if not m.hinted] or own)
    return found


class _Reader:
    """Goes through verbs and zones in order: each zone takes its role from what is next to it."""

    def __init__(self, text: Text, context: Context) -> None:
        self._text = text
        self._context = context
        self._mentions: list[Mention] = []
        # Where the latest `la tête et le torse` begins in `_mentions`, less what a verb governs.
        self._list_start = 0
        self._latest_start = 0
        # The words up to here belong to an earlier zone.
        self._read_to = 0

    def read(self) -> list[Mention]:
        verbs: list[Span] = []
        previous: Span | None = None
        for cue in self._text.find_all(_CUE):
            if cue.start < self._read_to:
                continue
            if not _is_a_part(cue):
                gap = self._between(verbs[-1], cue) if verbs else None
                shares = gap and gap.opening(_SHARES_OBJECT) and not _is_hint(verbs[-1])
                verbs, previous = [verbs[-1], cue] if shares else [cue], None
            elif not cue.after.opening(_A_POSTURE):
                self._take(cue, verbs if verbs and self._governs(verbs[-1], cue) else [], previous)
                verbs, previous = verbs if verbs and is_negated(verbs[-1]) else [], cue
        return self._mentions

    def _take(self, part: Span, verbs: list[Span], previous: Span | None) -> None:
        zone = next((zone for zone in Zone if part.group(zone.name)), None)
        lead = part.before.since(min(max(part.before.start, self._read_to), part.start))
        mention = Mention(zone, part.written, by=self._weapon(part, lead))
        link = self._link(previous, part) if previous else None
        # After `je vise et je protège`, the zone before this one has two roles.
        latest, count = self._mentions[self._latest_start :], len(self._mentions)
        if link is None or link["comma"]:
            self._list_start = len(self._mentions)
        if verbs and not (_is_hint(verbs[-1]) and self._role_after(part)):
            roles = [_role_of(verb) for verb in verbs]
            if len(roles) == 1 and roles[0] is Role.AIMED and _OWN.intersection(lead.words[-1:]):
                roles = []  # nobody aims at his own head
            hinted = _is_hint(verbs[-1])
            self._mentions += [replace(mention, role=role, hinted=hinted) for role in roles]
            self._mentions += [] if roles else [mention]
            self._list_start = len(self._mentions)
        elif after := self._role_after(part):
            role = Role.AIMED if after.group("aims") else Role.GUARDED
            listed = [*self._mentions[self._list_start :], mention]
            self._mentions[self._list_start :] = [replace(m, role=role) for m in listed]
            self._read_to, self._list_start = after.end, len(self._mentions)
        elif link and self._mentions[-1].role and not self._turns_to_attack(lead):
            self._mentions += [
                replace(
                    mention, role=last.role, hinted=last.hinted, alternative=bool(link["doubt"])
                )
                for last in latest
            ]
        elif zone and _WEAPON_TO.search(lead.spaced) and not is_supposed(part):
            self._mentions.append(replace(mention, role=Role.AIMED))
        elif zone and _SHIELD_TO.search(lead.spaced) and not is_supposed(part):
            self._mentions.append(replace(mention, role=Role.GUARDED, hinted=True))
        else:
            self._mentions.append(mention)
        self._read_to, self._latest_start = max(self._read_to, part.end), count

    def _turns_to_attack(self, lead: Span) -> bool:
        """`je protège la tête, la hache au torse`"""
        guarding = self._mentions[-1].role is Role.GUARDED
        return guarding and bool(_WEAPON_TO.search(lead.spaced))

    def _governs(self, verb: Span, part: Span) -> bool:
        if part.start - verb.end > _LONGEST_REACH:
            return False
        gap = self._between(verb, part)
        if is_negated(verb):
            return "mais" in gap.words[-4:] and not is_supposed(verb)
        if gap.find(_OUT_OF_HINTS_REACH if _is_hint(verb) else _OUT_OF_REACH):
            return False
        if _is_hint(verb) and part.before.start > verb.start and gap.words[:1] != [":"]:
            return False
        return not is_supposed(verb) and not is_anothers_deed(verb, self._context)

    def _link(self, previous: Span, part: Span) -> re.Match[str] | None:
        """What makes this zone the next of a list."""
        if part.start - previous.end > _LONGEST_REACH:
            return None
        link = _JOINS.fullmatch(self._between(previous, part).spaced)
        # After a mere comma, a zone that opens a clause of its own is not listed.
        follows = part.after.words[:1]
        goes_on = follows and follows[0].isalpha() and not part.after.opening(_CONTINUES_LIST)
        return None if link and link["comma"] and goes_on else link

    def _role_after(self, part: Span) -> Span | None:
        if is_supposed(part):
            return None
        if verb := part.after.opening(_VERB_AFTER):
            return verb
        role = part.after.opening(_ROLE_AFTER)
        # In `vise torse protège tête`, the verb belongs to what follows it.
        return role if role and not role.after.opening(_AN_OBJECT) else None

    def _weapon(self, part: Span, lead: Span) -> Weapon | Hand | None:
        if named := part.after.opening(_WITH_WEAPON):
            self._read_to = named.end
        else:
            leading = [w for w in lead.find_all(_WEAPON) if not w.before.find(_PICKED_UP)]
            named = leading[-1] if leading else None
        if named is None:
            return None
        return weapon_in(named) or (Hand.MAIN if named.find(_MAIN_HAND) else Hand.SECOND)

    def _between(self, first: Span, second: Span) -> Span:
        return Span(self._text, first.end, second.start)


def _is_a_part(cue: Span) -> bool:
    return not any(map(cue.group, ("aims", "guards", "aim_hint", "guard_hint")))


def _is_hint(verb: Span) -> bool:
    return bool(verb.group("aim_hint") or verb.group("guard_hint"))


def _role_of(verb: Span) -> Role:
    return Role.AIMED if verb.group("aims") or verb.group("aim_hint") else Role.GUARDED
