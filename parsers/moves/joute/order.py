"""`Attaque 11, Défense 8, je vise la tête, je protège le torse`"""

from dataclasses import dataclass
from enum import StrEnum

from parsers.moves.duels import AIMS, ATTACK, DEFENCE, Allocation, for_this_round, read_allocation
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import clause_before, is_negated, is_supposed
from parsers.moves.french.narration import Context, is_anothers_deed
from parsers.moves.french.text import Span, Text, phrase


class Zone(StrEnum):
    HEAD = "tête"
    NECK = "cou"
    CHEST = "torse"
    SHOULDER = "épaule"
    FLANK = "flanc"


_ZONES = {
    **dict.fromkeys(("tete", "heaume"), Zone.HEAD),
    **dict.fromkeys(("cou", "gorge"), Zone.NECK),
    **dict.fromkeys(("torse", "poitrine"), Zone.CHEST),
    **dict.fromkeys(("epaule", "epaules"), Zone.SHOULDER),
    **dict.fromkeys(("flanc", "flancs"), Zone.FLANK),
}
_VOCABULARY = Vocabulary(
    "tete",
    "torse",
    "epaule epaules",
    "flanc flancs",
    "protege proteger protegee protegeant protection",
    "defends defend defendre defense",
    "attaque",
    "vise viser visee visant",
    "couvre couvrir",
    "cible cibler",
    "frappe frapper",
    others="vite vide",
)
_ANY_ZONE = "|".join(_ZONES)
_ZONE = phrase(_ANY_ZONE)
_AIMS = rf"{AIMS}|touchee|point(?:e|a|ant)|mon coup"
_GUARDS = (
    r"prot(?:eg\w+|ection)?|defend\w*|couvr\w+|couverte?|gard(?:e|ee|er|a|ant)|par(?:e|er|ee|ade)"
    r"|abrit\w+"
)
_VERB = phrase(
    rf"(?P<aims>{_AIMS})|{_GUARDS}|(?P<hint>(?P<aim_hint>{ATTACK}|attaqu\w+|lance)"
    rf"|{DEFENCE}|ecu|bouclier)"
)
_ROLE_AFTER_ZONE = phrase(
    rf"(?P<zone>{_ANY_ZONE}) (?:est |sera |bien |en |\( )?"
    r"(?:(?P<aims>visee?|ciblee?|attaquee?)|protegee?|defendue?|couverte?|gardee?|defense|protection)"
    rf"(?= [,;./)!-]| et| je|$| (?:{_ANY_ZONE}) \w+e)"
)
_FRONTED_ZONE = phrase(rf"(?P<zone>{_ANY_ZONE}) (?:que|qu) \w+ (?:(?P<aims>{_AIMS})|{_GUARDS})")
_DETERMINER = r"(?:(?:a|au|aux|sur|le|la|les|l|mon|ma|mes|son|sa|ses) ){0,2}"
_ANOTHER_ZONE = phrase(
    rf"(?:gauche |droite? )?(?:(?:et|ou|puis|\+|ou bien) {_DETERMINER}(?P<zone>{_ANY_ZONE})"
    rf"|[,/] {_DETERMINER}(?P<listed>{_ANY_ZONE})(?! (?!et |ou |je )[a-z]))"
)
_SHARED_OBJECT = phrase(rf"et(?: je)?(?: me)? (?:{_AIMS}|{_GUARDS})")  # je vise et protège le torse
_BUT = phrase("mais")
_OTHER_PARTS = r"jambes?|bras|ventre|dos|mains?|pieds?|genoux?|cuisses?|cheval|coeur|ordre"
_ENDS_REACH = (
    r"[!?;]|(?<!\bvis )(?<!\bprot )\.|sauf|je|j|il|elle"
    rf"|{_AIMS}|{_GUARDS}|{ATTACK}|{DEFENCE}|{_OTHER_PARTS}"
)
_STOP = phrase(_ENDS_REACH)
_HINT_STOP = phrase(rf"[,/]|{_ENDS_REACH}")
_OF_A_HORSE = phrase(r"(?:de \w+|du) (?:cheval|destrier|monture|jument)")
_I_AIM = phrase(r"je vise")
_THE_OPPONENT = phrase(r"(?:il|elle|adversaire)(?: (?!je |j |je$|j$)\w+){0,3}$")
_SAYS_I_AIM = phrase(r"je (?:vise|protege)|(?:vise|visee|protege|protegee) :")


