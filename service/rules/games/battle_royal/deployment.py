"""Articles 2 to 4: the deal, the décor and the deployment."""

from collections.abc import Sequence

from parsers.moves.figurines import Ability
from service.rules.core.dice import Dice
from service.rules.games.battle_royal.arena import Arena
from service.rules.games.battle_royal.profiles import Profile
from service.rules.games.battle_royal.state import Figurine, Player
from service.rules.games.battle_royal.table import CELLS, CENTRE, around, distance, name_of

_DRAWN_DECOR = 20


def deal(players: Sequence[Player], roster: Sequence[Profile], dice: Dice) -> list[Figurine]:
    """Whoever brought no card is lent one; none is lent twice while another is left."""
    cards, left = list[tuple[int, Profile]](), list[Profile]()
    for player in players:
        card = player.card
        if card is None:
            taken = [*(other.card for other in players), *(profile for _, profile in cards)]
            left = left or [profile for profile in roster if profile not in taken] or list(roster)
            card = dice.draw(left).items[0]
            left.remove(card)
        cards.append((player.key, card))
    dealt = zip(players, dice.shuffle(cards).items, strict=True)
    return [Figurine(key=player.key, owner=owner, profile=card) for player, (owner, card) in dealt]


def draw_decor(dice: Dice) -> list[int]:
    decor, barred = [], around(CENTRE)
    for _ in range(_DRAWN_DECOR):
        cell = dice.draw([cell for cell in CELLS if cell not in barred]).items[0]
        decor.append(cell)
        barred |= around(cell)
    return sorted(decor)


def deploy(arena: Arena) -> None:
    arena.chapter("deployment")
    taken, crowded = {CENTRE, *arena.decor}, around(CENTRE)
    ranked = arena.ranked(arena.field.contenders, "DIS")
    for figurine in sorted(ranked, key=lambda figurine: figurine.can(Ability.SCOUT)):
        free = [cell for cell in CELLS if cell not in taken]
        # A full table may have no cell left that is out of contact.
        free = [cell for cell in free if cell not in crowded] or free
        order = arena.order(figurine)
        cell = arena.dice.draw(free).items[0] if order.cell is None else _nearest(order.cell, free)
        figurine.cell, figurine.habits = cell, order.habits
        taken.add(cell)
        crowded |= around(cell)
        shifted = order.cell not in (None, cell)
        arena.note("placed", figurine, to=name_of(cell), drawn=order.cell is None, shifted=shifted)


def _nearest(wish: int, free: list[int]) -> int:
    return wish if wish in free else min(free, key=lambda cell: distance(cell, wish))
