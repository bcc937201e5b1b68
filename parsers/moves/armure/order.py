"""`Attaque +4, Défense +2, charge, je vise les jambes, je protège la tête et le torse`"""

from dataclasses import dataclass

from parsers.moves.armure.actions import Action, read_actions, without_reminders
from parsers.moves.armure.equipment import NEAR_WEAPONS, WEAPON_KEYWORDS
from parsers.moves.armure.vanne import NEAR_VANNE, VANNE_KEYWORD, Vannes
from parsers.moves.armure.zones import Mention, Role, read_zones
from parsers.moves.duels import Allocation, for_this_round, read_allocation
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Text, phrase

_VOCABULARY = Vocabulary(
    *WEAPON_KEYWORDS,
    VANNE_KEYWORD,
    "torse",
    "jambes jambe",
    "vise viser visee visant",
    "cible cibler",
    "frappe frapper",
    "protege proteger proteges protegee protegees protection",
    "attaque",
    "defense defends defend",
    "charge charger",
    "esquive esquiver",
    "recupere recuperer",
    "ramasse ramasser",
    "releve relever",
    others=f"{NEAR_WEAPONS} {NEAR_VANNE} vite vide viens visse vises visees visage torve tordre "
    "torche corse force jambon change changer charme charmer chargee charges large marge esquisse "
    "eleve elever revele releva relive crible bible depense ramassa",
)
_BEFORE_A_FIGURE = frozenset("tete torse jambes bras arme bouclier du le la les au aux".split())
_SAYS_I_AIM = phrase(r"je (?:vise|protege)|(?:vise|visee|cible|protege|protegees?) :")


@dataclass(frozen=True)
class OrderMove:
    allocation: Allocation
    actions: tuple[Action, ...]
    aimed: tuple[Mention, ...]
    guarded: tuple[Mention, ...]
    first_person: bool
    vannes: tuple[str, ...] = ()
    # A vanne with no quotation marks, whose line may go on with the order.
    vanne_overflows: bool = False

    @property
    def has_zones(self) -> bool:
        return any(mention.zone for mention in (*self.aimed, *self.guarded))

    @property
    def is_unmistakable(self) -> bool:
        """Whether it is an order even in the topic, where fighters also tell of their blows."""
        zones = sum(any(m.zone for m in role) for role in (self.aimed, self.guarded))
        if self.allocation.sides:
            return self.allocation.sides + zones + bool(self.actions) >= 2
        return self.first_person and zones == 2


def read_order(vannes: Vannes, context: Context) -> OrderMove | None:
    """Whatever a message holds of an order, complete or not."""
    return for_this_round(Text.of(vannes.rest), lambda words: _order_in(words, vannes, context))


def _order_in(text: Text, vannes: Vannes, context: Context) -> OrderMove | None:
    text = without_reminders(text.mended(_VOCABULARY))
    allocation = read_allocation(text, through=_BEFORE_A_FIGURE)
    actions, zones = read_actions(text, context), read_zones(text, context)
    if not (allocation.sides or actions or any(zones.values())):
        return None
    words = vannes.words if Action.VANNE in actions else ()
    return OrderMove(
        allocation,
        actions,
        zones[Role.AIMED],
        zones[Role.GUARDED],
        first_person=bool(text.find(_SAYS_I_AIM)),
        vannes=words,
        vanne_overflows=vannes.unquoted and any(_holds_orders(one, context) for one in words),
    )


def _holds_orders(words: str, context: Context) -> bool:
    move = read_order(Vannes(words), context)
    return move is not None and bool(
        move.allocation.sides or move.has_zones or set(move.actions) - {Action.VANNE}
    )