@dataclass(frozen=True)
class OrderMove:
    allocation: Allocation
    aimed: tuple[Zone, ...]
    guarded: tuple[Zone, ...]
    first_person: bool

    @property
    def is_unmistakable(self) -> bool:
        """Whether it is an order even in the topic, where knights also tell of their passes."""
        zones = bool(self.aimed) + bool(self.guarded)
        return self.allocation.sides + zones >= 2 and (
            self.first_person or self.allocation.sides > 0
        )


def read_order(text: Text, context: Context) -> OrderMove | None:
    """Whatever the text holds of an order, complete or not."""
    return for_this_round(text, lambda words: _order_in(words, context))


def _order_in(text: Text, context: Context) -> OrderMove | None:
    # `blanc` is one slip from `flanc`: mend only what cannot be read as written.
    aimed, guarded = _zones(text, context)
    if not (aimed and guarded):
        aimed, guarded = _zones(text.mended(_VOCABULARY), context)
    allocation = read_allocation(text, through=_ZONES.keys() | {"le", "la", "l", "au"})
    if not (aimed or guarded or allocation.sides):
        return None
    return OrderMove(allocation, aimed, guarded, bool(text.find(_SAYS_I_AIM)))


def _zones(text: Text, context: Context) -> tuple[tuple[Zone, ...], tuple[Zone, ...]]:
    """The zones aimed at and protected. `Attaque : tête` counts only for want of a plainer verb."""
    found: dict[tuple[bool, bool], list[Zone]] = {}
    taken: set[int] = set()
    says_i = text.find(_I_AIM)

    def take(pair: Span) -> None:
        """A zone that comes before its verb."""
        found.setdefault((bool(pair.group("aims")), False), []).append(_ZONES[pair.words[0]])
        taken.update(range(pair.start, pair.end))

    for pair in text.find_all(_FRONTED_ZONE):
        if not is_supposed(pair):
            take(pair)
    for pair in text.find_all(_ROLE_AFTER_ZONE):
        lead = clause_before(pair)
        governed = any(verb.start not in taken for verb in lead.find_all(_VERB))
        if not (governed or lead.before.words[-1:] == [":"] or is_supposed(pair)):
            take(pair)
    for verb in text.find_all(_VERB):
        if verb.start in taken or is_supposed(verb) or is_anothers_deed(verb, context):
            continue
        # Whoever says `je vise` means his opponent by `il`.
        if says_i and clause_before(verb).find(_THE_OPPONENT):
            continue
        aims = bool(verb.group("aims") or verb.group("aim_hint"))
        zones = (z for z in _objects(verb) if z.start not in taken and _is_a_target(z, aims=aims))
        found.setdefault((aims, bool(verb.group("hint"))), []).extend(
            _ZONES[z.folded] for z in zones
        )
    aimed, guarded = (
        tuple(dict.fromkeys(found.get((aims, False)) or found.get((aims, True), [])))
        for aims in (True, False)
    )
    return aimed, guarded


def _is_a_target(zone: Span, *, aims: bool) -> bool:
    """Nobody aims at his own shoulder, and a horse's head is no zone."""
    own = zone.before.words[-1:] in (["mon"], ["ma"], ["mes"])
    return not (aims and own) and not zone.after.opening(_OF_A_HORSE)


def _objects(verb: Span) -> list[Span]:
    """A verb's zone is the first before the next verb, and any that are joined to it."""
    reach = verb.following.past(_SHARED_OBJECT).until(_HINT_STOP if verb.group("hint") else _STOP)
    if is_negated(verb):
        but = reach.find(_BUT)
        reach = reach.since(but.end if but else reach.end)
    zone = reach.find(_ZONE)
    zones = []
    while zone:
        zones.append(zone)
        another = verb.following.since(zone.end).opening(_ANOTHER_ZONE)
        zone = another and (another.group("zone") or another.group("listed"))
    return zones
